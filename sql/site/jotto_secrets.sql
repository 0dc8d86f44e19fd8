-- One row for each of the `max_rows` inoffensive targets with the highest hiding probability.
select
    jotto_secrets.target,
    jotto_secrets.expected_guesses,
    100 * jotto_secrets.chance as percent
from jotto_secrets
inner join words on jotto_secrets.target = words.word
where not words.is_offensive
order by jotto_secrets.chance desc, words.preference asc
limit getvariable('max_rows');

-- name: hardest_for_mixture
-- One row for each inoffensive target within 0.05 of the mixture's maximum expected guesses.
select jotto_secrets.target
from jotto_secrets
inner join words on jotto_secrets.target = words.word
where not words.is_offensive
qualify jotto_secrets.expected_guesses >= max(jotto_secrets.expected_guesses) over () - 0.05
order by words.word;

-- name: hardest_for_strategy
-- One row for each inoffensive target for which the strategy needs the most guesses.
select
    jotto_games.target,
    len(jotto_games.guesses) as guess_count
from jotto_games
inner join words on jotto_games.target = words.word
where not words.is_offensive
qualify len(jotto_games.guesses) = max(len(jotto_games.guesses)) over ()
order by words.word;

-- name: sorted
-- One row for each target: its expected guesses, the number of harder targets, and its chance.
select
    target,
    list_value(
        round(expected_guesses, 2),
        rank() over (order by round(expected_guesses, 2) desc) - 1,
        round(chance, 9)
    ) as secret
from jotto_secrets
order by target;
