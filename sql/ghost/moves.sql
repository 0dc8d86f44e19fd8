-- Move generation for each variant: one row for each move into one of the labelled `positions`. A
-- row has the `prefix` and `length` of the source position, and the label of the resulting one.

-- name: classic
-- A letter is appended. `move` is that letter.
create or replace temp macro moves_into(positions) as table (
    select
        child.length - 1 as length,
        substring(child.prefix, 1, child.length - 1) as prefix,
        substring(child.prefix, child.length) as move,
        columns('^(losers_|plies_|ending_|to_|words)')
    from query_table(positions) as child
    where child.prefix != ''
);

-- name: super
-- A letter is added at either end. `move` is the resulting fragment. With `has_reversals`
-- (superduper), each move is also legal from the reversed source, if that is a position too.
-- sqlfluff:templater:jinja:context:has_reversals:True
create or replace temp macro moves_into(positions) as table (
    with direct_moves as (
        select
            child.length - 1 as length,
            unnest([substring(child.prefix, 1, child.length - 1), substring(child.prefix, 2)])
                as prefix,
            child.prefix as move,
            columns('^(losers_|plies_|ending_)')
        from query_table(positions) as child
        where child.length > 0
    )

    select * from direct_moves
    {% if has_reversals %}
        union all
        select * replace (reverse_letters(prefix) as prefix) from direct_moves
        where reverse_letters(prefix) in (select other.prefix from direct_moves as other)
    {% endif %}
);
