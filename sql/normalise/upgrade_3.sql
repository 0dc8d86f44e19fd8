-- Releases before 0.3 stored no SCOWL sizes. Use the largest size of each word's tier.
create table if not exists normalise_work.sizes as
select
    word,
    (case tier when 'common' then 35 when 'familiar' then 60 else 80 end)::double as size
from words
where tier is not null and rank is null
order by word;
