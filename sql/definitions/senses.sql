-- The union of the source `tables`, numbered in order of precedence (the lowest wins). A
-- capitalised headword may be a name, so it ranks after every source, unless it is in title case
-- and `capitalises_nouns` is set. A glossary keeps capitals only if it also has the lower-case
-- entry. A sense that `is_restricted` is shown only for offensive words.
-- If `is_encoded`, it is materialised, because encoding is slow.
-- sqlfluff:templater:jinja:context:tables:['senses_0']
-- sqlfluff:templater:jinja:context:capitalises_nouns:false
-- sqlfluff:templater:jinja:context:is_encoded:false
create temp {{ 'table' if is_encoded else 'view' }} source_rows as
{% for table in tables %}
    select
        encode_letters(word) as word,
        written as headword,
        part_of_speech,
        definition,
        base,
        is_coarse as is_restricted,
        {{ loop.index }} as source_number,
        {{ loop.index }} + case
            when written = lower(written) then 0
            when {{ capitalises_nouns }} and written[2:] = lower(written[2:]) then 0
            else 40000
        end as precedence,
        rowid as row_id
    from internal.{{ table }} -- noqa: CV06
    {{ 'union all' if not loop.last }}
{% endfor %};

-- Two strings count as the same spelling if their comparison keys are equal.
create or replace temp macro comparison_key(text) as (
    case
        when strlen(text) = length(text) then lower(text)
        else replace(replace(replace(lower(text), 'ς', 'σ'), 'œ', 'oe'), 'æ', 'ae')
    end
);

-- One row per source that omits accents, as tile-game lists do, and a row with number 0 if the word
-- list omits them. Up to 1% of accented words is allowed for loan words.
create temp table unaccented as
select source_number from source_rows
group by source_number
having avg((comparison_key(headword) != decode_letters(word))::integer) < 0.01
union all
select 0 as source_number from words
having
    avg((
        comparison_key(spellings[-1]) != decode_letters(word)
        or comparison_key(spellings[1]) != decode_letters(word)
    )::integer) < 0.01;

create temp table selected_senses (
    word varchar not null,
    sense integer not null,
    source_number integer not null,
    row_id bigint not null,
    spelling varchar
);

-- name: select
-- One row per sense of a headword in the first source that defines it. Sorting by
-- `rank_in_part_of_speech` interleaves the parts of speech, so that three senses cover a word's
-- range.
create temp table senses as
with flagged as (
    select
        source_rows.* replace ( -- noqa: AM04
            source_rows.is_restricted or offensive_senses.row_id is not null as is_restricted
        )
    from source_rows
    left join offensive_senses
        on
            source_rows.source_number = offensive_senses.source_number
            and source_rows.row_id = offensive_senses.row_id
    where source_rows.definition is not null
)

select
    word,
    headword,
    part_of_speech,
    is_restricted,
    source_number,
    precedence,
    row_id,
    row_number() over (
        partition by headword, source_number, part_of_speech order by row_id
    ) as rank_in_part_of_speech
from flagged
qualify source_number = min(source_number) over (partition by headword, is_restricted);
