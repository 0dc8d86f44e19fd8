-- The site's tables of words before bans are applied, so that a ban does not rebuild them.

-- One row for each word that occurs only in --add files.
create temp table added_words as
with word_roles as (
    select
        accepted.word,
        parts.role
    from normalise_work.accepted
    inner join normalise_work.parts on accepted.entry >> 32 = parts.part
)

select word from word_roles
where
    word in (
        select added_roles.word from word_roles as added_roles
        where added_roles.role = 'added'
    )
group by word
having bool_and(role = 'added');

-- One row for each word, banned or not. `tier_code` is as in coded_words.sql. `rank_key` starts at
-- 1 and follows rank order, but an added word gets a fractional key, which shifts no other key.
-- Sorting by tier code, rank key and word gives the order of `words.preference`.
create table site_work.ranked_candidates as
with numbered as (
    select
        word,
        tier,
        is_offensive,
        rank,
        1 + sum((word not in (select added_words.word from added_words))::integer) over (
            order by rank rows unbounded preceding
        )::integer as integer_key
    from normalise_work.candidates
    where rank is not null
),

keyed as (
    select
        word,
        tier,
        is_offensive,
        integer_key + (rank - min(rank) over same_key) / count(*) over same_key as rank_key
    from numbered
    window same_key as (partition by integer_key)
    union all
    select
        word,
        tier,
        is_offensive,
        null as rank_key
    from normalise_work.candidates
    where rank is null
)

select
    word,
    (coalesce(enum_code(tier), 2) + 3 * is_offensive::integer)::tinyint as tier_code,
    rank_key
from keyed
order by word;

-- One row for each word that has an anagram, keyed by its sorted letters.
-- Sorting a word's letters is slow, so words are first matched by the sum of their letters' hashes.
-- Both steps group by sorting, the only method that can always spill to disk.
create temp table possible_anagrams as
with hashed as (
    select
        word,
        is_offensive,
        list_sum(list_transform(string_split(word, ''), lambda x: hash(x) >> 16))::bigint
            as letter_hash
    from normalise_work.candidates
)

select
    word,
    is_offensive
from hashed
window by_hash as (order by letter_hash)
qualify letter_hash in (lag(letter_hash) over by_hash, lead(letter_hash) over by_hash);

create table site_work.anagram_candidates as
with sorted_letters as (
    select
        word,
        is_offensive,
        array_to_string(list_sort(string_split(word, '')), '') as letters
    from possible_anagrams
)

select
    letters,
    word,
    is_offensive
from sorted_letters
window by_class as (order by letters, word)
qualify letters in (lag(letters) over by_class, lead(letters) over by_class)
order by letters, word;

-- One row: a hash of the added words that have a rank. With the ranks, they fix the rank keys.
select sum(hash(word))::varchar as digest
from site_work.ranked_candidates
where rank_key is not null and word in (select added_words.word from added_words);
