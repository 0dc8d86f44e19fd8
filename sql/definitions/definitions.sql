-- One row per sense of a word: the senses of the candidates, minus those of banned words.
create view definitions as
select
    senses.word,
    senses.sense,
    senses.base,
    senses.part_of_speech,
    senses.definition,
    senses.source,
    senses.spelling,
    senses.base_spelling
from definitions_work.senses
anti join normalise_work.banned
    on senses.word = banned.word and (banned.spelling is null or senses.spelling = banned.spelling);

comment on view definitions is
'One row for each meaning of a word: up to three for each spelling.';
comment on column definitions.word is 'The word, as in the table words.';
comment on column definitions.sense is 'Its place among the word''s meanings, from 1.';
comment on column definitions.base is 'The word that is defined: itself, or what it is a form of.';
comment on column definitions.part_of_speech is
'Such as noun or verb. NULL if the source has none.';
comment on column definitions.definition is 'The meaning of the base.';
comment on column definitions.source is 'The file that it comes from, or wordnet.';
comment on column definitions.spelling is 'The spelling that has this meaning. NULL if not known.';
comment on column definitions.base_spelling is 'The spelling of the base. NULL if not known.';

-- name: before_bans
-- The senses of every candidate, before bans.
create table definitions_work.senses (
    word varchar not null,
    sense integer not null,
    base varchar not null,
    part_of_speech varchar,
    definition varchar not null,
    source varchar not null,
    spelling varchar,
    base_spelling varchar
);

-- On this connection, `words` refers to the candidates.
create temp view words as select * from normalise_work.candidates; -- noqa: AM04

-- name: fill
-- Insert the words from `first` to `last`. `names` lists the source names by source number.
insert into definitions_work.senses
select
    selected_senses.word,
    selected_senses.sense,
    source_rows.word as base,
    source_rows.part_of_speech,
    source_rows.definition,
    list_extract(getvariable('names')::varchar[], selected_senses.source_number) as source,
    selected_senses.spelling,
    case when selected_senses.spelling is not null then source_rows.headword end as base_spelling
from selected_senses
inner join source_rows
    on
        selected_senses.source_number = source_rows.source_number
        and selected_senses.row_id = source_rows.row_id
where selected_senses.word between getvariable('first') and getvariable('last')
order by selected_senses.word, selected_senses.sense;

-- name: stats
-- One row: the number of words with a definition, and the percentage in each tier.
with coverage as (
    select
        words.tier,
        count(senses.word) as defined,
        (100 * count(senses.word) // count(*))::integer as percent
    from words
    left join definitions_work.senses on words.word = senses.word and senses.sense = 1
    group by words.tier
)

select
    sum(defined) as defined_words,
    any_value(percent) filter (tier = 'common') as common_percent,
    any_value(percent) filter (tier = 'familiar') as familiar_percent,
    any_value(percent) filter (tier = 'rare') as rare_percent
from coverage;

-- name: of_words
-- The definitions of `words`.
select * from definitions -- noqa: AM04
where word in (select unnest(getvariable('words')::varchar[]))
order by word, sense;
