-- One row for each option or metadata entry of a stage whose results the dataset holds.
create table settings (stage varchar not null, name varchar not null, value varchar);

comment on table settings is 'One row for each option or fact of the build.';
comment on column settings.stage is 'The stage that it belongs to, or dataset for the whole file.';
comment on column settings.name is 'The option (its flag, with underscores) or the fact.';
comment on column settings.value is 'Its value as text; NULL if it is not set.';

-- name: read
-- Every row. A build reads this often, and planning a filter or an order would triple the cost.
select
    stage,
    name,
    value
from settings;

-- name: stages
-- One row for each stage that has settings. Migrations use this, as every format version has it.
select distinct stage from settings
where stage != 'dataset'
order by stage;

-- name: replace
-- Replace the rows of `stages` with `entries`, a JSON array of rows, and sort all rows so that
-- their order is independent of the tasks' order. It is one transaction: running tasks read them.
begin transaction;

create or replace temp table new_settings as
select
    stage,
    name,
    value
from settings
where not list_contains(getvariable('stages'), stage)
union all
select
    entry[1] as stage,
    entry[2] as name,
    entry[3] as value
from unnest(from_json(getvariable('entries'), '[["varchar"]]')) as entries (entry);

delete from settings;

insert into settings
select
    stage,
    name,
    value
from new_settings
order by stage, name;

commit;
