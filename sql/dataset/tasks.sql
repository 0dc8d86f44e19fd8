-- One row for each task that has run.
create table internal.tasks (
    task varchar not null,
    record varchar not null -- JSON: the fields of `TaskRecord`, in tasks/state.py.
);

-- name: read
select
    task,
    record
from internal.tasks
order by task;

-- name: exists
-- One row: whether `task` has a record.
select count(*) > 0 as has_record from internal.tasks
where task = getvariable('task');

-- name: replace
-- Replace the records of the tasks in `names` with `entries`, a JSON array of rows.
begin transaction;

delete from internal.tasks
where list_contains(getvariable('names'), task);

insert into internal.tasks by name
select
    unnest(
        from_json(getvariable('entries'), '[{"task": "varchar", "record": "varchar"}]'),
        max_depth := 2
    );

commit;
