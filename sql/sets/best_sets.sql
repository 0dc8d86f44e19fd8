-- One row for each of a shape's most common letter sets or, if it has none, of the longest sets
-- that exist. `anagrams` lists each class's words, with the preferred word first.
create table sets_work.best_sets (
    shape_number integer not null,
    position integer not null,
    anagrams varchar[][] not null,
    unused_letters varchar not null,
    tier tier,
    is_offensive boolean not null -- True if some class has only offensive words.
);

-- name: insert
-- Insert `selected_sets` for `shape_number`. `alphabet` must be sorted.
insert into sets_work.best_sets
with members as (
    select
        position,
        unnest(class_ids) as class_id
    from selected_sets
),

classes as (
    select
        eligible_classes.class_id,
        eligible_classes.letters,
        eligible_classes.tier,
        eligible_classes.is_offensive,
        list(eligible_words.word order by eligible_words.preference) as anagrams
    from eligible_words
    inner join eligible_classes on eligible_words.letters = eligible_classes.letters
    where eligible_classes.class_id in (select members.class_id from members)
    group by
        eligible_classes.class_id,
        eligible_classes.letters,
        eligible_classes.tier,
        eligible_classes.is_offensive
)

select
    getvariable('shape_number') as shape_number,
    members.position,
    list_sort(list(classes.anagrams)) as anagrams,
    translate(getvariable('alphabet'), string_agg(classes.letters, ''), '') as unused_letters,
    max(classes.tier) as tier,
    bool_or(classes.is_offensive) as is_offensive
from members
inner join classes on members.class_id = classes.class_id
group by members.position
order by members.position;
