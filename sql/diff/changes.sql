-- One row for each change between two datasets. `subject` is the name of a diff category.
-- sqlfluff:templater:jinja:context:limit:10
create or replace temp table changes (subject varchar, change varchar, item varchar);

-- name: insert_gained_and_lost
-- Insert each item that only one of the datasets has.
insert into changes
select
    getvariable('subject') as subject,
    if(previous_items.item is null, 'gained', 'lost') as change,
    coalesce(wordlore_items.item, previous_items.item) as item
from wordlore_items
full join previous_items on wordlore_items.item = previous_items.item
where previous_items.item is null or wordlore_items.item is null;

-- name: insert_transitions
-- Insert each item of hash `bucket` whose state differs between the datasets. `transitions` has the
-- labels for a lower, a higher and an equal level. A hash is unsigned: with a signed divisor, the
-- modulo would use 128 bits and take five times as long.
insert into changes
select
    getvariable('subject') as subject,
    list_extract(
        getvariable('transitions')::varchar[],
        case
            when wordlore_items.level < previous_items.level then 1
            when wordlore_items.level > previous_items.level then 2
            else -1
        end
    ) as change,
    wordlore_items.item
from wordlore_items
inner join previous_items on wordlore_items.item = previous_items.item
where
    wordlore_items.state != previous_items.state
    and hash(wordlore_items.item) % getvariable('bucket_count')::ubigint
    = getvariable('bucket')::ubigint
    and hash(previous_items.item) % getvariable('bucket_count')::ubigint
    = getvariable('bucket')::ubigint;

-- name: item_count
select count(*) as item_count
from wordlore_items;

-- name: add
insert into changes values (getvariable('subject'), getvariable('change'), getvariable('item'));

-- name: decode
update changes set item = array_to_string(
    list_transform(string_split(item, ' '), lambda token: decode_letters(token)), ' '
);

-- name: categories
select distinct subject from changes;

-- name: counts
-- The number of changes in the category `subject`, by scope and kind. If `item_type` is 'counts',
-- each item holds a number of changes.
select
    if(contains(item, ': '), split_part(item, ': ', 1), '') as scope,
    change,
    sum(if(getvariable('item_type') = 'counts', split_part(item, ': ', 2)::hugeint, 1)) as total
from changes
where subject = getvariable('subject')
group by scope, change;

-- name: first_items
-- The first `limit` items of one `subject` and `change`, each as a list of words, without those
-- that have an offensive word. Only items that start with `scope_prefix` match, and the prefix is
-- removed. Depending on `item_type`, fragments are sorted by length, and an anagram class is
-- replaced by its most frequent word.
with all_words as (
    select
        word,
        length,
        is_offensive,
        preference,
        getvariable('change') = 'lost' as is_other_dataset
    from wordlore.words
    union all
    select
        word,
        length,
        is_offensive,
        preference,
        getvariable('change') != 'lost' as is_other_dataset
    from previous.words
),

matching_items as (
    select
        substr(item, length(getvariable('scope_prefix')) + 1) as item,
        if(getvariable('item_type') = 'fragments', length(item), 0) as fragment_length
    from changes
    where
        subject = getvariable('subject')
        and change = getvariable('change')
        and starts_with(item, getvariable('scope_prefix'))
    order by fragment_length, item
    limit {{ limit + 1000 }}
),

tokens as (
    select
        item,
        fragment_length,
        unnest(string_split(item, ' ')) as token
    from matching_items
),

class_words as (
    select
        array_to_string(list_sort(string_split(word, '')), '') as letters,
        arg_min(word, preference) as word
    from all_words
    where
        getvariable('item_type') = 'classes'
        and not is_other_dataset
        and length in (select length(tokens.token) from tokens)
        and letters in (select tokens.token from tokens)
    group by letters
),

displayed_words as (
    select
        tokens.item,
        tokens.fragment_length,
        coalesce(class_words.word, tokens.token) as word
    from tokens
    left join class_words on tokens.token = class_words.letters
)

select list(displayed_words.word order by displayed_words.word) as words
from displayed_words
group by displayed_words.fragment_length, displayed_words.item
having
    not bool_or(displayed_words.word in (
        select all_words.word from all_words
        where all_words.is_offensive
    ))
order by displayed_words.fragment_length, words
limit {{ limit }};
