-- Redacted versions of the tables that contain private data. On this connection, each temporary
-- view shadows the table of the same name, whether the connection sees it encoded or decoded.

-- A withheld entry keeps its row but not its text. Its line number and sort position are hidden
-- too, since they would identify it in a public list. Of an --add file, only banned entries remain.
create or replace temp view rejects as
with classified as (
    select
        source,
        line,
        text,
        reason,
        source in (select sources.source from wordlore.main.sources) as is_from_word_list,
        reason != 'excluded'
        and text not in (select withheld_texts.text from wordlore.site_work.withheld_texts)
            as is_published
    from wordlore.rejects
)

select
    if(is_from_word_list, source, null) as source,
    if(is_published, line, null) as line,
    if(is_published, text, null) as text,
    reason
from classified
where is_from_word_list or reason = 'excluded'
order by all;

create or replace temp view non_words as
select
    word,
    reason
from wordlore.normalise_work.non_words
where
    reason != 'excluded'
    and word not in (select withheld_texts.text from wordlore.site_work.withheld_texts);

create or replace temp view settings as
select
    stage,
    name,
    value
from wordlore.main.settings
where
    stage != 'site'
    and name not in (select withheld_options.name from wordlore.site_work.withheld_options)
union all
select
    'normalise' as stage,
    'banned_words' as name,
    count(*)::varchar as value
from wordlore.normalise_work.non_words
where reason = 'excluded'
having count(*) > 0
order by stage, name;

-- A sense of a banned base is omitted, and a banned word in a definition is redacted.
create or replace temp view definitions as
select
    stored.* replace ( -- noqa: AM04
        coalesce(redacted_definitions.redacted_text, stored.definition) as definition
    )
from wordlore.definitions as stored
left join wordlore.site_work.redacted_definitions
    on stored.definition = redacted_definitions.definition
anti join wordlore.normalise_work.bans on encode_letters(stored.base) = bans.word
anti join wordlore.normalise_work.banned
    on
        encode_letters(stored.base) = banned.word
        and (banned.spelling is null or stored.base_spelling = banned.spelling);

-- Omit the rows that name a banned base form, even one that no list has. The word itself remains.
create or replace temp view forms as
select * from wordlore.forms -- noqa: AM04
where encode_letters(base) not in (
    select banned.word from wordlore.normalise_work.banned
    where banned.spelling is null
    union all
    select bans.word from wordlore.normalise_work.bans
);
