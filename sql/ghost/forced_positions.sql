-- One row for each prefix of exactly one word, in classic Ghost.
--
-- These are half of all positions, and need no search: every move is forced, for any player count.
-- One row therefore serves all player counts, and the solver sees only the first forced position of
-- each word.
create table ghost_work.forced_positions (  -- noqa: PRS
    min_length integer not null,
    vocabulary enum('common', 'familiar', 'all') not null,
    prefix varchar not null using compression uncompressed,
    is_reachable boolean not null,
    plies smallint not null,
    ending integer not null,
    -- The code point of the next letter.
    letter integer not null
);

-- name: insert
-- The forced positions of `valid_words`, under `min_length` and `vocabulary`, in prefix order.
insert into ghost_work.forced_positions
with prefix_lengths as (
    select
        *,
        unnest(range(unforced_length + 1, length + 1)) as prefix_length
    from valid_words
)

select
    getvariable('min_length') as min_length,
    getvariable('vocabulary') as vocabulary,
    substring(word, 1, prefix_length) as prefix,
    is_reachable,
    length - prefix_length as plies,
    preference as ending,
    unicode(substring(word, prefix_length + 1, 1)) as letter
from prefix_lengths;
