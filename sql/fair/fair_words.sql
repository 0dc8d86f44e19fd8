-- One row per fair word: a word that is suitable as a secret or a puzzle answer.
create view fair_words as
select
    judged.word,
    judged.length,
    judged.tier,
    judged.rank,
    judged.spelling
from fair_work.judged
anti join fair_work.never_secret on judged.word = never_secret.word
anti join normalise_work.banned
    on judged.word = banned.word and coalesce(judged.spelling = banned.spelling, true)
where judged.reason is null;

comment on view fair_words is
'One row for each word that may be an answer: a base form that is neither offensive nor a name.';
comment on column fair_words.word is 'The word, as in the table words.';
comment on column fair_words.length is 'How many letters it has.';
comment on column fair_words.tier is 'common, familiar or rare; NULL if the list does not say.';
comment on column fair_words.rank is
'Its place by frequency, where 1 is commonest; NULL if unknown.';
comment on column fair_words.spelling is 'The spelling in which it is a base form.';

-- name: counts
select
    count(*) as words,
    count(*) filter (tier = 'common') as common_words
from fair_words;

-- name: min_tier
-- One row: the most frequent tier among the fair words of `length` letters (any length if NULL).
select min(tier)::varchar as tier from fair_words
where coalesce(length = getvariable('length')::integer, true);

-- name: fairness
-- One row if `word` is in `words`: why it is not fair (NULL if it is), and its base forms.
select
    case
        when exists (
            select 1 from fair_words
            where fair_words.word = getvariable('word')
        ) then null
        when words.is_offensive then 'offensive'
        when words.word in (select never_secret.word from fair_work.never_secret)
            then 'never secret'
        else coalesce(judged.reason, 'form')
    end as reason,
    (
        select list(forms.base order by forms.base) from forms
        where forms.word = getvariable('word')
    ) as bases
from words
left join fair_work.judged on words.word = judged.word
where words.word = getvariable('word');
