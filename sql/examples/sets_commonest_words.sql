-- Sets: those made of the commonest words.
-- shape_sets has every set, and there can be millions. The best thousand are kept ready.
select
    list_transform(anagrams, lambda words: decode_letters(words[1])) as words,
    decode_letters(unused_letters) as unused_letters
from sets_work.best_sets
where shape_number = 1 and not is_offensive
order by position
limit 20;
