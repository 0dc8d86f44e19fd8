-- Jotto: how the first guess splits the targets.
select
    jotto_score(guesses[1], target) as first_score,
    count(*) as targets,
    round(avg(len(guesses)), 2) as mean_guesses,
    max(len(guesses)) as most_guesses
from jotto_games
group by first_score
order by first_score
limit 64;
