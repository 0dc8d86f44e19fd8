-- The edits that changed a shape's headline result: one row for each edited word that is eligible
-- in only one dataset and occurs in a set there. `new_number` and `old_number` are the shape's
-- numbers in the current and previous datasets.
with eligible as (
    select
        word,
        class_id,
        true as is_new
    from sets_work.class_words
    where shape_number = getvariable('new_number')
    union all
    select
        word,
        class_id,
        false as is_new
    from previous.sets_work.class_words
    where shape_number = getvariable('old_number')
),

edited_words as (
    select * from eligible
    where word in (select edits.word from edits)
    qualify count(*) over (partition by word) = 1
),

used_classes as (
    select
        class_id,
        true as is_new
    from sets_work.class_uses
    where shape_number = getvariable('new_number')
    union all
    select
        class_id,
        false as is_new
    from previous.sets_work.class_uses
    where shape_number = getvariable('old_number')
)

select edited_words.word
from edited_words
semi join used_classes
    on edited_words.class_id = used_classes.class_id and edited_words.is_new = used_classes.is_new;
