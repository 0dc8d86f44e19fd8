-- Sets: the letters that are most often left over.
-- There can be a hundred million sets, so this looks at no more than a quarter of a million.
with sampled_sets as (
    select unused_letters from letter_sets
    limit 250000 -- noqa: AM09
),

letters as (
    select unnest(split_letters(unused_letters)) as letter from sampled_sets
)

select
    letter,
    count(*) as letter_sets
from letters
group by letter
order by letter_sets desc, letter asc
limit 64;
