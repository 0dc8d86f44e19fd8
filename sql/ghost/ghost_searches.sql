-- One row for each searched position of Spook or Xghost.
create table ghost_searches (
    variant varchar not null,
    min_length integer not null,
    vocabulary varchar not null,
    position varchar not null,
    outcome varchar not null
);

comment on table ghost_searches is
'One row for each searched position of Spook or Xghost: the empty one, and each first letter.';
comment on column ghost_searches.variant is 'The game: spook or xghost.';
comment on column ghost_searches.min_length is 'The fewest letters in a word that counts.';
comment on column ghost_searches.vocabulary is 'The words in play: common, familiar or all.';
comment on column ghost_searches.position is 'The letters so far: none, or one.';
comment on column ghost_searches.outcome is
'For the player about to move: win, loss, or unknown if the search reached its limit.';

-- name: insert
-- Insert `positions` and their `outcomes` under `variant`, `min_length` and `vocabulary`.
insert into ghost_searches
select
    getvariable('variant') as variant,
    getvariable('min_length') as min_length,
    getvariable('vocabulary') as vocabulary,
    unnest(getvariable('positions')::varchar[]) as position,
    unnest(getvariable('outcomes')::varchar[]) as outcome;

-- name: read
-- The stored outcomes under `variant`, `min_length` and `vocabulary`.
select
    position,
    outcome
from ghost_searches
where
    variant = getvariable('variant')
    and min_length = getvariable('min_length')
    and vocabulary = getvariable('vocabulary')
order by position;
