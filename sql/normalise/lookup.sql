-- One row for `word`, if it is in `words`.
select
    tier,
    rank,
    is_offensive,
    spellings
from words
where word = getvariable('word');

-- name: macro
-- Whether `text` matches `pattern` in NFC. Normalising is slow, so `raw_pattern` is tested first.
create or replace temp macro is_match(text, raw_pattern, pattern) as (
    case
        when regexp_full_match(text, raw_pattern)
            then regexp_full_match(nfc_normalize(text), pattern)
    end
);

-- name: accepted
-- One row per accepted list entry that matches `pattern`, in input order.
with rejected as (
    select * from rejects -- noqa: AM04
    where
        reason != 'duplicate' and is_match(text, getvariable('raw_pattern'), getvariable('pattern'))
)

select
    parts.source,
    entries.line,
    entries.text
from ingest_work.entries
inner join ingest_work.parts on entries.part = parts.part
anti join rejected
    on
        parts.source = rejected.source and entries.line = rejected.line
        and entries.text = rejected.text
where
    parts.role = 'words'
    and is_match(entries.text, getvariable('raw_pattern'), getvariable('pattern'))
order by entries.part, entries.place;

-- name: rejected
-- One row per rejected entry that matches `pattern`, most informative reason first.
select
    source,
    line,
    text,
    reason
from rejects
where reason != 'duplicate' and is_match(text, getvariable('raw_pattern'), getvariable('pattern'))
order by reason != 'excluded', reason in ('heading', 'not a whole word'), rowid;

-- name: text_lists
-- One row per user list in a line-based format, which may have trailing comments.
select
    source,
    encoding
from ingest_work.parts
where role = 'words' and not is_default and format in ('plain', 'definitions', 'csv', 'tsv');

-- name: anagrams
-- One row per inoffensive anagram of `word`.
with same_length as materialized (
    select word from words
    where
        length = length(getvariable('word')) and not is_offensive
        and regexp_full_match(word, '[' || getvariable('word') || ']+') -- Faster than sorting.
)

select word from same_length
where
    word != getvariable('word')
    and list_sort(string_split(word, '')) = list_sort(string_split(getvariable('word'), ''))
order by word;

-- name: longer
-- Up to `most` inoffensive words that start with `word`, most frequent and shortest first.
select word from words
where starts_with(word, getvariable('word')) and word != getvariable('word') and not is_offensive
order by tier, rank, length, word
limit getvariable('most');
