-- One row for each Ghost rule set whose positions were stored.
select
    variant,
    min_length,
    vocabulary,
    players
from ghost_work.rule_sets
order by all;
