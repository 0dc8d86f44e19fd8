-- Version 3 stored no calendar: release 0.4 computed each day's puzzles when it read the dataset.
-- This view gives the same days, so that they can be printed, pinned and compared with a new build.
-- Each year, a candidate is hashed to one day, and a day takes its candidate with the lowest hash.
-- A day with none takes one of the candidates that won no day, by a hash with that day.

-- The database file of a site's downloads has no such schema.
create schema if not exists puzzles_work;

create macro puzzles_work.multiply_32(hash, shift, factor) as
xor(hash, hash >> shift)::ubigint * factor::ubigint % 4294967296::ubigint;

-- MurmurHash3's 32-bit finaliser.
create macro puzzles_work.mix_hash(hash) as
puzzles_work.multiply_32(
    puzzles_work.multiply_32(puzzles_work.multiply_32(hash, 16, 2246822507), 13, 3266489909), 16, 1
);

-- FNV-1a of the UTF-8 bytes of `text`, continuing from the hash `initial`.
-- The linter cannot parse a lambda with two parameters.
create macro puzzles_work.fnv_hash(text, initial) as
list_reduce( -- noqa: PRS
    list_transform(
        regexp_extract_all(hex(encode(text)), '..'), lambda pair: concat('0x', pair)::ubigint
    ),
    lambda hash, byte: xor(hash, byte) * 16777619::ubigint % 4294967296::ubigint,
    initial::ubigint
);

create view puzzles_work.calendar as
with jotto_words as (
    select
        word,
        tier
    from fair_words
    where length = (select value::integer from settings where stage = 'jotto' and name = 'length')
),

candidates as (
    select
        *, -- noqa: AM04
        coalesce(fragment, answer) as key
    from puzzles
    union all by name
    select
        'secret' as kind,
        word as answer,
        word as key
    from jotto_words
    where tier is not distinct from (select min(others.tier) from jotto_words as others)
),

years as materialized (
    select
        kinds.kind,
        numbers.year,
        dayofyear(make_date(numbers.year, 12, 31)) as day_count,
        puzzles_work.fnv_hash(
            concat_ws(chr(10), settings.value, kinds.kind, numbers.year, ''), 2166136261
        ) as prefix_hash
    from range(2026, 2042) as numbers (year)
    cross join (values ('secret'), ('ghost'), ('jotto')) as kinds (kind)
    cross join settings
    where settings.stage = 'puzzles' and settings.name = 'puzzle_seed'
),

key_hashes as materialized (
    select
        years.kind,
        years.year,
        years.day_count,
        candidates.key,
        puzzles_work.fnv_hash(candidates.key, years.prefix_hash) as hash
    from years
    inner join candidates on years.kind = candidates.kind
),

hashed as materialized (
    select * replace (puzzles_work.mix_hash(hash) as hash) from key_hashes -- noqa: AM04
),

winners as materialized (
    select
        kind,
        year,
        (hash % day_count::ubigint)::integer as day_index,
        arg_min(key, (hash, key)) as key
    from hashed
    group by all
),

losers as materialized (
    select hashed.* from hashed
    anti join winners
        on hashed.kind = winners.kind and hashed.year = winners.year and hashed.key = winners.key
),

-- If every candidate won a day, all of them are spares.
spares as (
    select * from losers
    union all
    select hashed.* from hashed
    anti join losers on hashed.kind = losers.kind and hashed.year = losers.year
),

days as (
    select
        kind,
        year,
        unnest(range(day_count))::integer as day_index
    from years
),

empty_days as materialized (
    select
        days.*,
        puzzles_work.mix_hash(days.day_index::ubigint + 1) as salt
    from days
    anti join winners
        on
            days.kind = winners.kind and days.year = winners.year
            and days.day_index = winners.day_index
),

assigned as (
    select * from winners
    union all
    select
        empty_days.kind,
        empty_days.year,
        empty_days.day_index,
        arg_min(spares.key, puzzles_work.mix_hash(xor(spares.hash, empty_days.salt))) as key
    from empty_days
    inner join spares on empty_days.kind = spares.kind and empty_days.year = spares.year
    group by all
)

select
    make_date(assigned.year, 1, 1) + assigned.day_index as date,
    false as is_pinned,
    candidates.* exclude (key)
from assigned
inner join candidates on assigned.kind = candidates.kind and assigned.key = candidates.key;
