-- One row per rejected entry, including the banned ones.
create or replace table rejects as
with list_entries as (
    select * from ingest_work.entries -- noqa: AM04
    union all
    select * from normalise_work.added -- noqa: AM04
),

all_rejects as (
    select
        entry,
        source,
        line,
        text,
        reason
    from normalise_work.rejects
    where entry not in (select banned_entries.entry from normalise_work.banned_entries)
    union all
    select
        banned_entries.entry,
        parts.source,
        list_entries.line,
        list_entries.text,
        'excluded' as reason
    from list_entries
    inner join normalise_work.banned_entries
        on (list_entries.part::bigint << 32) + list_entries.place = banned_entries.entry
    inner join normalise_work.parts on list_entries.part = parts.part
)

select
    source,
    line,
    text,
    reason
from all_rejects
order by entry;

comment on table rejects is 'One row for each entry of the lists that was left out.';
comment on column rejects.source is 'The file that it was in: one of sources, or of --add.';
comment on column rejects.line is 'Its line, from 1; in a sheet, Parquet or JSON, its row or item.';
comment on column rejects.text is 'The entry as it was written, cut short if it is very long.';
comment on column rejects.reason is 'Why it was left out, such as duplicate or capitalised.';

-- name: before_bans
create table normalise_work.rejects as
select
    rejected_entries.entry,
    parts.source,
    entries.line,
    entries.text,
    rejected_entries.word,
    rejected_entries.reason,
    rejected_entries.is_word
from rejected_entries
inner join entries on rejected_entries.entry = entries.entry
inner join parts on entries.part = parts.part
order by rejected_entries.entry;

-- name: banned_additions
-- One row per --add file that has banned words.
select
    'added' as role,
    source,
    reason,
    list(line order by line, text) as lines,
    list(text order by line, text) as texts
from rejects
where reason = 'excluded' and source not in (select sources.source from sources)
group by source, reason
order by source;

-- name: reasons
-- One row per rejection reason in `table`, most frequent first, with its first entry.
select
    reason,
    count(*) as entries,
    arg_min(text, (line, text)) as example
from query_table(getvariable('table'))
group by reason
order by entries desc, reason asc;

-- name: by_category
-- One row per list and category of rejected entries that may need a diagnostic. An entry with a
-- symbol or a tab was probably misparsed (`unparsed`). Full stops, spaces, digits and hyphens occur
-- in abbreviations and phrases, which lists do contain (`non-alphabetic`).
with categorised as (
    select
        source,
        line,
        text,
        rowid as row_id,
        case
            when reason in ('capitalised', 'garbled', 'not matched') then reason
            when reason not like 'with %' then null
            when regexp_matches(text, '[^\p{L}\p{M}\p{N}\p{Z}\p{Pd}\p{Cf}''’‘ʼ`´·.]')
                then 'unparsed'
            else 'non-alphabetic'
        end as category
    from normalise_work.rejects
),

category_counts as (
    select
        source,
        category,
        count(*) as rejected_count,
        min(line) as line,
        arg_min(text, (category = 'capitalised' and length(text) < 4, row_id), 3) as examples
    from categorised
    where category is not null
    group by source, category
)

select
    parts.source,
    parts.role,
    parts.format,
    parts.encoding,
    parts.entries,
    parts.is_encoding_guessed,
    parts.is_form_guessed as is_format_detected,
    category_counts.category,
    category_counts.rejected_count,
    category_counts.line,
    category_counts.examples
from category_counts
inner join parts on category_counts.source = parts.source
where parts.role = 'words'
order by parts.part, category_counts.category;

-- name: frequent_reasons
-- One row per list and reason that rejects at least 20% of its entries, with the first entry.
-- Possessives do not count, nor do the elisions and phrases of a Hunspell dictionary.
select
    rejects.source,
    rejects.reason,
    count(*) as rejected_count,
    parts.entries,
    min(rejects.line) as line,
    arg_min(rejects.text, rejects.rowid) as example
from normalise_work.rejects
inner join parts on rejects.source = parts.source
where
    parts.role = 'words' and parts.format != 'hunspell'
    and (rejects.reason like 'with %' or rejects.reason = 'too long')
    and not regexp_matches(rejects.text, '[''’]s$')
group by parts.part, rejects.source, rejects.reason, parts.entries
having rejected_count > 2 and 5 * rejected_count >= parts.entries
order by parts.part, rejects.reason;
