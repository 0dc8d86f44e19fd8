-- The items that `diff` compares. Each part fills `items` from the default database.

-- name: fair_word
create or replace temp table items as
select word as item from fair_words;
