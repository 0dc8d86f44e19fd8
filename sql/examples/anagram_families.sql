-- The largest anagram classes.
-- Anagrams have the same sum of their letters' hashes, which is quicker to find than their order.
with hashed_words as (
    select
        word,
        list_sum(list_transform(split_letters(word), lambda x: hash(x))) as letter_hash
    from words
    where not is_offensive
),

largest_classes as (
    select letter_hash from hashed_words
    group by letter_hash
    having count(*) > 1
    qualify rank() over (order by count(*) desc) <= 20
)

select
    count(*) as family_size,
    list(hashed_words.word order by hashed_words.word) as anagrams
from hashed_words
inner join largest_classes on hashed_words.letter_hash = largest_classes.letter_hash
group by hashed_words.letter_hash
order by family_size desc, anagrams asc
limit 20;
