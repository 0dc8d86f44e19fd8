-- One row per letter of the entries that could be words, most frequent first. Names and phrases are
-- excluded because they are poor evidence of the list's language.
with symbols as (
    select unnest(string_split(lower(spelling), '')) as letter
    from classified_entries
    where role = 'words' and coalesce(reason = 'not in the alphabet', true)
)

select
    letter,
    count(*) as occurrences
from symbols
group by letter
having regexp_matches(letter, '[\p{Ll}\p{Lo}·]')
order by occurrences desc, letter asc;

-- name: entry_counts
-- One row: how many of those entries have letters outside `native_letters` (foreign), have only
-- native non-ASCII letters (native), or were rejected.
with measured as (
    select
        reason,
        strlen(spelling) > length(spelling) as is_non_ascii,
        spelling != word or reason is not null as is_changed,
        lower(spelling) as spelling
    from classified_entries
    where role = 'words' and coalesce(reason = 'not in the alphabet', true)
),

flagged as (
    select
        reason,
        is_non_ascii,
        is_changed
        and (
            regexp_matches(spelling, '[^\P{L}\p{Lm}' || getvariable('native_letters') || ']')
            or (contains(spelling, '·') and not contains(getvariable('native_letters'), '·'))
        ) as is_foreign
    from measured
)

select
    count(*) as entries,
    count(*) filter (is_foreign) as foreign_entries,
    count(*) filter (is_non_ascii and not is_foreign) as native_entries,
    count(reason) as rejected_entries
from flagged;
