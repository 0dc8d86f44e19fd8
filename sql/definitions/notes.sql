-- One row per word that a user glossary or a Wiktionary extract lists as a form of a base. If that
-- source also defines the word itself, the word has a row with itself too.
create table definitions_work.notes (
    word varchar not null,
    base varchar not null,
    source varchar not null
);

-- name: fill
-- Insert from the sources with these `numbers` and `names`. The first source with a word wins.
insert into definitions_work.notes
with user_rows as (
    select * from source_rows -- noqa: AM04
    where
        list_contains(getvariable('numbers')::integer[], source_number)
        and word in (select words.word from words)
),

winning_rows as ( -- noqa: ST03
    select
        word as form,
        base as token,
        source_number
    from user_rows
    qualify
        source_number = min(source_number) over (partition by word)
        and bool_or(base is not null) over (partition by word, source_number)
)

select distinct
    form,
    coalesce(encode_letters(word), form) as base,
    list_extract(
        getvariable('names')::varchar[],
        list_position(getvariable('numbers')::integer[], source_number)
    ) as source
from fold_tokens('winning_rows')
order by all;
