-- The longest words that spell another word backwards.
select
    forwards.word,
    backwards.word as reversed
from words as forwards
inner join words as backwards
    on list_reverse(split_letters(forwards.word)) = split_letters(backwards.word)
where forwards.word < backwards.word and not forwards.is_offensive and not backwards.is_offensive
order by forwards.length desc, forwards.word asc
limit 20;
