-- One row for each file that a stage's options name, so that a rebuild does not need the original.
create table internal.files (
    sha256 varchar not null,
    data blob not null -- Compressed with zlib.
);

-- name: read
-- One row: the compressed bytes of a stored file.
select data from internal.files
where sha256 = getvariable('sha256');

-- name: hashes
select sha256 from internal.files;

-- name: drop
-- Remove the files whose hashes are in `unused`. DELETE would not free their blocks.
create or replace table internal.files as
select
    sha256,
    data
from internal.files
where not list_contains(getvariable('unused'), sha256);

-- name: add
insert into internal.files values (getvariable('sha256'), getvariable('data'));

-- name: recover
-- Copy the files of the corrupt database, which is attached as `damaged`.
insert into internal.files
select
    sha256,
    data
from damaged.internal.files;
