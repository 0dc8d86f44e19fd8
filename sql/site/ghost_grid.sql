-- One row for each reachable position of one or two letters in two-player classic Ghost, with all
-- words of at least `min_length` letters: whether the move to it wins.
select
    prefix,
    outcome = 'loss' as is_winning_move
from ghost_positions
where
    variant = 'classic'
    and min_length = getvariable('min_length')
    and vocabulary = 'all'
    and players = 2
    and count_letters(prefix) between 1 and 2
    and is_reachable
order by prefix;
