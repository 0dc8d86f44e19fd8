-- One row for each shape: its number of sets, and the words of its first set.
with first_sets as (
    select
        shape_number,
        arg_min(
            list_transform(anagrams, lambda words: decode_letters(words[1])),
            (is_offensive, position)
        ) as words
    from sets_work.best_sets
    group by shape_number
)

select
    shapes.shape,
    coalesce(shapes.estimate, shapes.letter_sets) as sets,
    shapes.estimate is not null as is_estimate,
    if(shapes.letter_sets > 0, first_sets.words, []) as example
from sets_work.shapes
left join first_sets on shapes.shape_number = first_sets.shape_number
order by shapes.shape_number;
