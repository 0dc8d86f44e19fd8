-- One row for each other base form of a word, and one with the `reason` if the word is not fair.
-- Names and --never-secret words share a reason, so that the site does not identify the latter.
-- It is materialised because the query for each initial reads it.
-- Each join reserves memory, and in one statement they would exceed the minimum limit.
create temp table answers as
select word from fair_words;

create temp table unfair_words as
select
    words.word,
    words.is_offensive
from words
anti join answers on words.word = answers.word;

create temp table fairness as
select
    word,
    base,
    null::varchar as reason
from forms
where word != base;

insert into fairness by name
select
    unfair_words.word,
    case
        when unfair_words.is_offensive then 'offensive'
        when judged.word is null then 'form'
        else coalesce(nullif(judged.reason, 'name'), 'excluded')
    end as reason
from unfair_words
left join wordlore.fair_work.judged on unfair_words.word = judged.word;

drop table answers;
drop table unfair_words;
