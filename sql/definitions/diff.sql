-- The items that `diff` compares. Each part fills `items` from the default database.

-- name: definition
create or replace temp table items as
with defined as (
    select
        word,
        bit_xor(hash(sense, base, part_of_speech, definition)) as state
    from definitions
    group by word
)

select
    words.word as item,
    coalesce(defined.state, 0) as state,
    defined.word is not null as level
from words
left join defined on words.word = defined.word;
