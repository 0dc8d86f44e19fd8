-- One row for each word from which the browser searches for the sets of `shape_number`: its
-- spelling, tier code, class and class rarity. If `is_complete`, only words in stored sets are
-- included. Classes are ordered most common first; those with only offensive words rank last.
with search_words as (
    select
        class_words.class_id,
        coded_words.spellings[1] as spelling,
        coded_words.tier_code,
        coded_words.preference,
        if(
            bool_and(coded_words.is_offensive) over by_class,
            2 ** 31,
            min(class_words.rarity) over by_class
        ) as rarity
    from sets_work.class_words
    inner join coded_words on class_words.word = coded_words.word
    where
        class_words.shape_number = getvariable('shape_number')
        and (not getvariable('is_complete') or class_words.class_id in (
            select set_uses.class_id from site_work.set_uses
            where set_uses.shape_number = getvariable('shape_number')
        ))
    window by_class as (partition by class_words.class_id)
)

select
    spelling,
    tier_code,
    class_id,
    rarity
from search_words
order by rarity, class_id, preference;
