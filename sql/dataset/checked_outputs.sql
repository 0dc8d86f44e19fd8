-- At most one row: the value of `outputs_hash` when the checks last passed.
create table internal.checked_outputs (hash varchar);

-- One row: a hash of the outputs of the tasks that build tables. Checks do not read the site.
create view internal.outputs_hash as
select md5(string_agg(task || (record -> 'output')::varchar, ',' order by task)) as hash
from internal.tasks
where (record ->> 'stage') != 'site';

-- name: is_current
select count(*) > 0 as is_current
from internal.checked_outputs
inner join internal.outputs_hash on checked_outputs.hash = outputs_hash.hash;

-- name: replace
delete from internal.checked_outputs;

insert into internal.checked_outputs
select hash from internal.outputs_hash;
