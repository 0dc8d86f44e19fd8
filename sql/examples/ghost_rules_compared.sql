-- Ghost: how the first player fares under each set of rules.
select
    variant,
    min_length,
    vocabulary,
    players,
    outcome,
    best_moves
from ghost_positions
where prefix = ''
order by variant, min_length, vocabulary, players
limit 100;
