-- Ghost: the longest words that a round can end on.
-- Most long words are unreachable, because one of their prefixes is a word.
select
    words.word,
    words.length
from ghost
inner join words on ghost.prefix = words.word
where ghost.is_word and ghost.is_reachable and not words.is_offensive
order by words.length desc, words.word asc
limit 20;
