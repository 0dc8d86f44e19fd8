-- One row per rejected or banned word, normalised so that user input can be looked up, with the
-- most informative rejection reason.
create or replace table normalise_work.non_words as
with rejected_entries as (
    select
        word,
        reason
    from normalise_work.rejects
    where not is_word and reason not in ('heading', 'not matched', 'blank', 'garbled')
    union all
    select
        word,
        'excluded' as reason
    from normalise_work.banned
    where spelling is null
)

select
    word,
    arg_min(reason, (reason != 'excluded', reason = 'not a whole word', reason)) as reason
from rejected_entries
group by word
order by word;

-- name: reason
-- The rejection reason of `word`, if it was an entry.
select reason
from normalise_work.non_words
where word = getvariable('word');
