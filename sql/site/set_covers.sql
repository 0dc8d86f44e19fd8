-- One row for each of the first best covers of `vocabulary`. Covers with an offensive word are
-- omitted, unless there is no other.
with offensive as (
    select coalesce(list(word), []) as words from words
    where is_offensive
),

covers as (
    select
        best_covers.*,
        list_has_any(best_covers.words, offensive.words) as is_offensive
    from best_covers
    cross join offensive
    where best_covers.vocabulary = getvariable('vocabulary')
)

select
    words,
    unused_letters
from covers
qualify is_offensive = bool_and(is_offensive) over ()
order by rank
limit 10;
