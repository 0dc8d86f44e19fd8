-- One row for each valid word under `min_length` and `vocabulary`. `unforced_length` is the length
-- of its longest prefix that needs a search; longer prefixes are forced (see forced_positions.sql).

-- name: classic
-- The words of `source_table` in the range [`start`, `end`), sorted. A word's longest common prefix
-- with any other word is the one with its predecessor or its successor.
create or replace temp table valid_words as
with sorted_words as (
    select
        word,
        length,
        preference
    from query_table(getvariable('source_table'))
    where
        length >= getvariable('min_length')
        and wordlore.internal.in_vocabulary(tier, getvariable('vocabulary'))
        and word >= getvariable('start')
        and word < getvariable('end')
    order by word
)

select
    word,
    length,
    preference,
    greatest(common_prefix_length, lead(common_prefix_length, 1, 0) over ()) as unforced_length,
    is_reachable_prefix(word, true) as is_reachable
from with_common_prefix('sorted_words');

-- name: super
-- The words that contain `root_fragment` or its reversal. No position is forced in these variants.
create or replace temp table valid_words as
select
    word,
    length,
    preference,
    length as unforced_length
from words
where
    length >= getvariable('min_length')
    and wordlore.internal.in_vocabulary(tier, getvariable('vocabulary'))
    and contains_either_way(word, getvariable('root_fragment'));
