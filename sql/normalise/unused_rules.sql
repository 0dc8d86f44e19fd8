-- One row per --add or --offensive file and reason why some of its entries had no effect.
with unused as (
    select
        entry,
        reason
    from classified_entries
    where role in ('added', 'offensive') and reason is not null
)

select
    parts.role,
    parts.source,
    unused.reason,
    list(entries.line order by entries.entry) as lines,
    list(entries.text order by entries.entry) as texts
from unused
inner join entries on unused.entry = entries.entry
inner join parts on entries.part = parts.part
-- Bundled entries have line 0.
where entries.line > 0
group by parts.part, parts.role, parts.source, unused.reason
order by parts.part, unused.reason;
