-- One row for each vocabulary size at which the winning openings change.
create table ghost_by_size (
    min_length integer not null,
    size integer not null,
    word varchar,
    openings varchar[] not null
);

comment on table ghost_by_size is
'One row for each number of commonest words at which the winning openings of Ghost change.';
comment on column ghost_by_size.min_length is 'The fewest letters in a word that counts.';
comment on column ghost_by_size.size is 'How many of the commonest words are known, of any length.';
comment on column ghost_by_size.word is 'The last word added. NULL for a step of many words.';
comment on column ghost_by_size.openings is 'The winning first letters from this size on, sorted.';

-- One row for each word whose addition flips the outcome of its first letter.
create table ghost_work.turning_words (min_length integer not null, word varchar not null);

-- name: insert_turning_words
insert into ghost_work.turning_words
select
    getvariable('min_length') as min_length,
    unnest(getvariable('words')::varchar[]) as word;

-- name: turning_sizes
select
    frequency_order.size,
    frequency_order.word[1] as letter
from frequency_order
inner join ghost_work.turning_words on frequency_order.word = turning_words.word
where turning_words.min_length = getvariable('min_length');

-- name: insert
-- Insert `sizes` and their `openings` (each a string of letters) under `min_length`.
insert into ghost_by_size
with changes as (
    select
        unnest(getvariable('sizes')::integer[]) as size,
        unnest(getvariable('openings')::varchar[]) as openings
)

select
    getvariable('min_length') as min_length,
    changes.size,
    frequency_order.word,
    list_filter(string_split(changes.openings, ''), lambda letter: letter != '') as openings
from changes
left join frequency_order on changes.size = frequency_order.size and frequency_order.is_untied
order by changes.size;
