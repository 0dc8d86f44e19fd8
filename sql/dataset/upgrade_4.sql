-- Version 3 kept three facts by convention: that a stage is built (it had rows in `settings`), that
-- the checks passed (a record named "checks"), and the cache key of a senses table (its comment).

-- The database file of a site's downloads has no task state.
create schema if not exists internal;
create table if not exists internal.tasks (task varchar not null, record varchar not null);

create table internal.checked_outputs (hash varchar);

create view internal.outputs_hash as
select md5(string_agg(task || (record -> 'output')::varchar, ',' order by task)) as hash
from internal.tasks
where (record ->> 'stage') != 'site';

create temp table passed_checks as
select task from internal.tasks
where task = 'checks';

-- A stage is now built if the task of its name has a record.
delete from internal.tasks
where task = (record ->> 'stage') and task not in (select settings.stage from settings);

insert into internal.tasks
select distinct
    stage as task,
    json_object('stage', stage, 'version', '0.1.0') as record
from settings
where stage != 'dataset' and stage not in (select tasks.task from internal.tasks);

update internal.tasks
set record = json_merge_patch(
    record,
    json_object(
        'code_hash', record -> 'code', 'code', null, 'metadata', record -> 'facts', 'facts', null
    )
);

insert into internal.checked_outputs
select outputs_hash.hash
from internal.outputs_hash
cross join passed_checks;

drop table passed_checks;

create table internal.persistent_relations (
    task varchar not null,
    name varchar not null,
    parameters varchar not null,
    code_hash varchar not null
);

-- The comment is "<language> <alphabet> " in hexadecimal, followed by a hash of the old code.
insert into internal.persistent_relations
select
    'definitions_senses' as task,
    table_name as name,
    decode(unhex(regexp_extract(comment, '^((?:..)*?20(?:..)*?)20', 1))) as parameters,
    '' as code_hash
from duckdb_tables()
where
    database_name = current_database() and schema_name = 'internal'
    and starts_with(table_name, 'senses_') and comment is not null;
