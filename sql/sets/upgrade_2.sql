-- Migrate the single shape of a format 1 dataset to the work tables of format 2. Its public views
-- and their underlying tables are unchanged. Class ids start at 0 in format 1, and at 1 in format
-- 2.
create table sets_work.shapes as
with sets_settings as (
    select map(list(name), list(value)) as setting from settings
    where stage = 'sets'
)

select
    1 as shape_number,
    setting['words'] || 'x' || setting['length'] as shape,
    setting['words']::integer * setting['length']::integer as letters,
    setting['length']::integer as shortest,
    setting['length']::integer as longest,
    setting['letter_sets']::bigint as letter_sets,
    setting['word_sets']::hugeint as word_sets,
    setting['estimate']::hugeint as estimate,
    setting['obstacle'] as obstacle
from sets_settings;

create table sets_work.class_words as
select
    1 as shape_number,
    group_id + 1 as class_id,
    word,
    letters,
    tier,
    dense_rank() over (order by tier, rank) - 1 as rarity,
    row_number() over (partition by group_id order by tier, rank, word) = 1 as is_commonest
from sets_work.group_words;

create temp table old_best_sets as
select
    1 as shape_number,
    position,
    list_sort(spellings) as anagrams,
    unused_letters,
    tier,
    list_has_any(
        list_transform(spellings, lambda words: words[1]),
        (select coalesce(list(words.word) filter (words.is_offensive), []) from words)
    ) as is_offensive
from (
    select * from sets_work.best_sets
    union all
    select * from sets_work.shorter_sets
) as best_or_shorter;

drop view sets_work.best_sets;
create table sets_work.best_sets as select * from old_best_sets; -- noqa: AM04

create view sets_work.class_uses as
with members as (
    select
        greatest(*columns(*)) as rarest_id,
        unnest(list_value(*columns(*))) as group_id
    from sets_work.solutions
)

select
    1 as shape_number,
    members.group_id + 1 as class_id,
    letter_groups.tier,
    count(*) as letter_sets
from members
inner join sets_work.letter_groups on members.rarest_id = letter_groups.group_id
group by members.group_id, letter_groups.tier;

create view sets_work.letter_sets_1 as select * from main.letter_sets; -- noqa: AM04
create view sets_work.word_sets_1 as select * from main.word_sets; -- noqa: AM04
