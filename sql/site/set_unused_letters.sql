-- One row for each letter of the alphabet that some set of `shape_number` leaves unused. No set
-- repeats a letter, so that count is `set_count` minus the number of sets that contain the letter.
with uses as (
    select
        split_letters(decode_letters(classes.letters)) as letters,
        uses.letter_sets
    from sets_work.class_uses as uses
    inner join sets_work.class_words as classes
        on uses.shape_number = classes.shape_number and uses.class_id = classes.class_id
    where classes.is_commonest and uses.shape_number = getvariable('shape_number')
)

select
    alphabet.letter,
    getvariable('set_count') - coalesce(sum(uses.letter_sets), 0) as sets
from alphabet
left join uses on list_contains(uses.letters, alphabet.letter)
group by alphabet.letter
having sets > 0
order by sets desc, alphabet.letter asc;
