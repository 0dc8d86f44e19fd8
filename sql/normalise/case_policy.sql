-- One row per source: whether its capitalised entries are accepted. Parameters: `capitalised` (the
-- option) and `capitalises_nouns`. Among lower-case words, capitalised entries are names. If 90% of
-- the entries have a capital, or 75% are in upper case, the capitals are only the file's style.
create temp table case_policy as
with case_counts as (
    select
        part,
        count(*) filter (letter_case = 'lower') as lower_count,
        count(*) filter (letter_case = 'title') as title_count,
        count(*) filter (letter_case = 'upper') as upper_count
    from folded_entries
    where parse_error is null
    group by part
),

styles as (
    select
        part,
        upper_count >= 3 * (lower_count + title_count)
        or (title_count + upper_count >= 9 * lower_count and not getvariable('capitalises_nouns'))
            as is_style
    from case_counts
),

overrides as (
    select
        parts.part,
        parts.role,
        parts.measure,
        coalesce(styles.is_style, false) as is_style,
        case when parts.role = 'words' then getvariable('capitalised') = 'keep' else true end
            as keep_override
    from parts
    left join styles on parts.part = styles.part
)

select
    part,
    role,
    measure,
    is_style,
    coalesce(keep_override, is_style) as keeps_upper,
    coalesce(keep_override, is_style or getvariable('capitalises_nouns')) as keeps_title
from overrides;
