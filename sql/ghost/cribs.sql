-- One row for each first letter of two-player classic Ghost, under `min_length` and `vocabulary`:
-- the smallest set of words with which the winner can force the win. `crib` values compare
-- lexicographically by their fields.
create table ghost_work.cribs (
    min_length integer not null,
    vocabulary enum('common', 'familiar', 'all') not null,
    opening varchar not null,
    crib struct(  -- noqa: PRS
        size bigint, offensive bigint, tiers bigint, ranks bigint, letters bigint, words varchar[]
    )
);

-- name: insert
-- Computed from the `labels` of one partition. The winner needs one winning move in each position,
-- and a reply to every move of the loser. The subtrees of different moves share no word, so the
-- optimal crib is composed of optimal sub-cribs.
create or replace temp table winning_leaves as
with recursive

-- A leaf is a word, or a word's first forced position, from which the rest is determined.
positions as not materialized (
    select
        length,
        prefix,
        losers_2 as losers,
        ending_2 as ending,
        plies_2 = 0 as is_leaf
    from labels

    union all

    select
        unforced_length + 1 as length,
        substring(word, 1, unforced_length + 1) as prefix,
        seat_bit(valid_words.length - 1, 2) as losers,
        preference as ending,
        true as is_leaf
    from valid_words
    where unforced_length < valid_words.length
),

-- The positions that can arise while the winner plays only winning moves.
winning_positions as (
    select * from positions
    where length = 1

    union all

    select positions.*
    from winning_positions
    inner join positions
        on winning_positions.prefix = substring(positions.prefix, 1, positions.length - 1)
    where
        not winning_positions.is_leaf
        and winning_positions.losers = positions.losers
        and positions.length = (
            select max(previous_level.length) + 1 from winning_positions as previous_level
        )
)

select
    length,
    prefix,
    ending
from winning_positions
where is_leaf;

-- A one-word crib for each leaf.
create or replace temp table leaf_cribs as
select
    winning_leaves.length,
    winning_leaves.prefix,
    {
        'size': 1::bigint,
        'offensive': words.is_offensive::bigint,
        'tiers': coalesce(enum_code(words.tier), 0)::bigint,
        'ranks': coalesce(words.rank, 2147483647)::bigint,
        'letters': words.length::bigint,
        'words': [words.word]
    } as crib
from ghost_work.numbered_words as numbered
inner join winning_leaves on numbered.preference = winning_leaves.ending
inner join wordlore.words on numbered.word = words.word;

insert into ghost_work.cribs
with recursive levels (length, prefix, crib) as (
    select * from leaf_cribs
    where length = (select max(all_leaves.length) from leaf_cribs as all_leaves)

    union all

    (
        select
            length - 1 as length,
            left(prefix, -1) as prefix,
            -- The winner (who does not complete the word) takes the minimum over the moves. The
            -- loser can make any move, so those cribs are merged.
            case
                when bool_and((length(crib.words[1]) - length) % 2 = 1) then min(crib)
                else {
                    'size': sum(crib.size),
                    'offensive': sum(crib.offensive),
                    'tiers': sum(crib.tiers),
                    'ranks': sum(crib.ranks),
                    'letters': sum(crib.letters),
                    'words': list_sort(flatten(list(crib.words)))
                }
            end as crib
        from levels
        where length > 1
        group by levels.length, left(prefix, -1)
        union all
        select * from leaf_cribs
        where length = (select max(levels.length) - 1 from levels)
    )
)

select
    getvariable('min_length') as min_length,
    getvariable('vocabulary') as vocabulary,
    prefix,
    crib
from levels
where length = 1;
