-- One row per word and base form.
create view forms as
select
    word,
    base,
    source
from fair_work.all_forms
where word not in (
    select banned.word from normalise_work.banned
    where banned.spelling is null
);

comment on view forms is
'One row for each word and each base that it is a form of. A base word has a row with itself.';
comment on column forms.word is 'The word, as in the table words.';
comment on column forms.base is 'The word that it is a form of, which the list may lack.';
comment on column forms.source is
'hunspell, wordnet, simplemma, suffix (a rule) or a glossary. NULL if no source knows the word.';

-- name: before_bans
-- The same, before bans. A glossary's notes take precedence over the other sources.
create view fair_work.all_forms as
select forms.* from definitions_work.forms -- noqa: AM04
anti join definitions_work.notes on forms.word = notes.word
union all by name
select * from definitions_work.notes; -- noqa: AM04

-- name: by_base
-- One row per word of `bases` (newline-separated) that has other forms in the list.
select
    base,
    list(word order by word) as words
from forms
where word != base and base in (select unnest(string_split(getvariable('bases'), chr(10))))
group by base
order by base;
