-- One row per base form or word labelled fair, before bans, with the spelling in which it is a base
-- form and, if it is not fair, the `reason`.
create table fair_work.judged (
    word varchar not null,
    length integer not null,
    tier tier,
    rank integer,
    spelling varchar not null,
    reason varchar
);

-- Evidence about one batch. It stays empty for a language to which it does not apply.
create temp table nouns (word varchar);
create temp table participles (word varchar);

-- name: has_inflections
-- One row: whether this is a general list with inflections, so that a word's lack of them is
-- evidence. A small or specialised list omits forms by chance.
select count(*) filter (word != base) > 10000 as has_inflections from fair_work.all_forms;

-- name: start_batch
-- This part and the following ones process the words from `first` to `last`.
create or replace temp table batch_forms as
select * from fair_work.all_forms -- noqa: AM04
where base between getvariable('first') and getvariable('last');

-- name: nouns
-- In a language that capitalises nouns, a word is a common noun if it has an inflection that a name
-- would not have or a noun's suffix, or if it is listed as both the start and the end of compounds.
-- Parameters: `has_inflections`, and `noun_dictionary`, the lemmatiser's Parquet file, if any.
-- sqlfluff:templater:jinja:context:noun_dictionary:'lemmas.parquet'
create or replace temp table nouns as
with inflections as (
    select
        decode_letters(word) as word,
        decode_letters(base) as base
    from batch_forms
    {% if noun_dictionary %}
        union all
        select
            word,
            base
        from read_parquet({{ noun_dictionary }})
        where
            encode_letters(base) between getvariable('first') and getvariable('last')
            and base_spelling != lower(base_spelling)
            -- The dictionary has rare plurals of names, so prefer the list's own evidence.
            and (
                not getvariable('has_inflections')
                or (word = base || 'es' and not regexp_matches(base, '[sxz]$'))
            )
    {% endif %}
)

select distinct encode_letters(base) as word from inflections
where
    word not in (base, base || 's', base || 'ens')
    and not (starts_with(word, base || 'er') or starts_with(word, base || 'isch'))
union all
select word from batch_forms
where
    regexp_matches(
        decode_letters(word), '...(ung|heit|keit|schaft|tät|tion|ismus|tum|nis|ik|ment|ling)$'
    )
union all
select word from normalise_work.rejects
where
    reason = 'not a whole word'
    and word between getvariable('first') and getvariable('last')
group by word
having count(*) > 1;

-- name: participles
-- WordNet defines many bare participles (asking, parked). One is a word in its own right if it has
-- a plural that is as frequent (meetings) or an adverb that is not rare (boringly).
create or replace temp table participles as
select word from fair_work.all_forms
where
    source = 'wordnet' and word != base
    and regexp_matches(decode_letters(word), '...(ing|[^e]ed)$')
    and word between getvariable('first') and getvariable('last')
except
select participle.word from normalise_work.candidates as derived
inner join normalise_work.candidates as participle
    on
        encode_letters(regexp_replace(decode_letters(derived.word), '(s|ly)$', ''))
        = participle.word
where
    regexp_matches(decode_letters(derived.word), '(ings|ingly|edly)$')
    and participle.word between getvariable('first') and getvariable('last')
    -- Implied by the line above, but it lets the scan skip the other batches.
    and derived.word between getvariable('first') and left(getvariable('last'), 2) || chr(1114111)
    and coalesce(
        if(
            ends_with(decode_letters(derived.word), 's'),
            derived.tier <= participle.tier,
            derived.tier != 'rare'
        ),
        true
    );

-- name: add
-- Parameters: `names` (English names, newline-separated), `capitalises_nouns` and
-- `has_inflections`.

-- A word that is also a name owes its frequency to the name, unless one of its forms is not rare.
create or replace temp table name_homographs as
select word from normalise_work.rejects
where
    reason = 'capitalised' and is_word and text[2:] = lower(text[2:])
    and word between getvariable('first') and getvariable('last')
except
select batch_forms.base from batch_forms
inner join normalise_work.candidates on batch_forms.word = candidates.word
where batch_forms.word != batch_forms.base and candidates.tier != 'rare';

-- A separate statement: each join reserves memory, and together they exceed the minimum limit.
create or replace temp table bases as
select
    candidates.word,
    candidates.length,
    candidates.tier,
    candidates.rank,
    candidates.is_offensive,
    batch_forms.source,
    labels.label,
    candidates.spellings[1] as most_frequent_spelling,
    string_split(batch_forms.spellings, ' ') as base_spellings,
    list_filter(candidates.spellings, lambda x: x in base_spellings) -- noqa: RF02
        as exact_matches,
    -- Prefer a lower-case spelling, which cannot be a name.
    coalesce(
        if(label = 'fair' and labels.spelling in candidates.spellings, labels.spelling, null),
        list_filter(exact_matches, lambda x: x = lower(x))[1], -- noqa: RF02
        exact_matches[1],
        list_filter(candidates.spellings, lambda x: x = lower(x))[1], -- noqa: RF02
        most_frequent_spelling
    ) as spelling
from normalise_work.candidates
left join batch_forms
    on candidates.word = batch_forms.word and batch_forms.word = batch_forms.base
left join labels on candidates.word = labels.word
where
    (batch_forms.word is not null or labels.label = 'fair')
    and candidates.word between getvariable('first') and getvariable('last');

insert into fair_work.judged
select
    word,
    length,
    tier,
    rank,
    spelling,
    case
        when is_offensive then 'offensive'
        when label is not null then nullif(label, 'fair')
        -- The shortest numerals are also words: mi, di, mix, dix.
        when
            regexp_full_match(spelling, 'm{0,3}(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})')
            and not regexp_full_match(spelling, '.|[cdlmv]i[vx]?')
            then 'numeral'
        when regexp_matches(spelling, '.\p{Lu}') then 'name'
        when
            spelling != lower(spelling) and word not in (select nouns.word from nouns)
            and (
                not getvariable('capitalises_nouns') or getvariable('has_inflections')
                or source = 'simplemma'
            )
            then 'name'
        when
            rank is not null and tier = 'common'
            and word in (select name_homographs.word from name_homographs)
            then 'name'
        when word in (select participles.word from participles) then 'form'
        -- Its frequency belongs to another spelling that normalises to the same word.
        when rank is not null and lower(spelling) != lower(most_frequent_spelling) then 'form'
        when
            source is null
            and decode_letters(word) in (select unnest(string_split(getvariable('names'), chr(10))))
            then 'name'
    end as reason
from bases
order by word;
