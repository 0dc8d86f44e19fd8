-- One row per entry, with its display spelling and, if it is rejected before bans, the reason.
-- `is_turkic` selects the Turkish lower case of I.
-- sqlfluff:templater:jinja:context:is_turkic:false
create temp view classified_entries as
with with_policy as (
    select
        folded_entries.*,
        case_policy.role,
        case_policy.measure,
        case_policy.is_style,
        case_policy.keeps_upper,
        case_policy.keeps_title,
        case
            when {{ is_turkic }}
                then replace(replace(folded_entries.original_spelling, 'I', 'ı'), 'İ', 'i')
            else folded_entries.original_spelling
        end as localised_spelling
    from folded_entries
    inner join case_policy on folded_entries.part = case_policy.part
)

select
    batch,
    entry,
    part,
    role,
    measure,
    number,
    word,
    case
        when original_spelling is null then word
        when letter_case = 'any' or (is_style and letter_case != 'lower')
            then regexp_replace(lower(localised_spelling), 'σ$', 'ς')
        else original_spelling
    end as spelling,
    case
        when parse_error is not null then parse_error::varchar
        when letter_case = 'title' and not keeps_title then 'capitalised'
        when letter_case = 'upper' and not keeps_upper then 'capitalised'
    end as reason
from with_policy;
