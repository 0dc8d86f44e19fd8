-- One row per word of the list and headword (`base`) whose senses it may use.
create temp table links (
    word varchar not null,
    headword varchar,
    base varchar,
    part_of_speech varchar,
    source_number integer,
    precedence integer not null,
    row_id bigint,
    is_offensive boolean not null,
    step integer not null default 0
);

-- name: add
-- Insert the links of the words from `first` to `last`.
create temp table batch_words as
select
    word,
    spellings,
    is_offensive
from words
where word between getvariable('first') and getvariable('last');

insert into links by name
select distinct
    senses.word,
    senses.headword,
    senses.headword as base,
    senses.source_number,
    0 as precedence,
    batch_words.is_offensive
from senses
inner join batch_words on senses.word = batch_words.word;

insert into links by name
select
    source_rows.word,
    source_rows.headword,
    source_rows.base,
    source_rows.part_of_speech,
    source_rows.source_number,
    source_rows.precedence,
    source_rows.row_id,
    batch_words.is_offensive
from source_rows
inner join batch_words on source_rows.word = batch_words.word
where source_rows.base is not null and (batch_words.is_offensive or not source_rows.is_restricted);

-- Links from `definitions_work.forms` have a low precedence: they apply only to words that no
-- source has an entry for.
insert into links by name
with inflections as (
    select
        forms.word,
        forms.base,
        batch_words.is_offensive,
        unnest(batch_words.spellings) as headword
    from definitions_work.forms
    inner join batch_words on forms.word = batch_words.word
    where forms.word != forms.base
)

select
    inflections.word,
    inflections.headword,
    unnest(coalesce(bases.spellings, [decode_letters(inflections.base)])) as base,
    32767 as precedence,
    (1::bigint << 62) as row_id,
    inflections.is_offensive
from inflections
left join words as bases on inflections.base = bases.word;

drop table batch_words;

-- name: follow
-- Extend the links of `step` whose base has no senses: link to that base's own base form, or else
-- to the same headword in another letter case.
create temp table unresolved as
select * from links -- noqa: AM04
where
    step = getvariable('step') and precedence > 0
    and not exists (
        select 1 from senses
        where
            senses.headword = links.base
            and coalesce(links.part_of_speech = senses.part_of_speech, true)
    );

insert into links
select distinct
    unresolved.word,
    unresolved.headword,
    case
        when unresolved.base = source_rows.headword then source_rows.base
        else source_rows.headword
    end as base,
    coalesce(unresolved.part_of_speech, source_rows.part_of_speech) as part_of_speech,
    unresolved.source_number,
    unresolved.precedence,
    unresolved.row_id,
    unresolved.is_offensive,
    unresolved.step + 1 as step
from source_rows
inner join unresolved on lower(source_rows.headword) = lower(unresolved.base)
where
    coalesce(unresolved.part_of_speech = source_rows.part_of_speech, true)
    and (unresolved.is_offensive or not source_rows.is_restricted)
qualify
    unresolved.base = source_rows.headword
    or not bool_or(unresolved.base = source_rows.headword) over (
        partition by unresolved.word, unresolved.base
    );

drop table unresolved;

-- name: count
select count(*) as links from links;
