-- Version 1 read only the headwords of a Hunspell dictionary, and let the language choose among
-- encodings. Store both as options, so that the next build reads the same words.
update internal.stages
set options = json_merge_patch(options, '{"forms": "base"}')
where stage = 'ingest' and 'hunspell' in (select parts.format from ingest_work.parts);

update internal.stages
set options = json_merge_patch(options, json_object('encoding', lists.encoding))
from (
    select min(encoding) as encoding
    from ingest_work.parts
    where role = 'words'
    having count(distinct encoding) = 1 and bool_and(evidence is not null)
) as lists
where stages.stage = 'ingest';

alter table ingest_work.parts drop column evidence;
alter table ingest_work.parts add column is_encoding_guessed boolean;
alter table ingest_work.parts add column is_form_guessed boolean;

-- Version 2 stores the readers' rejects in `entries`, with their reason.
alter table ingest_work.entries add column reason varchar;

insert into ingest_work.entries
select
    rejected.part,
    parts.entries + row_number() over (partition by rejected.part order by rejected.line) as place,
    rejected.line,
    rejected.text,
    null as number,
    rejected.reason
from (
    select
        *,
        'heading' as reason
    from ingest_work.headings
    union all
    select
        *,
        'not a whole word' as reason
    from ingest_work.fragments
) as rejected
inner join ingest_work.parts on rejected.part = parts.part;

drop table ingest_work.headings;
drop table ingest_work.fragments;
