-- One row for each position under one rule set.
create view ghost_positions as
select
    variant,
    min_length,
    vocabulary,
    players,
    prefix,
    plies = 0 as is_word,
    is_reachable,
    case losers & (1 << (length(prefix) % players))
        when 0 then 'win' when losers then 'loss' else 'open'
    end as outcome,
    plies,
    best_moves
from ghost_work.positions;

comment on view ghost_positions is 'One row for each position of Ghost under one rule set.';
comment on column ghost_positions.variant is 'The game: classic, super or superduper.';
comment on column ghost_positions.min_length is 'The fewest letters in a word that counts.';
comment on column ghost_positions.vocabulary is 'The words in play: common, familiar or all.';
comment on column ghost_positions.players is 'The number of players.';
comment on column ghost_positions.prefix is
'The fragment so far: the start of a word or, outside classic, any part of one.';
comment on column ghost_positions.is_word is
'Whether the fragment is a word that counts, which ends the round.';
comment on column ghost_positions.is_reachable is
'Whether play can get here without a word being completed first.';
comment on column ghost_positions.outcome is
'For the player about to move: win, loss, or open if it is up to the others.';
comment on column ghost_positions.plies is
'The letters still to come when winners hurry and the others stall.';
comment on column ghost_positions.best_moves is
'The fragments that the player about to move should make.';
