-- One row for each word of `vocabulary` that has `min_length` to `max_length` letters and passes
-- normalise/is_isogram.sql. `rarity` is a dense rank from 0 for the most common word; words that
-- the list does not rank are tied.
create or replace temp table eligible_words as
select
    word,
    tier,
    is_offensive,
    preference,
    (dense_rank() over (order by tier, rank) - 1)::integer as rarity,
    array_to_string(list_sort(string_split(word, '')), '') as letters
from words
where
    length between getvariable('min_length') and getvariable('max_length')
    and internal.in_vocabulary(tier, getvariable('vocabulary'))
    and is_isogram(word);

-- name: select_unlisted
-- One row: a list of those `words` that are not in the word list.
select list(included.word) as words
from unnest(getvariable('words')::varchar[]) as included (word)
anti join words on included.word = words.word;
