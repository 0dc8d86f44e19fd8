-- One row for each guess of the shortest series found that separates the targets' anagram classes.
create table jotto_blindfold (position integer, guess varchar, mean_targets_left double);

comment on table jotto_blindfold is
'One row for each guess of a fixed series whose scores identify every Jotto target up to anagram.';
comment on column jotto_blindfold.position is
'Its index in the series, from 1. The most informative guesses come first.';
comment on column jotto_blindfold.guess is 'The word to guess, whatever the earlier scores.';
comment on column jotto_blindfold.mean_targets_left is
'How many targets fit the scores up to and including this guess, on average over the targets.';

-- name: insert
-- `guesses` and `means` are JSON arrays of equal length.
insert into jotto_blindfold
select
    generate_subscripts(from_json(getvariable('guesses'), '["varchar"]'), 1) as guess_index,
    unnest(from_json(getvariable('guesses'), '["varchar"]')) as guess,
    unnest(from_json(getvariable('means'), '["double"]')) as mean_targets_left;

-- name: read
select guess from jotto_blindfold
order by position;
