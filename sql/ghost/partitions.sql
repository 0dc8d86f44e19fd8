-- One row for each first letter at which a new partition of classic Ghost starts. No move crosses
-- partitions. Each has about `partition_size` words of `vocabulary` (estimated from a sample), or
-- all the words of one letter.
with letter_counts as (
    select
        substring(word, 1, 1) as letter,
        32 * count(*) as word_count
    from wordlore.words
    where preference % 32 = 1 and wordlore.internal.in_vocabulary(tier, getvariable('vocabulary'))
    group by letter
),

letter_quantiles as (
    select
        letter,
        (sum(word_count) over (order by letter) - word_count / 2)
        / sum(word_count) over () as quantile,
        ceil(sum(word_count) over () / getvariable('partition_size')) as partition_count
    from letter_counts
)

select min(letter) as first_letter from letter_quantiles
group by floor(quantile * partition_count)
order by first_letter
offset 1;

-- name: largest_letter
-- One row: the letter that starts the most words, and their count.
with letter_counts as (
    select
        substring(word, 1, 1) as letter,
        count(*) as word_count
    from wordlore.words
    group by letter
)

select
    arg_max(letter, word_count) as letter,
    coalesce(max(word_count), 0) as word_count
from letter_counts;

-- name: super
-- One row for each boundary prefix that splits `labels` into `partition_count` partitions of equal
-- size (estimated from a sample).
with sampled as (
    select
        prefix,
        ntile(getvariable('partition_count')) over (order by prefix) as partition_number
    from labels
    where hash(prefix) % 256 = 0
)

select min(prefix) as first_prefix from sampled
group by partition_number
order by first_prefix
offset 1;
