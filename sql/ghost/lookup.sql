-- One row for each of `prefixes` that is a position of the default game, shortest first.
-- sqlfluff:templater:jinja:context:prefixes:'a'
select
    prefix,
    is_word,
    outcome,
    plies,
    best_moves
from ghost
where prefix in ({{ prefixes }})
order by length(prefix);
