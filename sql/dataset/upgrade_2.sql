-- Add columns to `stages`. --memory-limit, an option of one stage in version 1, applies to all.
alter table internal.stages add column configured varchar;
alter table internal.stages add column warnings varchar;
alter table internal.stages add column version varchar default '0.1.0';

insert into internal.stages (stage, options)
select
    'limits' as stage,
    json_object('memory_limit', options ->> 'memory_limit') as options
from internal.stages
where json_exists(options, 'memory_limit');
