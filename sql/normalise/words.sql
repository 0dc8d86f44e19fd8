-- One row per normalised word: the candidates, minus the banned words and spellings.
create or replace table words ( -- noqa: PRS
    {% include 'normalise/word_columns.sql' %}
);

insert into words
with banned_spellings as (
    select
        word,
        list(spelling) as spellings
    from normalise_work.banned
    group by word
)

select
    candidates.* replace ( -- noqa: AM04
        if(
            banned_spellings.word is null,
            candidates.spellings,
            list_filter(
                candidates.spellings,
                lambda x: not list_contains(banned_spellings.spellings, x) -- noqa: RF02
            )
        ) as spellings
    )
from normalise_work.candidates
left join banned_spellings on candidates.word = banned_spellings.word
where banned_spellings.word is null or banned_spellings.spellings[1] is not null
order by candidates.word;

comment on table words is 'One row for each normalised word.';
comment on column words.word is 'The word, in lower case and in the letters of the alphabet.';
comment on column words.length is 'How many letters it has.';
comment on column words.tier is 'common, familiar or rare; NULL if the list does not say.';
comment on column words.rank is 'Its place by frequency, where 1 is commonest; NULL if unknown.';
comment on column words.is_offensive is 'Whether it is offensive: it counts, but is not suggested.';
comment on column words.preference is
'Its place among words to show, from 1: inoffensive ones first, then by tier, rank and word.';
comment on column words.spellings is 'The ways that the lists write it, commonest first.';

-- name: remove_banned
-- Delete the newly banned words. Returns one row: whether `words` still has every unbanned word,
-- which is false after a ban was lifted.
delete from words
where word in (
    select banned.word from normalise_work.banned
    where banned.spelling is null
);

select
    (select count(*) from words) + count(*) filter (spelling is null)
    = (select count(*) from normalise_work.candidates) as is_complete
from normalise_work.banned;

-- name: stats
-- One row: the counts that the stage stores in `settings`.
select
    count(*) as words,
    (select count(*) from rejects) as rejects,
    sum((tier = 'common')::integer) as common_words,
    sum((tier != 'rare')::integer) as familiar_words,
    count(*) filter (is_offensive) as offensive_words
from words;

-- name: spellings
-- One row per word of `words` whose display spelling differs from the word.
select
    word,
    spellings[1] as spelling
from words
where
    word in (select unnest(getvariable('words')::varchar[]))
    and spellings[1] != decode_letters(word);

-- name: all_spellings
-- One row: every spelling of `word`.
select spellings
from words
where word = getvariable('word');
