-- Migrate format version 1 to 2: add the missing columns of `words`, and the table `non_words`.
alter table words add column preference integer;

update words set preference = ranked.position_in_order
from (
    select
        word,
        row_number() over (order by is_offensive, tier, rank, word) as position_in_order
    from words
) as ranked
where words.word = ranked.word;

comment on column words.preference is
'Its place among words to show, from 1: inoffensive ones first, then by tier, rank and word.';

-- Version 1 did not store spellings. The next build fills them in.
alter table words add column spellings varchar[];
update words set spellings = [word];
comment on column words.spellings is 'The ways that the lists write it, commonest first.';

create table normalise_work.non_words as
with fold_map as (
    select map(list(symbol), list(letters)) as folds from normalise_work.folds
),

folded as (
    select
        rejects.reason,
        case
            when strlen(rejects.text) = length(rejects.text) then lower(rejects.text)
            else array_to_string(list_transform(
                string_split(nfc_normalize(rejects.text), ''),
                lambda symbol: coalesce(map_extract_value(fold_map.folds, symbol), symbol) -- noqa: RF02,LT05
            ), '')
        end as word
    from rejects
    cross join fold_map
    where rejects.reason not in ('duplicate', 'heading', 'blank', 'garbled')
)

select
    word,
    arg_min(reason, (reason != 'excluded', reason = 'not a whole word', reason)) as reason
from folded
where word not in (select words.word from words)
group by word
order by word;
