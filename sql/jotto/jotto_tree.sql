-- One row for each node of the strategy's decision tree.
create table jotto_tree (scores integer[], guess varchar, targets_left integer);

comment on table jotto_tree is 'One row for each decision of the Jotto strategy.';
comment on column jotto_tree.scores is
'The scores so far, in order; empty for the first guess. An anagram''s full marks count too.';
comment on column jotto_tree.guess is 'The word to guess next.';
comment on column jotto_tree.targets_left is
'How many targets are still possible before this guess.';

-- name: insert
-- `lines` has one row per line, with its three columns separated by semicolons.
insert into jotto_tree
with decisions as (
    select string_split(unnest(string_split(getvariable('lines'), chr(10))), ';') as fields
)

select
    fields[1]::integer[] as scores,
    fields[2] as guess,
    fields[3]::integer as targets_left
from decisions;

-- name: read
select
    scores,
    guess,
    targets_left
from jotto_tree
order by scores;

-- name: next_guess
-- The guess after `scores`. No row if the tree has no such node.
select guess
from jotto_tree
where scores = getvariable('scores')::integer[];
