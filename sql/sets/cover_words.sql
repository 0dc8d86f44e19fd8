-- One row for each cover that needs no search: the stored sets of the first shape, and the covers
-- of smaller vocabularies. A cover with an offensive word is included only if it ranks first.
-- `groups` has the sorted distinct letters of each word.
create or replace temp table known_covers as
with offensive as (
    select coalesce(list(word), []) as words from words
    where is_offensive
),

covers as (
    select list_transform(anagrams, lambda words: words[1]) as words
    from sets_work.best_sets
    where shape_number = 1 and length(anagrams) = getvariable('word_count')
    union all
    select best_covers.words from best_covers
    cross join offensive
    where best_covers.rank = 1 or not list_has_any(best_covers.words, offensive.words)
)

select distinct
    list_sort(list_transform(
        words, lambda word: array_to_string(list_sort(list_distinct(string_split(word, ''))), '')
    )) as groups -- noqa: RF04
from covers;

-- The input of eligible_classes.sql: one row for each word of `vocabulary` with `length` letters.
-- Words with the same distinct letters form a class. Offensive words rank after all others. Beyond
-- `max_rows`, the words with the fewest distinct letters are omitted, then the rarest.
-- If `has_stored_sets` and the vocabulary has a set, only the words of those sets are needed.
create or replace temp table eligible_words as
with set_words as (
    select unnest(flatten(anagrams)) as word from sets_work.best_sets
    where
        getvariable('has_stored_sets')
        and shape_number = 1
        and length(anagrams) = getvariable('word_count')
        and internal.in_vocabulary(tier, getvariable('vocabulary'))
),

spelled as (
    select
        word,
        tier,
        rank,
        is_offensive,
        preference,
        array_to_string(list_sort(list_distinct(string_split(word, ''))), '') as letters
    from words
    where
        length = getvariable('length')
        and internal.in_vocabulary(tier, getvariable('vocabulary'))
        and (word in (select set_words.word from set_words) or not exists (select 1 from set_words))
),

retained as (
    select * from spelled
    order by
        letters in (select unnest(known_covers.groups) from known_covers) desc,
        length(letters) desc, is_offensive asc, tier asc, rank asc, md5_number(word) asc
    limit getvariable('max_rows')
)

select
    word,
    tier,
    is_offensive,
    preference,
    (dense_rank() over (order by is_offensive, tier, rank) - 1)::integer as rarity,
    letters
from retained;

-- name: select_known
-- One row for each of `known_covers` whose classes are all in `eligible_classes`: its class ids.
with members as (
    select
        groups,
        unnest(groups) as letters
    from known_covers
)

select list(distinct classes.class_id) as class_ids
from members
inner join eligible_classes as classes on members.letters = classes.letters
group by members.groups
having count(*) = length(members.groups);
