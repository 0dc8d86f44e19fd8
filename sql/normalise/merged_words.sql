-- One row per word, before bans, aggregated over its entries. Entries that yield no word go to
-- `rejected_entries`.
create temp table merged_words (
    word varchar not null,
    spellings varchar[], -- NULL if the only spelling is the word itself.
    size double,
    source_rank double,
    frequency decimal(38, 15),
    is_offensive boolean not null
);

create temp table rejected_entries (
    entry bigint not null,
    word varchar not null,
    reason varchar not null, -- A value of `rejects.reason`.
    is_word boolean not null -- Whether another entry yields the word.
);

-- One row per accepted entry, so that a ban can find the entries of its word.
create table normalise_work.accepted (  -- noqa: PRS
    entry bigint not null,
    word varchar not null using compression uncompressed, -- Compressing it is slow.
    spelling varchar -- NULL if it equals the word.
);

-- Counts are summed as decimals, so that the result does not depend on their order. Negative values
-- are logarithms, which cannot be summed: their maximum is used.
create or replace temp macro sum_counts(count) as (
    case
        when min(count) < 0 then max(count)::decimal(38, 15)
        else nullif(sum(count::decimal(38, 15)), 0)
    end
);

-- Frequency lists apply Unicode case folding.
create or replace temp macro fold_case(text) as (
    replace(replace(lower(text), 'ß', 'ss'), 'ς', 'σ')
);

-- name: add
-- Insert the words of `batch`. Batches are partitioned by word, and each is small enough to
-- aggregate in memory. Each statement holds only a few hash tables at a time.
create temp table batch_entries as
select
    entry,
    role,
    word,
    spelling,
    measure,
    number,
    role in ('words', 'added') as is_list_entry,
    reason
from classified_entries
where batch = getvariable('batch');

insert into normalise_work.accepted
select
    entry,
    word,
    nullif(spelling, word) as spelling
from batch_entries
where is_list_entry and reason is null;

create temp table grouped as
with with_values as (
    select
        *,
        is_list_entry and reason is null as is_accepted,
        case when role = 'frequencies' or reason is null then number end as value
    from batch_entries
)

select
    word,
    min(entry) filter (is_accepted) as first_entry,
    -- False for most words, whose only list entry is accepted.
    sum(is_list_entry::integer) > bool_or(is_accepted)::integer as may_have_rejects,
    bool_or(is_accepted and spelling != word) as is_respelled,
    min(case when measure = 'scowl_size' then value end) as size,
    min(case when measure = 'rank' then value end) as source_rank,
    sum_counts(case when measure = 'count' then value end) as frequency,
    bool_or(role = 'offensive') as is_offensive
from with_values
group by word;

-- One row per spelling of each word that has a spelling other than its normalised form.
create temp table spellings as
select
    word,
    spelling,
    min(entry) as first_entry
from batch_entries
where
    is_list_entry and reason is null
    and word in (
        select grouped.word from grouped
        where grouped.is_respelled
    )
group by word, spelling;

create temp table usage as
select
    word,
    fold_case(spelling) as spelling,
    min(case when measure != 'count' then number end) as source_rank,
    sum_counts(case when measure = 'count' then number end) as frequency
from batch_entries
where
    number is not null and (role = 'frequencies' or reason is null)
    and word in (select spellings.word from spellings)
group by all;

-- Sort each word's spellings by frequency, then lower case first, then unaccented first.
create temp table sorted_spellings as
select
    spellings.word,
    list_transform(list_sort(list(struct_pack(
        source_rank := usage.source_rank,
        rarity := -usage.frequency,
        has_capitals := spellings.spelling != lower(spellings.spelling),
        has_accents := spellings.spelling != spellings.word,
        spelling := spellings.spelling
    ))), lambda x: x['spelling']) as spellings -- noqa: RF02
from spellings
left join usage on spellings.word = usage.word and fold_case(spellings.spelling) = usage.spelling
group by spellings.word;

insert into merged_words
select
    grouped.word,
    sorted_spellings.spellings,
    grouped.size,
    grouped.source_rank,
    grouped.frequency,
    grouped.is_offensive
from grouped
left join sorted_spellings on grouped.word = sorted_spellings.word
where grouped.first_entry is not null;

insert into rejected_entries
select
    batch_entries.entry,
    batch_entries.word,
    coalesce(batch_entries.reason, 'duplicate') as reason,
    grouped.first_entry is not null as is_word
from batch_entries
inner join grouped on batch_entries.word = grouped.word
where
    batch_entries.is_list_entry and grouped.may_have_rejects
    and batch_entries.entry is distinct from grouped.first_entry
    and batch_entries.entry not in (select spellings.first_entry from spellings);

drop table batch_entries;
drop table grouped;
drop table spellings;
drop table usage;
drop table sorted_spellings;
