-- The rows of `view` whose word is from `start` (inclusive) to `end` (exclusive), in order.
select * from query_table(getvariable('view')) -- noqa: AM04
where word >= getvariable('start') and word < getvariable('end')
order by 1, 2; -- noqa: AM06

-- name: hashes
-- One row for each first character of a word in `view`, with a hash of its rows.
select
    word[1] as initial,
    sum(hash(view_row))::varchar as digest
from query_table(getvariable('view')) as view_row
group by all
order by all;
