-- One row for each target. `words` lists them, separated by spaces.
create table jotto_work.targets as
select unnest(string_split(nullif(getvariable('words')::varchar, ''), ' ')) as target;

-- name: read
select target from jotto_work.targets;
