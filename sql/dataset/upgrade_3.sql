-- Version 2 kept a stage's options and the record of its run in one row. Each run becomes the
-- record of the stage's final task, with no code hash, so the next build reruns it.
create table internal.tasks (task varchar not null, record varchar not null);

-- In version 1 this option took a single value.
update internal.stages
set options = json_merge_patch(options, json_object('min_length', [options -> 'min_length']))
where json_type(options, 'min_length') != 'ARRAY';

update internal.stages set options = '{}'
where options is null;

insert into internal.tasks
select
    stage as task,
    json_object(
        'stage', stage,
        'options', options::json,
        'output', fingerprint,
        -- A relation is now named with its schema.
        'relations', regexp_replace(relations, '"(\w+)":', '"main.\1":', 'g')::json,
        'warnings', coalesce(warnings, '[]')::json,
        'version', version
    ) as record
from internal.stages
where fingerprint is not null;

-- A dataset with every game counts as one that passed its checks.
insert into internal.tasks
select
    'checks' as task,
    '{"stage": "checks"}' as record
from internal.tasks
having count(*) filter (tasks.task in ('ghost', 'sets', 'jotto')) = 3;

alter table internal.stages drop column fingerprint;
alter table internal.stages drop column digest;
alter table internal.stages drop column inputs;
alter table internal.stages drop column relations;
alter table internal.stages drop column configured;
alter table internal.stages drop column warnings;
alter table internal.stages drop column version;
