-- One row for each class and each combination of free indexed (most frequent) letters that it fits.
-- `index_key` combines those free letters with the class's rarest letter, which makes the search an
-- equi-join. `cost` is the amount that the class subtracts from a state: see levels.sql.
create or replace temp table class_index as
select
    classes.class_id::{{ id_type }} as class_id,
    classes.mask::{{ state_type }} as mask,
    classes.mask::{{ state_type }}
    + (bit_count(classes.mask)::{{ state_type }} * {{ letter_cost }})::{{ state_type }} as cost,
    classes.anagram_count::uinteger as anagram_count,
    (bit_count(xor(classes.mask, classes.mask - 1)) - 1 + 64 * subsets.free)::uinteger as index_key
from eligible_classes as classes
cross join range({{ 2 ** indexed_letter_count }}) as subsets (free)
where
    classes.class_id <= {{ class_count }}
    and (classes.mask >> {{ first_indexed_bit }}) & ~subsets.free::ubigint = 0;
