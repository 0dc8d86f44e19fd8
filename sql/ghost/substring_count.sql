-- One row: the number of positions of super or superduper Ghost under `min_length`, their total
-- length, and the number of valid words. This is much faster than enumerating them: each position
-- is a prefix of a suffix, and each suffix in sorted order adds the prefixes that are longer than
-- its common prefix with the previous suffix.
with valid_words as (
    select
        word,
        length
    from wordlore.words
    where length >= getvariable('min_length')
),

suffixes as (
    select substring(valid_words.word, unnest(range(1, length + 1))) as word from valid_words
    order by 1
),

suffix_lengths as (
    select
        length(word) as length,
        common_prefix_length as overlap
    from with_common_prefix('suffixes')
)

select
    1 + coalesce(sum(length - overlap), 0) as position_count,
    coalesce(sum((length - overlap) * (length + overlap + 1) // 2), 0) as letter_count,
    (select count(*) from valid_words) as word_count
from suffix_lengths;
