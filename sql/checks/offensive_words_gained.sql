-- The edit added words that are marked offensive.
select words.word
from words
anti join previous.words as old on words.word = old.word
where words.is_offensive
order by words.word;
