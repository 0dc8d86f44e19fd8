-- One row for each position of two-player classic Ghost. `words` is the number of words with the
-- prefix. `to_win` and `to_lose` are the minimum numbers of bans that make the position a win and a
-- loss; one of them is 0. Banning all its words removes a position from the game, which counts as
-- either outcome, and is the only way to change a forced position.
create view ghost_work.all_margins as
select
    min_length,
    vocabulary,
    prefix,
    words,
    to_win,
    to_lose
from ghost_work.unforced_positions
where variant = 'classic'

union all

select
    min_length,
    vocabulary,
    prefix,
    1 as words,
    plies % 2 as to_win,
    1 - plies % 2 as to_lose
from ghost_work.forced_positions;

-- name: read
-- The positions among the newline-separated `fragments`, under `min_length` and `vocabulary`.
-- `min_fragment` and `max_fragment` bound the scan.
select
    prefix,
    words,
    to_win,
    to_lose
from ghost_work.all_margins
where
    min_length = getvariable('min_length')
    and vocabulary = getvariable('vocabulary')
    and prefix between getvariable('min_fragment') and getvariable('max_fragment')
    and prefix in (select unnest(string_split(getvariable('fragments'), chr(10))) as fragment);
