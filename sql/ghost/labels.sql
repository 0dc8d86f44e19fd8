-- One row for each unforced position of `valid_words`, with its labels (see minimax.sql). Every
-- move adds one letter, so the labels of one length (a level) follow from those of the next length.

-- name: recursive
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
create or replace temp table labels as
with recursive levels as (
    -- A sentinel row, not a position: it sets the length at which the recursion starts.
    select
        {% for n in player_counts %}
            null::utinyint as losers_{{ n }},
            null::smallint as plies_{{ n }},
            null::integer as ending_{{ n }},
            null::varchar as best_moves_{{ n }},
        {% endfor %}
        null::integer as words,
        null::integer as to_win,
        null::integer as to_lose,
        max(unforced_length) + 1 as length,
        '' as prefix
    from valid_words

    union all

    (
        with moves as not materialized (
            select * from moves_into('levels')
            union all by name
            select * from word_moves('valid_words')
            where length = (select max(levels.length) - 1 from levels)
        )

        select * from apply_minimax('moves')
    )
)

select * from levels
where prefix != '';

-- name: create_empty
-- When the positions do not fit in memory, each level is inserted in hash buckets. This part
-- creates the empty table, and returns the number of words that enter the search at each length.
create or replace temp table labels as
with moves as (
    select * from word_moves('valid_words')
    where false
)

select * from apply_minimax('moves');

select
    unforced_length as length,
    count(*) as word_count
from valid_words
group by unforced_length;

-- name: insert_level
-- Insert the positions of one `length` that hash to `bucket`, out of `bucket_count`, and that
-- contain `root_fragment` or its reversal.
insert into labels
with next_level as (
    select * from labels
    where length = getvariable('length') + 1
),

level_moves as (
    select * from moves_into('next_level')
    union all by name
    select * from word_moves('valid_words')
    where length = getvariable('length')
),

moves as (
    select * from level_moves
    where
        hash(prefix) % getvariable('bucket_count')::ubigint = getvariable('bucket')::ubigint
        and contains_either_way(prefix, getvariable('root_fragment'))
)

select * from apply_minimax('moves');
