-- One row: which sources that require attribution contributed to the list.
select
    bool_or(is_default and role = 'words') as has_scowl_words,
    bool_or(is_default and measure is not null) as has_scowl_tiers,
    bool_or(format = 'wordfreq') as has_wordfreq,
    bool_or(not is_default and role = 'words')
    or exists (
        select 1 from wordlore.main.settings -- The redacted view omits `add`.
        where settings.name = 'add' and settings.value != ''
    ) as has_own_words
from ingest_work.parts;
