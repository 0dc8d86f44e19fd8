-- One row for each key of the inverted index and each word that contains it, with the word's tier
-- code and rank key. A key is not in `frequent_fragments`, but both of its substrings that are one
-- letter shorter are. It therefore has at most `max_key_length` letters.
with frequent as (
    select unnest(getvariable('frequent_fragments')) as fragment
),

offsets as (
    select
        word,
        tier_code,
        rank_key,
        length(word) as length,
        unnest(range(1, length(word) + 1)) as start
    from ranked_words
),

substrings as (
    select
        *,
        unnest(range(1, least(getvariable('max_key_length'), length - start + 1) + 1)) as key_length
    from offsets
)

select
    substring(word, start, key_length) as index_key,
    word,
    tier_code,
    rank_key
from substrings
where
    substring(word, start, key_length - 1) in (select frequent.fragment from frequent)
    and substring(word, start + 1, key_length - 1) in (select frequent.fragment from frequent)
    and substring(word, start, key_length) not in (select frequent.fragment from frequent)
order by index_key, word;
