-- The strategy's game for the secret `word`, if it is a target.
select guesses from jotto_games
where target = getvariable('word');

-- name: difficulty
-- The mixture's expected guesses for `word`, and the number of targets that need more.
select
    expected_guesses,
    rank() over (order by round(expected_guesses, 2) desc) - 1 as harder_secrets
from jotto_secrets
qualify target = getvariable('word');
