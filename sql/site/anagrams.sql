-- One row for each word that has an anagram, keyed by its sorted letters.
-- `fact` is the word, or NULL if it is offensive.
with unbanned_words as (
    select * from site_work.anagram_candidates -- noqa: AM04
    where word not in (
        select banned.word from normalise_work.banned
        where banned.spelling is null
    )
)

select
    letters,
    'anagrams' as kind,
    if(is_offensive, null, word) as fact
from unbanned_words
window by_class as (order by letters, word)
qualify letters in (lag(letters) over by_class, lead(letters) over by_class)
order by letters, word;

-- name: hash
-- One row: a hash of the inputs of the query above, for its cache key.
select sum(hash(word, is_offensive))::varchar as digest
from site_work.anagram_candidates
where word not in (
    select banned.word from normalise_work.banned
    where banned.spelling is null
);
