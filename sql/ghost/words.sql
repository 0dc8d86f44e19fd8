-- Ghost's queries on `words`.

-- name: valid
-- The valid words of `source_table` under `min_length` and `vocabulary`, most preferred first.
select word from query_table(getvariable('source_table'))
where
    length >= getvariable('min_length')
    and internal.in_vocabulary(tier, getvariable('vocabulary'))
order by preference;

-- name: offensive
select word from words
where is_offensive;

-- name: by_text
-- The words among the newline-separated `texts`, and whether each is in both `vocabulary` and
-- `source_table`. That table may be the whole list, so it is filtered before it is hashed.
with requested as (
    select unnest(string_split(getvariable('texts'), chr(10))) as word
),

source_words as (
    select word from query_table(getvariable('source_table'))
    where word in (select requested.word from requested)
)

select
    preference,
    word,
    is_offensive,
    internal.in_vocabulary(tier, getvariable('vocabulary'))
    and word in (select source_words.word from source_words) as is_in_vocabulary
from words
where word in (select requested.word from requested);
