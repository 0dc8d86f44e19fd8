-- One row for each of the `options` whose value the site must omit.
create table site_work.withheld_options as
select unnest(getvariable('options')::varchar[]) as name;

-- One row for each rejected text that the site must not quote, both as written and as folded.
-- Those are the pattern matches, and the texts in which a token, or all tokens concatenated,
-- is in the JSON array `private_words`. Run the `tokeniser` part first.
create table site_work.withheld_texts as
with private_words as (
    select unnest(from_json(getvariable('private_words'), '["varchar"]')) as word
),

tokenised as (
    select
        text,
        word,
        tokenise(decode_letters(word)) as tokens
    from normalise_work.rejects
    where getvariable('private_words') != '[]'
),

match_keys as (
    select
        text,
        word,
        unnest(list_append(tokens, array_to_string(tokens, ''))) as match_key
    from tokenised
)

select unnest([text, word]) as text from match_keys
where match_key in (select private_words.word from private_words)
union all
select text from site_work.matched_texts;

-- name: tokeniser
-- The SQL version of `tokenise` in site/redaction.py; tests/cases/redaction_tokens.json tests both.
create or replace temp macro tokenise(text) as
regexp_extract_all(regexp_replace(lower(text), '\pM', '', 'g'), '[\pL\pN]+');

-- name: private_texts
-- One row for each ban, and each rejected entry of an --add file. Such a file has no row in
-- `sources`.
select text from normalise_work.bans
union all
select text from rejects
where reason != 'duplicate' and source not in (select sources.source from sources);

-- name: rejected_texts
-- One row for each text that the site could quote, with its folded form.
select
    text,
    word
from normalise_work.rejects
union all
select
    word as text,
    word
from normalise_work.rejects
where not is_word and word != text;

-- name: store_matches
-- Store `texts`, a JSON array of the texts that an --exclude-pattern matches.
create table site_work.matched_texts as
select unnest(from_json(getvariable('texts'), '["varchar"]')) as text;

-- name: banned_texts
-- One row for each banned word or spelling, including the bans of words that no list has.
select coalesce(spelling, word) as text from normalise_work.banned
union all
select word as text from normalise_work.bans;
