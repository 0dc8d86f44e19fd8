-- Queries on the entries of the --never-secret files (see normalise/house_rules.sql).

-- name: read
select word from fair_work.never_secret;

-- name: unused
-- One row per file that has words which are in no list.
select
    'never secret' as role,
    source,
    'unused ban' as reason,
    list(line order by line, text) as lines,
    list(text order by line, text) as texts
from fair_work.never_secret
where word not in (select candidates.word from normalise_work.candidates)
group by source
order by source;
