-- The sources and entries from `ingest`, plus those that this stage's options load, with the roles
-- `added`, `offensive` and `frequencies`.
create temp table parts as
select * from ingest_work.parts; -- noqa: AM04

create temp table option_entries as
select * from ingest_work.entries -- noqa: AM04
where false;

create temp view entries as
with all_entries as (
    select * from ingest_work.entries -- noqa: AM04
    union all
    select * from option_entries -- noqa: AM04
)

select
    *, -- noqa: AM04
    (part::bigint << 32) + place as entry -- The entry's key, in input order.
from all_entries;

-- name: parts
-- One row per source.
select * from parts -- noqa: AM04
order by part;

-- name: list_formats
select format from parts
where role = 'words';

-- name: count
-- One row: the number of entries.
select count(*) as entries
from entries;

-- name: persist
-- Persist what the ban tasks need: the sources, the --add entries and the offensive words.
create table normalise_work.parts as
select
    part,
    source,
    role
from parts
order by part;

create table normalise_work.added as
select * from option_entries -- noqa: AM04
where
    part in (
        select parts.part from parts
        where parts.role = 'added'
    )
order by part, place;

create table normalise_work.marks as
select distinct word from classified_entries
where role = 'offensive'
order by word;
