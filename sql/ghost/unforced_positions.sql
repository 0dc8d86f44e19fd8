-- One row for each position that needed a search, under `variant`, `min_length` and `vocabulary`,
-- with its label for each of `player_counts` (see minimax.sql). Rows are inserted in prefix order,
-- so that a query for one prefix reads few row groups.
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
create table ghost_work.unforced_positions (  -- noqa: PRS
    variant enum('classic', 'super', 'superduper') not null,
    min_length integer not null,
    vocabulary enum('common', 'familiar', 'all') not null,
    -- With compression, reading one prefix would decompress all its neighbours.
    prefix varchar not null using compression uncompressed,
    is_reachable boolean not null,
    {% for n in player_counts %}
        losers_{{ n }} utinyint not null,
        plies_{{ n }} smallint not null,
        ending_{{ n }} integer not null,
        -- Newline-separated, in the notation of `move` in moves.sql.
        best_moves_{{ n }} varchar not null,
    {% endfor %}
    -- Set only in classic Ghost: see all_margins.sql.
    words integer,
    to_win integer,
    to_lose integer
);

-- name: insert_classic
-- Insert the `labels` of one partition.
insert into ghost_work.unforced_positions by name
with sorted_labels as (
    select * exclude (length) from labels
    where length > 0
    order by prefix
)

select
    *,
    'classic' as variant,
    getvariable('min_length') as min_length,
    getvariable('vocabulary') as vocabulary,
    is_reachable_prefix(prefix, plies_{{ player_counts[0] }} = 0) as is_reachable
from sorted_labels;

-- name: insert_root
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
-- Insert the empty position of classic Ghost, computed from the first letters. Their endings are
-- first converted to `words.preference`, which is comparable across letters.
insert into ghost_work.unforced_positions by name
with unforced_letters as (
    select
        *,
        1 as length
    from ghost_work.unforced_positions
    where
        variant = 'classic'
        and min_length = getvariable('min_length')
        and vocabulary = getvariable('vocabulary')
        and length(prefix) = 1
),

-- The letters that start exactly one word.
forced_letters as (
    select
        prefix as word,
        plies + 1 as length,
        0 as unforced_length,
        ending
    from ghost_work.forced_positions
    where
        min_length = getvariable('min_length')
        and vocabulary = getvariable('vocabulary')
        and length(prefix) = 1
),

used_endings as (
    select ending from forced_letters
    {% for n in player_counts %}
        union
        select ending_{{ n }} as ending from unforced_letters
    {% endfor %}
),

ending_map as (
    select map(list(endings.ending), list(words.preference)) as preferences
    from used_endings
    inner join ghost_work.endings on used_endings.ending = endings.ending
    inner join words on endings.word = words.word
),

converted_unforced as (
    select
        unforced_letters.* exclude ( -- noqa: PRS
            {% for n in player_counts %}ending_{{ n }}, {% endfor %}variant
        ),
        {% for n in player_counts %}
            ending_map.preferences[unforced_letters.ending_{{ n }}] as ending_{{ n }},
        {% endfor %}
    from unforced_letters
    cross join ending_map
),

converted_forced as (
    select
        forced_letters.*,
        ending_map.preferences[forced_letters.ending] as preference
    from forced_letters
    cross join ending_map
),

moves as (
    select * from moves_into('converted_unforced')
    union all by name
    select * from word_moves('converted_forced')
)

select
    * exclude (length),
    'classic' as variant,
    getvariable('min_length') as min_length,
    getvariable('vocabulary') as vocabulary,
    true as is_reachable
from apply_minimax('moves');

-- name: insert_super
-- Insert the `labels` of super or superduper Ghost in the range [`start`, `end`), with whether each
-- is in `reachable`.
-- sqlfluff:templater:jinja:context:is_sorted:True
insert into ghost_work.unforced_positions by name
select
    labels.* exclude (length),
    getvariable('variant') as variant,
    getvariable('min_length') as min_length,
    getvariable('vocabulary') as vocabulary,
    reachable.prefix is not null as is_reachable
from labels
left join reachable on labels.prefix = reachable.prefix
where labels.prefix >= getvariable('start') and labels.prefix < getvariable('end')
{{ 'order by labels.prefix' if is_sorted }};
