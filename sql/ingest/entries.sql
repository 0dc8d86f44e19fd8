-- One row for each entry of each source, before normalisation.
create table ingest_work.entries (  -- noqa: PRS
    part integer not null,
    place integer not null, -- The entry's index in its source, from 0. A line may have several.
    line integer not null,
    text varchar not null using compression uncompressed, -- Compressing it is slow.
    number double,
    reason varchar -- The reject reason, if the reader rejected the entry (such as a heading).
);

-- name: add
-- Insert a batch of entries of source `part` into `table`, which has the columns above, numbered
-- from `first_index`. The variables `lines`, `texts`, `numbers` and `reasons` are JSON arrays.
-- sqlfluff:templater:jinja:context:table:entries
insert into {{ table }}
with batch as (
    select
        unnest(from_json(getvariable('lines'), '["integer"]')) as line,
        unnest(from_json(getvariable('texts'), '["varchar"]')) as text,
        unnest(from_json(getvariable('numbers'), '["double"]')) as number,
        unnest(from_json(getvariable('reasons'), '["varchar"]')) as reason
)

select
    getvariable('part') as part,
    getvariable('first_index') + row_number() over () - 1 as place,
    line,
    text,
    number,
    reason
from batch;
