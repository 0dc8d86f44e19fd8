-- One row for each anagram class and shape: the number of sets that contain the class, and the
-- first three of them, as JSON.
with best_members as (
    select
        shape_number,
        anagrams,
        (is_offensive, position) as sort_key,
        array_to_string(list_sort(string_split(unnest(anagrams)[1], '')), '') as letters
    from sets_work.best_sets
),

examples as (
    select
        shape_number,
        letters,
        min_by(list_transform(anagrams, lambda words: words[1]), sort_key, 3) as examples
    from best_members
    group by shape_number, letters
)

select
    uses.letters,
    'sets' as kind,
    json_object(
        'shape', uses.shape_number - 1,
        'count', sum(uses.letter_sets),
        'examples', coalesce(any_value(examples.examples), [])
    ) as fact
from site_work.set_uses as uses
left join examples on uses.shape_number = examples.shape_number and uses.letters = examples.letters
group by uses.letters, uses.shape_number
order by uses.shape_number;
