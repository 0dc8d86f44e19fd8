-- One row for each inoffensive guess of the blindfold series.
select
    jotto_blindfold.position,
    jotto_blindfold.guess,
    jotto_blindfold.mean_targets_left
from jotto_blindfold
inner join words on jotto_blindfold.guess = words.word
where not words.is_offensive
order by jotto_blindfold.position;
