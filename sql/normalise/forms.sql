-- One row per word of `words_table` and base form. A base form has a row with itself, in which
-- `spellings` lists, space-separated, the spellings that are base forms, if they are known.
-- sqlfluff:templater:jinja:context:forms_table:forms
-- sqlfluff:templater:jinja:context:is_temporary:True
-- sqlfluff:templater:jinja:context:words_table:candidates
create {{ "temp" if is_temporary }} table {{ forms_table }} (
    word varchar not null,
    base varchar not null,
    source varchar,
    spellings varchar
);

create temp table lemmas (word varchar, base varchar, base_spelling varchar);

-- name: sources
-- The whole list, the lemmatiser's dictionary at `path` (empty if there is none), and the suffix
-- rules. Each parameter is a JSON array.
-- sqlfluff:templater:jinja:context:list_table:candidates
-- sqlfluff:templater:jinja:context:path:'lemmas.parquet'
-- sqlfluff:templater:jinja:context:is_encoded:True
-- Lemmas and suffixes are ordinary text, so a list that `is_encoded` is decoded, once.
{% set relation_type = "table" if is_encoded else "view" %}
{% set decode = "decode_letters" if is_encoded else "" %}
create temp {{ relation_type }} list_words as
select
    {{ decode }}(word) as word,
    spellings
from {{ list_table }};

create temp {{ relation_type }} list_stems as
select
    {{ decode }}(word) as word,
    {{ decode }}(base) as base,
    spelling
from normalise_work.stems;

create temp {{ relation_type }} list_sizes as
select
    {{ decode }}(word) as word,
    size,
    frequency
from normalise_work.sizes;

-- WordNet's rows have no spellings, and match any.
create temp view lemma_dictionary as
select
    null::varchar as word,
    null::varchar as spelling,
    null::varchar as base,
    null::varchar as base_spelling
where false
{% if path %}
    union all by name
    select * from read_parquet({{ path }}) -- noqa: AM04,CV06
{% endif %};

create temp table suffix_rules as
select
    unnest(from_json(getvariable('suffixes'), '["varchar"]')) as suffix,
    unnest(from_json(getvariable('replacements'), '["varchar"]')) as replacement,
    unnest(from_json(getvariable('witnesses'), '["varchar"]')) as witness;

-- name: list_style
-- One row: whether more than 1% of the words have accents, which loan words alone would not
-- explain, and whether the list distinguishes words by case, as more than 0.1% have both cases.
select
    avg(coalesce(lower(spellings[1]) != word, false)::integer) > 0.01 as has_accents,
    avg(coalesce(lower(spellings[1]) = lower(spellings[2]), false)::integer) > 0.001
        as has_case_pairs
from list_words;

-- name: look_up
-- Insert the lemmas of the words from `first` to `last`. A spelling matches the dictionary's entry
-- for it. If the list `omits_accents`, accented entries match too.
insert into lemmas
with matches as (
    select
        entries.word,
        entries.spelling,
        entries.base,
        entries.base_spelling,
        coalesce(listed.spellings, [listed.word]) as list_spellings
    from lemma_dictionary as entries
    inner join {{ words_table }} as listed on entries.word = listed.word
    where
        entries.word between getvariable('first') and getvariable('last')
        and listed.word between getvariable('first') and getvariable('last')
)

select
    word,
    base,
    base_spelling
from matches
where
    spelling is null
    or list_contains(list_spellings, spelling)
    or (getvariable('omits_accents') and lower(spelling) != word);

-- name: look_up_capitalised
-- A spelling with no entry of its own matches the capitalised entry. If the list
-- `omits_noun_capitals`, it matches both (tisch is a noun and a verb form).
insert into lemmas
with capitalised as (
    select * from lemma_dictionary -- noqa: AM04
    where
        word between getvariable('first') and getvariable('last')
        and spelling != lower(spelling) and spelling[2:] = lower(spelling[2:])
)

select
    capitalised.word,
    capitalised.base,
    capitalised.base_spelling
from capitalised
inner join {{ words_table }} as listed on capitalised.word = listed.word
anti join lemmas
    on
        capitalised.word = lemmas.word
        and (
            not getvariable('omits_noun_capitals')
            -- Any inflected adjective can be capitalised as a noun (das Blaue).
            or regexp_replace(lemmas.word, 'e[mnrs]?$', '') = nullif(lemmas.base, lemmas.word)
        )
where list_contains(coalesce(listed.spellings, [listed.word]), lower(capitalised.spelling));

-- name: fill
-- Insert the words from `first` to `last`. The lemmatiser takes precedence for the words that it
-- knows, because Hunspell lists irregular forms as headwords. Stems add further base forms to those
-- words. Suffix rules, and then stems, supply the base forms of the rest.
create or replace temp table batch_words as
select word from {{ words_table }}
where word between getvariable('first') and getvariable('last');

