-- One row for each tier of words; a single row with a NULL tier if the list has none.
select
    tier,
    count(*) as words
from words
group by tier
order by tier;
