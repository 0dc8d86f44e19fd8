-- One row: the number of rows in `table_name`.
select count(*) as row_count from query_table(getvariable('table_name'));

-- name: capped
-- The same, but counting stops at `max_rows`. Any rows will do, so they are not sorted.
with limited_rows as (
    select 1 as one from query_table(getvariable('table_name'))
    limit getvariable('max_rows') -- noqa: AM09
)

select count(*) as row_count from limited_rows;
