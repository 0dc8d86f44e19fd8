-- The fold table: one row per character outside the alphabet, with the letters that it maps to. A
-- combining accent maps to the empty string. `symbols` and `letters` are JSON arrays.
create table normalise_work.folds as
select
    symbol,
    letters
from (
    select
        unnest(from_json(getvariable('symbols'), '["varchar"]')) as symbol,
        unnest(from_json(getvariable('letters'), '["varchar"]')) as letters
) as input_rows
order by symbol;

-- name: read
-- Every row of the fold table.
select
    symbol,
    letters
from normalise_work.folds
order by symbol;
