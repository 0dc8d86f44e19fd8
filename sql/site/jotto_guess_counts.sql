-- One row for each game length of the strategy, with its number of targets.
select
    len(guesses) as guesses_needed,
    count(*) as target_count
from jotto_games
group by guesses_needed
order by guesses_needed;
