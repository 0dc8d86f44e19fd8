-- One row for each source: a file, a member of an archive, or a sheet.
create table ingest_work.parts (
    part integer not null, -- The source's number in reading order, from 1.
    source varchar not null,
    sha256 varchar not null,
    encoding varchar,
    format varchar not null,
    role varchar not null, -- What the source provides: words or frequencies.
    measure varchar, -- The meaning of `entries.number`: count, rank or scowl_size.
    entries integer not null, -- Excludes those that the reader rejected.
    is_default boolean not null, -- Whether the source is the default list.
    is_encoding_guessed boolean,
    is_form_guessed boolean
);

-- name: add
-- Insert the struct `details` as one row of `table`, which has the columns above.
-- sqlfluff:templater:jinja:context:table:parts
insert into {{ table }} by name
select unnest(getvariable('details')) as details;

-- name: lists
-- One row for each source of words, in the order that they were read.
select
    source,
    format,
    encoding
from ingest_work.parts
where role = 'words'
order by part;

-- name: metadata
-- One row: the metadata of the ingest task.
-- `entries` includes those that a reader rejected, because `rejects` lists them too.
select
    (
        select count(*) from ingest_work.entries
        semi join ingest_work.parts as lists on entries.part = lists.part and lists.role = 'words'
    ) as entries,
    bool_or(is_default) as has_default_list
from ingest_work.parts;

-- name: is_default_list
select bool_or(is_default) as is_default_list from ingest_work.parts
where role = 'words';
