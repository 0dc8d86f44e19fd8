-- One row for each shape that allows the length of `word`: the number of letter sets that contain
-- it, and up to three of the most common.
with word_classes as (
    select * from sets_work.class_words -- noqa: AM04
    where word = getvariable('word')
),

counts as (
    select
        word_classes.shape_number,
        sum(uses.letter_sets) as letter_sets
    from word_classes
    inner join sets_work.class_uses as uses
        on
            word_classes.shape_number = uses.shape_number
            and word_classes.class_id = uses.class_id
    group by word_classes.shape_number
),

examples as (
    select
        shape_number,
        min_by(anagrams, position, 3) as examples
    from sets_work.best_sets
    where not is_offensive and list_contains(flatten(anagrams), getvariable('word'))
    group by shape_number
)

select
    shapes.shape,
    coalesce(counts.letter_sets, 0) as letter_sets,
    shapes.estimate is not null as is_sample,
    -- For a shape with no set, `best_sets` holds shorter sets, which do not count here.
    if(counts.letter_sets > 0, coalesce(examples.examples, []), []) as examples
from sets_work.shapes
left join counts on shapes.shape_number = counts.shape_number
left join examples on shapes.shape_number = examples.shape_number
where length(getvariable('word')) between shapes.shortest and shapes.longest
order by shapes.shape_number;
