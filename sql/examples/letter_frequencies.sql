-- The letters that most five-letter words contain.
with five_letter_words as (
    select word from words
    where length = 5
),

letters as (
    select unnest(list_distinct(split_letters(word))) as letter from five_letter_words
)

select
    letter,
    count(*) as words,
    round(100 * count(*) / (select count(*) from five_letter_words), 1) as percent
from letters
group by letter
order by words desc, letter asc
limit 64;
