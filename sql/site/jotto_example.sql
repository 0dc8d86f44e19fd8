-- One row for each guess of an example game: about five guesses, of common inoffensive words.
with turns as (
    select
        target,
        unnest(guesses) as guess,
        generate_subscripts(guesses, 1) as turn
    from jotto_games
),

example_target as (
    select turns.target
    from turns
    inner join words on turns.guess = words.word
    group by turns.target
    order by
        bool_or(words.is_offensive), abs(count(*) - 5), sum(enum_code(words.tier)),
        decode_letters(turns.target)
    limit 1
)

select
    turns.target,
    turns.guess,
    jotto_score(turns.guess, turns.target) as score
from turns
inner join example_target on turns.target = example_target.target
order by turns.turn;
