-- Format version 1 had no mixture. The next build recreates the table with its comments.
create table if not exists jotto_secrets (target varchar, expected_guesses double, chance double);

update internal.tasks
set record = json_merge_patch(record, '{"relations": {"main.jotto_secrets": "table"}}')
where task = 'jotto';

-- Before format version 3, `targets` always named a vocabulary, even with --targets-file.
insert into settings
select
    stage,
    'target_vocabulary' as name,
    value
from settings
where stage = 'jotto' and name = 'targets';
