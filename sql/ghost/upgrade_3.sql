-- Format version 1 had no searched variants. The next build recreates the table with its comments.
create table if not exists ghost_searches (
    variant varchar not null,
    min_length integer not null,
    vocabulary varchar not null,
    position varchar not null,
    outcome varchar not null
);

update internal.tasks
set record = json_merge_patch(record, '{"relations": {"main.ghost_searches": "table"}}')
where task = 'ghost';

-- In earlier versions every ending was a `words.preference`: see letters.sql.
create view ghost_work.endings as
select
    preference as ending,
    word
from main.words;
