-- Apply the --exclude files, whose entries are in `normalise_work.bans` (house_rules.sql).

-- One row per accepted entry that a ban or an --exclude-pattern removes.
create table normalise_work.banned_entries as
select
    entry,
    word,
    coalesce(spelling, word) as spelling
from normalise_work.accepted
where
    word in (select bans.word from normalise_work.bans)
    or entry in (select matched.entry from normalise_work.matched);

-- One row per banned word, with a NULL spelling. A pattern may match only some spellings of a word;
-- that word has one row per banned spelling instead.
create table normalise_work.banned as
with retained_words as (
    select accepted.word from normalise_work.accepted
    where
        accepted.word in (select banned_entries.word from normalise_work.banned_entries)
        and accepted.entry not in (select banned_entries.entry from normalise_work.banned_entries)
)

select distinct
    word,
    case when word in (select retained_words.word from retained_words) then spelling end as spelling
from normalise_work.banned_entries
order by word, spelling;

-- name: unused
-- One row per --exclude file that bans words which are in no list. Offensive words, including
-- matches of the pattern `offensive`, are not reported: banning them is a precaution.
with unlisted as (
    select bans.* from normalise_work.bans -- noqa: AM04
    anti join normalise_work.banned using (word) -- noqa: ST07
    anti join normalise_work.rejects using (word) -- noqa: ST07
    anti join normalise_work.marks using (word) -- noqa: ST07
    where not regexp_matches(decode_letters(bans.word), getvariable('offensive'))
)

select
    'excluded' as role,
    source,
    'unused ban' as reason,
    list(line order by line, text) as lines,
    list(text order by line, text) as texts
from unlisted
group by source
order by source;
