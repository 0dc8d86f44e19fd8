-- The headline results. All are for two players and the vocabulary `all`.

-- name: root_positions
-- One row for each stored variant, classic first: its empty position under `min_length`.
select
    variant,
    outcome,
    best_moves
from ghost_positions
where prefix = '' and vocabulary = 'all' and players = 2 and min_length = getvariable('min_length')
order by variant;

-- name: position_count
-- One row: the number of positions of classic Ghost under `min_length`.
select count(*) as position_count from ghost_positions
where
    variant = 'classic'
    and min_length = getvariable('min_length')
    and vocabulary = 'all'
    and players = 2;

-- name: solved_results
-- One row for each stored variant and minimum length, with its winning openings.
select
    variant,
    min_length,
    outcome,
    if(outcome = 'win', best_moves, []) as openings
from ghost_positions
where prefix = '' and vocabulary = 'all' and players = 2
order by variant, min_length;

-- name: searched_results
-- The same for each searched variant.
select
    variant,
    min_length,
    any_value(outcome) filter (position = '') as outcome,
    coalesce(list(position order by position) filter (position != '' and outcome = 'loss'), [])
        as openings
from ghost_searches
where vocabulary = 'all'
group by variant, min_length
order by variant, min_length;
