-- One row for each stage, or other option set, whose options the dataset stores.
create schema if not exists internal;

create table internal.stages (
    stage varchar not null,
    options varchar -- JSON: those that are not at their defaults.
);

-- name: read
select
    stage,
    coalesce(options, '{}') as options
from internal.stages;

-- name: replace
-- Takes `entries`, a JSON array of the rows.
delete from internal.stages;

insert into internal.stages by name
select
    unnest(
        from_json(getvariable('entries'), '[{"stage": "varchar", "options": "varchar"}]'),
        max_depth := 2
    );

-- name: recover
-- The rows of the corrupt database attached as `damaged`. Its catalog has a copy of them as a
-- comment, because truncation loses the rows that were written last.
select comment from duckdb_tables()
where database_name = 'damaged' and schema_name = 'internal' and table_name = 'stages';
