-- One row for each word that differs from `previous`. `edit` completes the sentence "<word> is".
-- Run changes.sql first: only the words in `changes` are examined.
create or replace temp table edits as
with old_bans as (
    select word from previous.normalise_work.non_words
    where reason = 'excluded'
),

new_bans as (
    select word from normalise_work.non_words
    where reason = 'excluded'
),

changed_words as (
    select item from changes
    where subject in ('word', 'word_tier', 'word_mark')
),

old_words as (
    select * from previous.words -- noqa: AM04
    where word in (select changed_words.item from changed_words)
),

new_words as (
    select * from words -- noqa: AM04
    where word in (select changed_words.item from changed_words)
)

select
    coalesce(words.word, old.word) as word,
    coalesce(words.spellings[1], old.spellings[1]) as spelling,
    coalesce(words.is_offensive, old.is_offensive) as is_offensive,
    words.word is null or old.word is null as is_gained_or_lost,
    case
        when words.word is null and old.word in (select new_bans.word from new_bans) then 'banned'
        when words.word is null then 'no longer in the list'
        when old.word is not null and words.is_offensive != old.is_offensive
            then if(words.is_offensive, 'now marked offensive', 'no longer marked offensive')
        when old.word is not null then 'now ' || coalesce(words.tier::varchar, 'without a tier')
        when words.word in (select old_bans.word from old_bans) then 'no longer banned'
        else 'new'
    end as edit
from new_words as words
full join old_words as old on words.word = old.word;

-- name: by_word
select
    spelling,
    is_offensive,
    edit
from edits
where word in (select unnest(getvariable('words')::varchar[]))
order by word;

-- name: single_gained_or_lost
-- The word that was gained or lost, if there is exactly one.
select min(word) as word from edits
where is_gained_or_lost
having count(*) = 1;

-- name: new_bans
select
    word,
    spelling
from edits
where edit = 'banned' and not is_offensive
order by word
limit 1000;
