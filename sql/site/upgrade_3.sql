-- Move the diff of the changes page from a work table to the output of the `site_changes` task.
create schema if not exists site_work;
create table if not exists site_work.changes (diff varchar);

insert into internal.tasks
select
    'site_changes' as task,
    json_object('stage', 'site', 'output', diff::json, 'version', '0.1.0') as record
from site_work.changes;

drop schema site_work cascade;
