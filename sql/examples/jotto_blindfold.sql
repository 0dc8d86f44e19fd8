-- Jotto: the fixed guesses that identify any secret.
select
    jotto_blindfold.position,
    jotto_blindfold.guess,
    round(jotto_blindfold.mean_targets_left, 2) as targets_left
from jotto_blindfold
inner join words on jotto_blindfold.guess = words.word
where not words.is_offensive
order by jotto_blindfold.position
limit 64;