create or replace temp table batch_stems as
select stems.* from list_stems as stems -- noqa: AM04
semi join batch_words on stems.word = batch_words.word
where stems.word between getvariable('first') and getvariable('last');

create or replace temp table form_rows as
select
    word,
    base,
    if(getvariable('is_english'), 'wordnet', 'simplemma') as source,
    base_spelling as spelling
from lemmas
where word between getvariable('first') and getvariable('last');

-- simplemma has one lemma per spelling, so an inflected form that has forms of its own must be made
-- a base form too.
insert into form_rows
select distinct
    lemmas.base as word,
    lemmas.base,
    'simplemma' as source,
    lemmas.base_spelling
from lemmas
semi join batch_words on lemmas.base = batch_words.word
where
    not getvariable('is_english') and lemmas.word != lemmas.base
    and lemmas.base between getvariable('first') and getvariable('last');

-- An unknown word is treated as a regular inflection of another word of the list, unless that word
-- is much rarer: vibexes is a form of vibex, but during is not a form of dure.
create or replace temp table possible_bases as
with unknown_words as (
    select batch_words.word from batch_words
    anti join form_rows on batch_words.word = form_rows.word
    anti join batch_stems
        on
            batch_words.word = batch_stems.word and batch_stems.word != batch_stems.base
            and not getvariable('is_english')
    where not ends_with(batch_words.word, 'ss')
),

suffix_lengths as (
    select distinct length(suffix) as suffix_length from suffix_rules
),

stripped as (
    select
        unknown_words.word,
        suffix_rules.replacement,
        left(unknown_words.word, -suffix_lengths.suffix_length) as stem,
        stem || suffix_rules.witness as witness,
        suffix_rules.replacement = '' and suffix_rules.suffix != 's' and stem[-1] = stem[-2]
            as is_doubled
    from unknown_words
    cross join suffix_lengths
    inner join suffix_rules
        on right(unknown_words.word, suffix_lengths.suffix_length) = suffix_rules.suffix
    where length(suffix_rules.suffix) = suffix_lengths.suffix_length
)

select
    word,
    witness,
    unnest(if(is_doubled, [stem, left(stem, -1)], [stem || replacement])) as base
from stripped;

create or replace temp table listed_words as
select word from list_words
where word in (select unnest([possible_bases.base, possible_bases.witness]) from possible_bases);

create or replace temp table listed_sizes as
select * from list_sizes -- noqa: AM04
where word in (select unnest([possible_bases.word, possible_bases.base]) from possible_bases);

-- Separate statements: each join reserves memory, and two can exceed the minimum limit.
delete from possible_bases
where base not in (select listed_words.word from listed_words);

delete from possible_bases
where witness is not null and witness not in (select listed_words.word from listed_words);

insert into form_rows by name
select
    possible_bases.word,
    possible_bases.base,
    if(getvariable('is_english'), 'wordnet', 'suffix') as source
from possible_bases
left join listed_sizes as word_sizes on possible_bases.word = word_sizes.word
left join listed_sizes as base_sizes on possible_bases.base = base_sizes.word
where
    length(possible_bases.base) > 2
    and coalesce(base_sizes.size, 99) <= coalesce(word_sizes.size, 99) + 20
    and coalesce(base_sizes.frequency, 0) * 100 >= coalesce(word_sizes.frequency, 0) - 10000;

insert into form_rows by name
with lemmatised as (
    select
        word,
        bool_or(word = base and source = 'wordnet') as is_wordnet_base
    from form_rows
    group by word
)

select
    batch_stems.*, -- noqa: AM04
    'hunspell' as source
from batch_stems
left join lemmatised on batch_stems.word = lemmatised.word
where
    lemmatised.word is null
    or (batch_stems.word != batch_stems.base and not lemmatised.is_wordnet_base);

insert into form_rows by name
select
    batch_words.word,
    batch_words.word as base
from batch_words
anti join form_rows on batch_words.word = form_rows.word;

insert into {{ forms_table }}
select
    word,
    base,
    max(source) as source,
    string_agg(if(word = base, spelling, null), ' ') as spellings
from form_rows
group by word, base
order by word, base;

-- name: encode
create or replace table definitions_work.forms as
select
    encode_letters(word) as word,
    encode_letters(base) as base,
    source,
    spellings
from definitions_work.forms
order by all;

-- name: drop_temp_tables
drop table if exists batch_words;
drop table if exists batch_stems;
drop table if exists form_rows;
drop table if exists possible_bases;
drop table if exists listed_words;
drop table if exists listed_sizes;
drop table lemmas;
