-- One row for each shape, anagram class and tier: the number of stored sets of that tier that
-- contain the class.
create table site_work.set_uses as
select
    uses.*, -- noqa: AM04
    classes.letters
from sets_work.class_uses as uses
inner join sets_work.class_words as classes
    on uses.shape_number = classes.shape_number and uses.class_id = classes.class_id
where classes.is_commonest;

-- name: count_by_letter
-- For `shape_number`: the number of sets of each tier that contain each letter.
with letters as (
    select
        tier,
        letter_sets,
        unnest(string_split(letters, '')) as letter
    from site_work.set_uses
    where shape_number = getvariable('shape_number')
)

select
    coalesce(enum_code(letters.tier), 2) as tier,
    letters.letter,
    sum(letters.letter_sets) as letter_sets
from letters
group by letters.tier, letters.letter;

-- name: count_by_class
-- For `shape_number`: the number of sets up to tier code `max_tier` that contain each class.
select
    class_id,
    sum(letter_sets) as letter_sets
from site_work.set_uses
where
    shape_number = getvariable('shape_number')
    and coalesce(enum_code(tier), 2) <= getvariable('max_tier')
group by class_id;
