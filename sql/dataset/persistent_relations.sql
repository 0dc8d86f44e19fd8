-- One row for each table of the schema `internal` that a task caches, with its cache key.
create table internal.persistent_relations (
    task varchar not null,
    name varchar not null,
    parameters varchar not null,
    code_hash varchar not null
);

-- name: read
-- The keys of those tables of `task` that still exist.
select
    name,
    parameters,
    code_hash
from internal.persistent_relations
where
    task = getvariable('task')
    and name in (
        select tables.table_name from duckdb_tables() as tables
        where tables.database_name = current_database() and tables.schema_name = 'internal'
    );

-- name: replace
-- Replace the rows of `task` with `entries`, a JSON array of the other columns.
delete from internal.persistent_relations
where task = getvariable('task');

insert into internal.persistent_relations by name
select
    getvariable('task') as task,
    unnest( -- noqa: AL03
        from_json(
            getvariable('entries'),
            '[{"name": "varchar", "parameters": "varchar", "code_hash": "varchar"}]'
        ),
        max_depth := 2
    );
