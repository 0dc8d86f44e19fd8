-- One row for each Ghost rule set that has a move: the first player's outcome and best moves.
select
    variant,
    min_length,
    vocabulary,
    players,
    outcome,
    best_moves
from ghost_positions
where prefix = '' and len(best_moves) > 0
order by
    variant, players, min_length,
    list_position(['all', 'familiar', 'common'], vocabulary);
