-- One row for each of the first `max_rows` sets of `shape_number`. An offensive word is omitted if
-- it has an inoffensive anagram, and sets that need an offensive word come last.
with offensive as (
    select coalesce(list(encode_letters(word)), []) as words from words
    where is_offensive
)

select
    list_transform(
        best.anagrams,
        lambda class: list_transform(
            list_filter(class, lambda w: w = class[1] or encode_letters(w) not in offensive.words), -- noqa
            lambda w: decode_letters(w) -- noqa: RF02
        )
    ) as anagrams,
    decode_letters(best.unused_letters) as unused_letters,
    best.tier
from sets_work.best_sets as best
cross join offensive
where best.shape_number = getvariable('shape_number')
order by best.is_offensive, best.position
limit getvariable('max_rows');
