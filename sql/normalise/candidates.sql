-- One row per word of the lists, before bans, so that a ban changes no other word's rank or tier.
-- Parameters: `common_rank`, `familiar_rank` and `offensive`, a pattern for more offensive words.
create table normalise_work.candidates ( -- noqa: PRS
    {% include 'normalise/word_columns.sql' %}
);

insert into normalise_work.candidates
with flagged as (
    select
        * replace ( -- noqa: AM04
            is_offensive
            or regexp_matches(word, getvariable('offensive'))
            or word in (select offensive_forms.word from offensive_forms) as is_offensive
        )
    from merged_words
),

with_frequency as (
    select
        *,
        least(
            source_rank,
            case
                when frequency is not null then rank() over (order by frequency desc nulls last)
            end
        ) as sort_rank
    from flagged
    where source_rank is not null or frequency is not null
),

ranked as (
    select
        word,
        spellings,
        size,
        is_offensive,
        row_number() over (order by sort_rank, word)::integer as rank
    from with_frequency
    union all
    select
        word,
        spellings,
        size,
        is_offensive,
        null as rank
    from flagged
    where source_rank is null and frequency is null
),

-- If any word has frequency data, the words without it are rare.
frequency_data as (
    select count(coalesce(size, source_rank, frequency)) > 0 as has_tiers from merged_words
),

tiered as (
    select
        ranked.*,
        (case
            when ranked.size <= 35 or ranked.rank <= getvariable('common_rank') then 'common'
            when ranked.size <= 60 or ranked.rank <= getvariable('familiar_rank') then 'familiar'
            when frequency_data.has_tiers then 'rare'
        end)::tier as tier
    from ranked
    cross join frequency_data
)

select
    word,
    count_letters(word)::integer as length,
    tier,
    rank,
    is_offensive,
    row_number() over (order by is_offensive, tier, rank, word)::integer as preference,
    coalesce(spellings, [word]) as spellings
from tiered
order by word;

-- name: stats
select
    count(*) as words,
    count(tier) > 0 as has_tiers
from normalise_work.candidates;
