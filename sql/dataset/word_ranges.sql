-- One row for each range of about `size` rows of `table`, in order: its first and last word.
-- All the rows of a word are in one range.
with sorted as (
    select
        word,
        rank() over (order by word) - 1 as row_index
    from query_table(getvariable('table'))
)

select
    min(word) as first, -- noqa: RF04
    max(word) as last -- noqa: RF04
from sorted
group by row_index // getvariable('size')
order by all;

-- name: count
select count(*) as words from query_table(getvariable('table'));
