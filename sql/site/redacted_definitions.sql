-- One row for each definition whose text contains a banned word, which an ellipsis replaces.
create table site_work.redacted_definitions as
with banned_words as (
    select word from normalise_work.banned
    where spelling is null
    union all
    select word from normalise_work.bans
),

texts as (
    select distinct definition from definitions
    where exists (select 1 from normalise_work.banned) or exists (select 1 from banned_words)
),

-- Splitting on spaces and deduplicating first leaves much less text for the regular expression.
segments as (
    select distinct unnest(string_split(definition, ' ')) as segment from texts
),

tokens as ( -- noqa: ST03
    select
        segment,
        unnest(regexp_extract_all(segment, '(?i)(?:l·l|[\pL\pM\pN])+')) as token
    from segments
),

banned_tokens as (
    select
        segment,
        token
    from fold_tokens('tokens')
    where
        token in (select banned.spelling from normalise_work.banned)
        or encode_letters(word) in (select banned_words.word from banned_words)
),

occurrences as (
    select
        definition,
        unnest(string_split(definition, ' ')) as segment
    from texts
),

matches as (
    select
        occurrences.definition,
        list(banned_tokens.token) as matched_tokens
    from occurrences
    inner join banned_tokens on occurrences.segment = banned_tokens.segment
    group by occurrences.definition
)

select
    definition,
    array_to_string(list_transform(
        regexp_extract_all(definition, '(?i)(?:l·l|[\pL\pM\pN])+|[^\pL\pM\pN]+'),
        lambda segment: if(list_contains(matched_tokens, segment), '…', segment)
    ), '') as redacted_text
from matches;
