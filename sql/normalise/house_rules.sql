-- One row per entry of a set of house-rule files, with its normalised word. Each parameter is a
-- JSON array.
-- sqlfluff:templater:jinja:context:table:bans
create table {{ table }} as
select
    unnest(from_json(getvariable('sources'), '["varchar"]')) as source,
    unnest(from_json(getvariable('lines'), '["integer"]')) as line,
    unnest(from_json(getvariable('texts'), '["varchar"]')) as text,
    unnest(from_json(getvariable('words'), '["varchar"]')) as word;

-- name: read
-- The entries that `EntryLoader` put in the temporary tables, except those that the parser
-- rejected.
select
    parts.source,
    option_entries.line,
    option_entries.text
from option_entries
inner join parts on option_entries.part = parts.part
where option_entries.reason is null
order by option_entries.part, option_entries.place;
