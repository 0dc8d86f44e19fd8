-- One row for each edited word whose effect propagates to the opening `letter`, under `min_length`.
-- Every prefix of such a word has flipped, down to the first one that exists in only one dataset.
-- That prefix must be a loss, because a move to a won position does not affect the outcome.
with word_prefixes as (
    select
        word,
        unnest([word[:n] for n in generate_series(1, length(word))]) as prefix -- noqa: PRS
    from edits
    where
        is_gained_or_lost
        and starts_with(word, getvariable('letter'))
        and length(word) >= getvariable('min_length')
),

both_datasets as (
    select * from ghost_positions
    union all
    select * from previous.ghost_positions
),

labels as (
    select
        prefix,
        count(*) = 2 as is_in_both,
        count(*) filter (outcome = 'loss') = 1 as has_changed
    from both_datasets
    where
        variant = 'classic' and vocabulary = 'all' and players = 2
        and min_length = getvariable('min_length')
        and starts_with(prefix, getvariable('letter'))
        and prefix in (select word_prefixes.prefix from word_prefixes)
    group by prefix
),

word_depths as (
    select
        word_prefixes.word,
        min(length(word_prefixes.prefix)) filter (not labels.is_in_both) as divergence_length,
        min(length(word_prefixes.prefix)) filter (not labels.has_changed) as unchanged_length
    from word_prefixes
    inner join labels on word_prefixes.prefix = labels.prefix
    group by word_prefixes.word
)

select word from word_depths
where unchanged_length is null or unchanged_length > divergence_length
order by word;
