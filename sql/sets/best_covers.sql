create table best_covers (
    shape varchar not null,
    vocabulary varchar not null,
    rank integer not null,
    letter_count integer not null,
    words varchar[] not null,
    unused_letters varchar not null,
    is_optimal boolean not null
);

comment on table best_covers is
'Up to 100 examples per vocabulary of the most distinct letters that the first shape can cover.';
comment on column best_covers.shape is 'The first shape: 5x5 is five words of five letters.';
comment on column best_covers.vocabulary is 'The vocabulary of the words: common, familiar or all.';
comment on column best_covers.rank is
'From 1 in each vocabulary: most common words first, and covers with an offensive word last.';
comment on column best_covers.letter_count is 'The number of distinct letters in the words.';
comment on column best_covers.words is 'The words, sorted. A letter may occur more than once.';
comment on column best_covers.unused_letters is 'The letters that none of the words contains.';
comment on column best_covers.is_optimal is 'Whether one more letter is proved to be impossible.';

-- name: insert
-- Insert the `max_rows` most common of `covers`, which are lists of ids of `eligible_classes`.
-- Each class contributes its preferred word, and more only if there are fewer than `word_count`
-- classes. `alphabet` must be sorted.
insert into best_covers
with covers as (
    select list_reverse_sort(unnest(getvariable('covers')::integer[][])) as class_ids
),

members as (
    select
        class_ids,
        unnest(class_ids) as class_id
    from covers
),

choices as (
    select
        members.class_ids,
        words.word,
        words.rarity,
        row_number() over (
            partition by members.class_ids, members.class_id order by words.rarity, words.preference
        ) as choice_number
    from eligible_words as words
    inner join eligible_classes as classes on words.letters = classes.letters
    inner join members on classes.class_id = members.class_id
),

chosen as (
    select * from choices
    qualify
        row_number() over (partition by class_ids order by choice_number, rarity, word)
        <= getvariable('word_count')
)

select
    getvariable('shape') as shape,
    getvariable('vocabulary') as vocabulary,
    row_number() over (order by list_reverse_sort(list(rarity)), class_ids) as rank,
    getvariable('letter_count') as letter_count,
    list_sort(list(word)) as words,
    translate(getvariable('alphabet'), string_agg(word, ''), '') as unused_letters,
    getvariable('is_optimal') as is_optimal
from chosen
group by class_ids
order by rank
limit getvariable('max_rows');

-- name: exists
-- One row: whether the table exists. A dataset of a release before 0.5 lacks it.
select count(*) > 0 as is_present from duckdb_tables()
where database_name = current_database() and table_name = 'best_covers';

-- name: select_headlines
-- One row for each vocabulary, smallest first, with its first cover. `example` is empty if that
-- cover, and therefore every cover, has an offensive word.
with offensive as (
    select coalesce(list(word), []) as words from words
    where is_offensive
)

select
    covers.vocabulary,
    covers.letter_count,
    covers.is_optimal,
    if(list_has_any(covers.words, offensive.words), [], covers.words) as example
from best_covers as covers
cross join offensive
where covers.rank = 1
order by list_position(['common', 'familiar', 'all'], covers.vocabulary);
