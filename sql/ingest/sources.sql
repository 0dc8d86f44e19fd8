-- One row for each input file.
create table wordlore.main.sources as
select
    source,
    sha256,
    encoding,
    format,
    role
from ingest_work.parts
order by part;

comment on table sources is 'One row for each input file, member of an archive, or sheet.';
comment on column sources.source is 'Its name, without its folder.';
comment on column sources.sha256 is 'The SHA-256 of the file as it was given, before unpacking.';
comment on column sources.encoding is 'The encoding that it was read in; NULL if it is not text.';
comment on column sources.format is 'The form that it was read as, such as plain, csv or json.';
comment on column sources.role is 'What it gave: words, or only their frequencies.';
