-- One row for each prefix in the default game. `min_length` is the first value of --min-length.
-- sqlfluff:templater:jinja:context:min_length:4
create view ghost as
select
    variant,
    min_length,
    vocabulary,
    players,
    prefix,
    is_word,
    is_reachable,
    outcome,
    plies,
    best_moves
from ghost_positions
where variant = 'classic' and min_length = {{ min_length }} and vocabulary = 'all' and players = 2;

comment on view ghost is
'One row for each prefix: classic Ghost for two, with every word and the first minimum length.';
comment on column ghost.variant is 'The game: classic, super or superduper.';
comment on column ghost.min_length is 'The fewest letters in a word that counts.';
comment on column ghost.vocabulary is 'The words in play: common, familiar or all.';
comment on column ghost.players is 'The number of players.';
comment on column ghost.prefix is
'The fragment so far: the start of a word or, outside classic, any part of one.';
comment on column ghost.is_word is
'Whether the fragment is a word that counts, which ends the round.';
comment on column ghost.is_reachable is
'Whether play can get here without a word being completed first.';
comment on column ghost.outcome is
'For the player about to move: win, loss, or open if it is up to the others.';
comment on column ghost.plies is
'The letters still to come when winners hurry and the others stall.';
comment on column ghost.best_moves is 'The fragments that the player about to move should make.';
