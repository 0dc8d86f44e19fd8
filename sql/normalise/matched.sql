-- One row per list entry that an --exclude-pattern matches. Words from --add are exempt.
create table normalise_work.matched (entry bigint not null);

-- name: candidates
-- One row per entry to test against the patterns, for `batch` of `batch_count`.
select
    entry,
    decode_letters(word) as word,
    coalesce(spelling, word) as spelling
from normalise_work.accepted
where
    entry % getvariable('batch_count') = getvariable('batch')
    and entry >> 32 in (
        select parts.part from normalise_work.parts
        where parts.role = 'words'
    );

-- name: add
-- Insert `entries`, a JSON array of entry keys.
insert into normalise_work.matched
select entry
from unnest(from_json(getvariable('entries'), '["bigint"]')) as input_rows (entry);

-- name: count
select count(*) as entries from normalise_work.accepted;
