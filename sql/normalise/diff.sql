-- The items that `diff` compares. Each part fills `items` from the default database.

-- name: word
create or replace temp table items as
select word as item from words;

-- name: word_tier
create or replace temp table items as
select
    word as item,
    coalesce(enum_code(tier)::integer, -1) as state,
    enum_code(tier) as level
from words;

-- name: word_rank
-- Adding or removing a word shifts every later rank, so ranks are compared only if both builds have
-- the same words.
create or replace temp table items as
select
    words.word as item,
    coalesce(words.rank, 0) as state,
    words.rank as level
from words
where
    (select bit_xor(hash(earlier.word)) from previous.words as earlier)
    = (select bit_xor(hash(latest.word)) from wordlore.words as latest);

-- name: word_mark
create or replace temp table items as
select
    word as item,
    is_offensive as state,
    not is_offensive as level
from words;

-- name: word_spelling
create or replace temp table items as
select
    word as item,
    hash(spellings) as state,
    0 as level
from words;
