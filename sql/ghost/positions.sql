-- One row for each position under one rule set: the unforced and the forced positions, for each of
-- `player_counts`. The view has no join, because a join would make the row order nondeterministic.
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
create view ghost_work.positions as
with unforced_by_player_count as (
    {% for n in player_counts %}
        {{ "union all" if not loop.first }}
        select
            variant,
            min_length,
            vocabulary,
            {{ n }} as players,
            prefix,
            is_reachable,
            losers_{{ n }} as losers,
            plies_{{ n }} as plies,
            ending_{{ n }} as ending,
            best_moves_{{ n }} as best_moves
        from ghost_work.unforced_positions
    {% endfor %}
),

forced_by_player_count as (
    select
        *,
        unnest({{ player_counts }}) as players
    from ghost_work.forced_positions
)

select
    variant::varchar as variant,
    min_length,
    vocabulary::varchar as vocabulary,
    players,
    prefix,
    is_reachable,
    losers::integer as losers,
    plies::integer as plies,
    ending,
    case
        when plies = 0 then []::varchar[]
        when variant != 'classic' then list_sort(list_distinct(string_split(best_moves, chr(10))))
        else list_transform(
            list_sort(string_split(best_moves, chr(10))), lambda letter: prefix || letter
        )
    end as best_moves
from unforced_by_player_count

union all

select
    'classic' as variant,
    min_length,
    vocabulary::varchar as vocabulary,
    players,
    prefix,
    is_reachable,
    (1 << ((length(prefix) + plies - 1) % players))::integer as losers,
    plies::integer as plies,
    ending,
    case plies when 0 then []::varchar[] else [prefix || chr(letter)] end as best_moves
from forced_by_player_count;

-- name: read
-- The positions among the newline-separated `fragments`, each with its final word, under `variant`,
-- `min_length`, `vocabulary` and `players`. `min_fragment` and `max_fragment` bound the scan.
select
    positions.prefix,
    positions.losers,
    positions.plies,
    words.preference,
    words.word,
    words.is_offensive
from ghost_work.positions
inner join ghost_work.endings on positions.ending = endings.ending
inner join wordlore.words on endings.word = words.word
where
    positions.variant = getvariable('variant')
    and positions.min_length = getvariable('min_length')
    and positions.vocabulary = getvariable('vocabulary')
    and positions.players = getvariable('players')
    and positions.prefix between getvariable('min_fragment') and getvariable('max_fragment')
    and positions.prefix in (
        select unnest(string_split(getvariable('fragments'), chr(10))) as fragment
    );

-- name: reachable
-- One row for each reachable position. Its label is packed into one integer, because there can be
-- millions of rows and every column is slow to fetch.
select
    prefix,
    (ending::bigint << 32) | (plies << 16) | losers as label
from ghost_work.positions
where
    variant = getvariable('variant')
    and min_length = getvariable('min_length')
    and vocabulary = getvariable('vocabulary')
    and players = getvariable('players')
    and is_reachable;

-- name: reachable_endings
-- One row for each `ending` of those positions, with its word.
select
    endings.ending,
    words.preference,
    words.word,
    words.is_offensive
from ghost_work.endings
inner join wordlore.words on endings.word = words.word
where
    endings.ending in (
        select positions.ending from ghost_work.positions
        where
            positions.variant = getvariable('variant')
            and positions.min_length = getvariable('min_length')
            and positions.vocabulary = getvariable('vocabulary')
            and positions.players = getvariable('players')
            and positions.is_reachable
    );
