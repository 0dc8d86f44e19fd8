-- Sets: the most letters that each vocabulary can cover.
-- Letters may repeat. If is_optimal is true, one more letter is impossible.
with offensive as (
    select coalesce(list(word), []) as words from words
    where is_offensive
)

select
    covers.vocabulary,
    covers.letter_count,
    covers.is_optimal,
    covers.words,
    covers.unused_letters
from best_covers as covers
cross join offensive
where covers.rank <= 3 and not list_has_any(covers.words, offensive.words)
order by list_position(['common', 'familiar', 'all'], covers.vocabulary), covers.rank
limit 9;
