-- One row for each tree of the mixture and each target.
create table jotto_mixture (
    tree integer,
    weight double,
    target varchar,
    guesses varchar[]
);

comment on table jotto_mixture is
'One row for each tree of the Jotto mixture and each target. One tree is drawn for a whole game.';
comment on column jotto_mixture.tree is 'The number of the tree, from 1.';
comment on column jotto_mixture.weight is
'The chance of playing this tree. The weights of the trees sum to 1.';
comment on column jotto_mixture.target is 'The secret word.';
comment on column jotto_mixture.guesses is 'The guesses in order, ending with the target.';

-- name: insert
-- Insert games of `tree`, which has `weight`. `lines` has one game per line, with its guesses
-- separated by spaces.
insert into jotto_mixture
with games as (
    select string_split(unnest(string_split(getvariable('lines'), chr(10))), ' ') as guesses
)

select
    getvariable('tree') as tree,
    getvariable('weight') as weight,
    guesses[-1] as target,
    guesses
from games;

-- name: weights
-- One row for each tree.
select distinct
    tree,
    weight
from jotto_mixture
order by tree;

-- name: games
-- One row for each game of `tree`: its guesses, separated by spaces.
select concat_ws(' ', guesses) as game
from jotto_mixture
where tree = getvariable('tree');

-- name: game
-- The guesses with which `tree` finds `target`. No row if it is not a target.
select guesses
from jotto_mixture
where tree = getvariable('tree') and target = getvariable('target');
