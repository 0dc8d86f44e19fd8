-- One row per form that a Hunspell dictionary generates, with its headword as `base`.
create table normalise_work.stems (word varchar, spelling varchar, base varchar);

-- name: count
select count(*) as row_count from normalise_work.stems;

-- name: add
-- Insert the stems for `batch` (of `batch_count`) of the dictionaries' lines. Derivations with
-- another meaning are skipped: by prefix (unhappy) or, if `is_english`, by suffix (hopeless).
insert into normalise_work.stems
with dictionary as (
    select
        entries.part,
        entries.line,
        entries.place,
        accepted.word,
        coalesce(accepted.spelling, accepted.word) as spelling
    from ingest_work.entries
    inner join normalise_work.accepted
        on (entries.part::bigint << 32) + entries.place = accepted.entry
    where
        entries.line % getvariable('batch_count') = getvariable('batch')
        and entries.part in (
            select parts.part from parts
            where parts.format = 'hunspell'
        )
),

with_stems as (
    select
        word,
        spelling,
        first_value(word) over (partition by part, line order by place) as stem
    from dictionary
)

select
    word,
    spelling,
    stem as base
from with_stems
where
    word = stem
    or (
        starts_with(word, left(stem, greatest(2, length(stem) - 4)))
        and not contains(word[3:], left(stem, 4))
        and not (
            getvariable('is_english')
            and regexp_matches(word, '(less|ness|ly|ment|able|ive|ion|er|ful|th)s?$')
        )
    );
