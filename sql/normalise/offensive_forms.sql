-- The inflected forms that inherit the offensive flag: those whose base forms are all offensive. A
-- word that is its own base form, or also a form of an inoffensive word, does not inherit it.
-- `offensive` is a pattern for offensive words.
create temp table offensive_forms as
select word from suspect_forms
group by word
having
    bool_and(
        base in (select marks.word from normalise_work.marks)
        or regexp_matches(base, getvariable('offensive'))
    );

drop table suspect_forms;
drop table if exists suspect_words;

-- name: suspects
-- Create `suspect_words`: a superset of the words that any source gives an offensive base form.
-- `offensive` is a pattern for offensive words.
create temp table offensive_bases as
select word as base from normalise_work.marks
union
select base from lemma_dictionary
where regexp_matches(base, getvariable('offensive'))
union
select base from normalise_work.stems
where regexp_matches(base, getvariable('offensive'))
union
select word as base from list_words
where regexp_matches(word, getvariable('offensive'));

create temp table linked_words as
with suffixed as (
    select
        suffix_rules.suffix,
        left(offensive_bases.base, length(offensive_bases.base) - length(suffix_rules.replacement))
            as stem
    from offensive_bases
    inner join suffix_rules on ends_with(offensive_bases.base, suffix_rules.replacement)
)

select word from lemma_dictionary
where base in (select offensive_bases.base from offensive_bases)
union
select word from normalise_work.stems
where base in (select offensive_bases.base from offensive_bases)
union
select unnest([stem || suffix, stem || stem[-1] || suffix]) as word from suffixed;

-- The forms of those words are included, because a word that has forms is also a base form.
create temp table suspect_words as
with with_forms as (
    select word from linked_words
    union
    select word from lemma_dictionary
    where base in (select linked_words.word from linked_words)
)

select
    word,
    spellings
from list_words
where word in (select with_forms.word from with_forms);

drop table linked_words;
drop table offensive_bases;
