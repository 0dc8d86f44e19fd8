-- One row for each anagram class, numbered from 1, most common first. A hash breaks ties, so that
-- the first few hundred classes of an unranked list are an unbiased sample. `mask` has one bit for
-- each letter, with the rarest letter as the lowest bit.
create or replace temp table eligible_classes as
with classes as (
    select
        letters,
        min(tier) as tier,
        min(rarity) as rarity,
        min(is_offensive) as is_offensive,
        count(*) as anagram_count
    from eligible_words
    group by letters
),

class_letters as (
    select
        letters,
        unnest(string_split(letters, '')) as letter
    from classes
),

letter_bits as (
    select
        letter,
        1::ubigint << (row_number() over (order by count(*), letter) - 1)::ubigint as letter_bit
    from class_letters
    group by letter
),

masks as (
    select
        class_letters.letters,
        bit_or(letter_bits.letter_bit) as mask
    from class_letters
    inner join letter_bits on class_letters.letter = letter_bits.letter
    group by class_letters.letters
)

select
    classes.*,
    masks.mask,
    row_number() over (
        order by classes.rarity, classes.is_offensive, md5(classes.letters)
    )::uinteger as class_id
from classes
inner join masks on classes.letters = masks.letters
order by class_id;

-- name: select_arrays
-- One row: the arrays of `Problem`, in class id order.
with classes as (
    select list_sort(list((class_id, mask, anagram_count, rarity))) as sorted
    from eligible_classes
)

select
    list_transform(sorted, lambda fields: fields[2]) as masks,
    list_transform(sorted, lambda fields: fields[3]) as anagram_counts,
    list_transform(sorted, lambda fields: fields[4]) as rarities
from classes;
