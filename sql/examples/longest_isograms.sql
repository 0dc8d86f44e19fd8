-- The longest words that repeat no letter.
select
    word,
    length,
    tier
from words
where not is_offensive and list_unique(split_letters(word)) = length
order by length desc, word asc
limit 20;
