-- The categories that `diff` compares. Each query fills `items` from the default database.

-- name: jotto_opening
create or replace temp table items as
select guess as item from jotto_tree
where len(scores) = 0;

-- name: jotto_target
create or replace temp table items as
select target as item from jotto_games;

-- name: jotto_game
create or replace temp table items as
select
    target as item,
    guesses as state,
    len(guesses) as level
from jotto_games;

-- name: jotto_best_opening
-- Only the openings that the site displays. The same applies to the secrets below.
create or replace temp table items as
select format('{} words: {}', vocabulary::varchar, array_to_string(words, ' ')) as item
from jotto_openings
where rank <= 3;

-- name: jotto_blindfold_guess
create or replace temp table items as
select guess as item from jotto_blindfold;

-- name: jotto_best_secret
create or replace temp table items as
select jotto_secrets.target as item
from jotto_secrets
inner join words on jotto_secrets.target = words.word
where not words.is_offensive
order by jotto_secrets.chance desc, words.preference asc
limit 10;
