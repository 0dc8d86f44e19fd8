-- One row for each rejection reason, with its first few entries as examples.
select
    reason,
    count(*) as entries,
    min_by(left(text, 40), (source, line, text), 4) filter (text is not null) as examples
from rejects
group by reason
order by entries desc, reason asc;
