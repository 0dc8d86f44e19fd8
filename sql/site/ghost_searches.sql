-- One row for each rule set of Spook or Xghost: the first player's outcome and winning letters.
select
    variant,
    min_length,
    vocabulary,
    any_value(outcome) filter (where position = '') as outcome,
    list(position order by position) filter (where position != '' and outcome = 'loss') as winning,
    list(position order by position) filter (where position != '' and outcome = 'unknown')
        as undecided
from ghost_searches
group by variant, min_length, vocabulary
order by min_length desc, variant asc, list_position(['all', 'familiar', 'common'], vocabulary) asc;
