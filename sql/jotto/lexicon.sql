-- One row for each word of `length` letters, in order of preference.
select
    word,
    tier::varchar as tier_name,
    is_offensive
from words
where length = getvariable('length')
order by preference;
