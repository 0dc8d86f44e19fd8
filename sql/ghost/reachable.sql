-- One row for each reachable position among the `labels` of super or superduper Ghost. A fragment
-- can be built in several orders, so this needs a breadth-first search from the empty position.
create or replace temp table reachable as
select
    0 as length,
    '' as prefix,
    false as is_word;

-- name: insert_level
-- Insert the reachable positions of one `length` that hash to `bucket`, out of `bucket_count`.
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
insert into reachable
with current_level as (
    select * from labels
    where length = getvariable('length')
)

select distinct
    getvariable('length') as length,
    moves.move as prefix,
    moves.plies_{{ player_counts[0] }} = 0 as is_word
from moves_into('current_level') as moves
where
    hash(moves.move) % getvariable('bucket_count')::ubigint = getvariable('bucket')::ubigint
    and moves.prefix in (
        select previous_level.prefix from reachable as previous_level
        where previous_level.length = getvariable('length') - 1 and not previous_level.is_word
    );
