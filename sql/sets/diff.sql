-- Queries for `wordlore diff`. A part named after a diff category fills `items` from the default
-- database.
-- sqlfluff:templater:jinja:context:partitions:[{'number': 1}]

-- name: partitions
-- One row for each shape. `listed_letters` is the letter count of the sets that the site lists: for
-- a shape with no set, that of the longest sets that exist.
with listed_sizes as (
    select
        shape_number,
        max(list_sum(list_transform(anagrams, lambda words: length(words[1])))) as listed_letters
    from sets_work.best_sets
    group by shape_number
)

select
    shapes.shape as name,
    shapes.shape_number as number,
    shapes.word_sets as size,
    shapes.letter_sets,
    shapes.word_sets,
    shapes.estimate,
    coalesce(listed_sizes.listed_letters, 0) as listed_letters,
    if(shapes.estimate is null, null, 'holds only a sample. Rebuild it with a higher --max-sets.')
        as skip_reason
from sets_work.shapes
left join listed_sizes on shapes.shape_number = listed_sizes.shape_number
order by shapes.shape_number;

-- name: letter_set
-- The sets of the shapes that both datasets store in full. No public view has the letter sets of
-- every shape.
create or replace temp table items (item varchar);

{% for shape in partitions %}
    insert into items
    select array_to_string(groups, ' ') as item from sets_work.letter_sets_{{ shape.number }};
{% endfor %}

create or replace temp table items as
select distinct item from items;

-- name: word_set
create or replace temp table items (item varchar);

{% for shape in partitions %}
    insert into items
    select array_to_string(words, ' ') as item from sets_work.word_sets_{{ shape.number }};
{% endfor %}

create or replace temp table items as
select distinct item from items;

-- name: insert_shape_counts
-- Count the changed sets that match the shape `name`: `letter_count` letters in words of
-- `min_length` to `max_length`.
insert into changes
with word_lengths as (
    select
        subject as set_kind,
        change,
        list_transform(string_split(item, ' '), lambda word: length(word)) as lengths
    from changes
    where subject in ('letter_set', 'word_set')
)

select
    'shape_' || set_kind as subject,
    change,
    getvariable('name') || ': ' || count(*) as item
from word_lengths
where
    list_sum(lengths) = getvariable('letter_count')
    and list_min(lengths) >= getvariable('min_length')
    and list_max(lengths) <= getvariable('max_length')
group by set_kind, change;

-- name: create_edited_words
-- One row for each word that is eligible for a shape in only one dataset; return the row count.
-- `new_number` and `old_number` are the shape's numbers in the current and previous datasets.
create or replace temp table edited_words as
with eligible as (
    select
        word,
        true as is_new
    from wordlore.sets_work.class_words
    where shape_number = getvariable('new_number')
    union all
    select
        word,
        false as is_new
    from previous.sets_work.class_words
    where shape_number = getvariable('old_number')
)

select
    word,
    if(bool_or(is_new), 'gained', 'lost') as change
from eligible
group by word
having count(*) = 1;

select count(*) as word_count from edited_words;

-- name: select_edited_words
select
    word,
    change
from edited_words;

-- name: select_words
select word from wordlore.sets_work.class_words
where shape_number = getvariable('shape_number')
order by word
limit getvariable('max_rows');

-- name: insert_edited_words
-- Insert the edited words under `scope`, except for `unused_words`, which are in no set.
insert into changes
select
    'shape_word' as subject,
    change,
    getvariable('scope') || ': ' || word as item
from edited_words
where not list_contains(getvariable('unused_words')::varchar[], word);
