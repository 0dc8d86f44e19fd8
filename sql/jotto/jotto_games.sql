-- One row for each target: the guesses on the path from the root of the tree to that target.
create table jotto_games (target varchar, guesses varchar[]);

comment on table jotto_games is 'One row for each Jotto target: the game that the strategy plays.';
comment on column jotto_games.target is 'The secret word.';
comment on column jotto_games.guesses is
'The guesses in order, ending with the target. A long game is hard for this one strategy only.';

-- name: insert
-- `lines` has one game per line, with its guesses separated by spaces.
insert into jotto_games
with games as (
    select string_split(unnest(string_split(getvariable('lines'), chr(10))), ' ') as guesses
)

select
    guesses[-1] as target,
    guesses
from games;
