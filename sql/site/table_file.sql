-- Copy rows `start` up to `end` of `source` to the attached database `download`, and detach it.
-- sqlfluff:templater:jinja:context:source:words
-- sqlfluff:templater:jinja:context:needs_sorting:True
-- sqlfluff:templater:jinja:context:start:0
-- sqlfluff:templater:jinja:context:end:9
-- sqlfluff:templater:jinja:context:step:2
create table download.chunk as
select * from {{ source }} -- noqa: AM04
{{ 'order by all' if needs_sorting }}
limit {{ end - start }} offset {{ start }}; -- noqa: AM09

force checkpoint download; -- noqa: PRS
detach download; -- noqa: PRS

-- name: sample
-- The same with every `step`th block of 2,048 rows. Whole blocks compress like the full table.
create table download.chunk as
with ordered as (
    select * from {{ source }} -- noqa: AM04
    {{ 'order by all' if needs_sorting }}
)

select * from ordered -- noqa: AM04
qualify (row_number() over () - 1) // 2048 % {{ step }} = 0;

force checkpoint download; -- noqa: PRS
detach download; -- noqa: PRS
