-- One row for each first letter under `min_length`, with the `spans` of vocabulary sizes at which
-- it wins. `start` and `stop` are a span's ends as fractions of a logarithmic axis. The axis starts
-- at the first change, because a list with tied groups of words has no result for a smaller size.
with changes as (
    select
        size,
        openings,
        lag(openings, 1, []) over (order by size) as previous_openings
    from ghost_by_size
    where min_length = getvariable('min_length')
),

axis as (
    select
        log10(min(size)) as log_min_size,
        (select count(*) from words) as word_count,
        -- The padding keeps a change at the last word visible.
        log10((select count(*) from words) / min(size)) + 0.1 as width
    from changes
),

letters as (
    select distinct unnest(openings) as letter from changes
),

flips as (
    select
        letters.letter,
        changes.size,
        list_contains(changes.openings, letters.letter) as is_winning,
        lead(changes.size) over (partition by letters.letter order by changes.size) as next_size
    from letters, changes
    where
        list_contains(changes.openings, letters.letter)
        != list_contains(changes.previous_openings, letters.letter)
)

select
    flips.letter,
    list({
        'min_size': flips.size,
        'max_size': coalesce(flips.next_size - 1, axis.word_count),
        'start': round((log10(flips.size) - axis.log_min_size) / axis.width, 4),
        'stop': coalesce(round((log10(flips.next_size) - axis.log_min_size) / axis.width, 4), 1)
    } order by flips.size) as spans
from flips, axis
where flips.is_winning
group by flips.letter;

-- name: changes
-- One row for each change under `min_length`. `word` is NULL if it is offensive.
select
    ghost_by_size.size,
    ghost_by_size.openings,
    ghost_by_size.word is null as is_tied_group,
    if(words.is_offensive, null, words.word) as word
from ghost_by_size
left join words on ghost_by_size.word = words.word
where ghost_by_size.min_length = getvariable('min_length')
order by ghost_by_size.size;

-- name: ticks
-- One row for each axis tick: both ends, and as many powers of ten as fit on a phone screen.
with axis as (
    select
        min(size) as first_size,
        (select count(*) from words) as word_count,
        log10((select count(*) from words) / min(size)) + 0.1 as width
    from ghost_by_size
    where min_length = getvariable('min_length')
),

sizes as (
    select unnest([first_size, word_count]) as size from axis
    union
    select (10 ** unnest(range(0, 9, ceil(width / 4)::integer)))::bigint as size from axis
)

select
    sizes.size,
    sizes.size in (axis.first_size, axis.word_count) as is_end,
    round(log10(sizes.size / axis.first_size) / axis.width, 4) as fraction
from sizes, axis
where
    sizes.size between axis.first_size and axis.word_count
    -- On a very short axis, the last label would overlap the first.
    and (sizes.size = axis.first_size or not is_end or fraction >= 0.4)
order by sizes.size;
