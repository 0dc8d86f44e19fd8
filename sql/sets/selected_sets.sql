-- One row for each of the `limit` most common letter sets in `table`: by rarest word, then by next
-- rarest, and so on. Only sets whose class ids are at most `max_class_id` are read, to keep the
-- sort small.
create or replace temp table selected_sets as
with prefix_sets as (
    select * from {{ table }}
    where columns(*) <= getvariable('max_class_id')
),

-- Class ids increase with rarity, so this sorted list is indexed by id. It needs far less memory
-- than one join for each word.
classes as (
    select list_sort(list(rarity)) as rarity from eligible_classes
),

most_common as (
    select
        list_reverse_sort(list_value(*columns('^class_'))) as class_ids,
        list_transform(class_ids, lambda id: coalesce(rarity[id], 0)) as rarities -- noqa: RF02
    from prefix_sets
    cross join classes
    order by rarities, class_ids
    limit {{ limit }}
)

select
    row_number() over (order by rarities, class_ids) as position,
    list_filter(class_ids, lambda id: id > 0) as class_ids
from most_common;

-- name: create_from_list
-- Create the same table from `sets`, the lists of class ids that random walks found.
create or replace temp table selected_sets as
select
    generate_subscripts(getvariable('sets'), 1) as position,
    unnest(getvariable('sets')) as class_ids;

-- name: trim
-- Keep the longest prefix that expands to at most `max_word_sets` word sets, and at least one row.
-- Return the numbers of letter sets and word sets that remain.
create or replace temp table selected_sets as
with members as (
    select
        *,
        unnest(class_ids) as class_id
    from selected_sets
),

set_sizes as (
    select
        members.position,
        members.class_ids,
        product(classes.anagram_count) as word_sets
    from members
    inner join eligible_classes as classes on members.class_id = classes.class_id
    group by members.position, members.class_ids
)

select * from set_sizes
qualify position = 1 or sum(word_sets) over (order by position) <= getvariable('max_word_sets');

select
    count(*) as letter_sets,
    sum(word_sets)::hugeint as word_sets
from selected_sets;

-- name: select_spellings
-- One row for each set, in order: the display spellings of the words of each of its classes.
with members as (
    select
        position,
        unnest(class_ids) as class_id
    from selected_sets
),

classes as (
    select
        eligible_classes.class_id,
        list(words.spellings[1] order by words.preference) as anagrams
    from eligible_classes
    inner join eligible_words on eligible_classes.letters = eligible_words.letters
    inner join words on eligible_words.word = words.word
    where eligible_classes.class_id in (select members.class_id from members)
    group by eligible_classes.class_id
)

select list_sort(list(classes.anagrams)) as spellings
from members
inner join classes on members.class_id = classes.class_id
group by members.position
order by members.position;
