-- Jotto: the targets that take the one published strategy the most guesses.
-- Another strategy has others. jotto_secrets answers for a mixture of many.
with offensive as (
    select coalesce(list(word), []) as words from words
    where is_offensive
)

select
    jotto_games.target,
    len(jotto_games.guesses) as guess_count,
    jotto_games.guesses
from jotto_games, offensive
where not list_has_any(jotto_games.guesses, offensive.words)
order by guess_count desc, jotto_games.target asc
limit 20;
