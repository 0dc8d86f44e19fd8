-- One row for each solved rule set. A rule set with no valid word has no row.
create table ghost_work.rule_sets (
    variant varchar not null,
    min_length integer not null,
    vocabulary varchar not null,
    players integer not null,
    -- Whether `positions` stores it in the format that this release reads.
    is_readable boolean not null
);

-- name: insert
insert into ghost_work.rule_sets
select
    variant,
    min_length,
    vocabulary,
    players,
    true as is_readable
from ghost_work.positions
where prefix = ''
order by variant, min_length, vocabulary::enum('common', 'familiar', 'all'), players;

-- name: is_readable
-- One row: whether the rule set `variant`, `min_length`, `vocabulary`, `players` is readable.
select count(*) > 0 as is_readable from ghost_work.rule_sets
where
    variant = getvariable('variant')
    and min_length = getvariable('min_length')
    and vocabulary = getvariable('vocabulary')
    and players = getvariable('players')
    and rule_sets.is_readable;
