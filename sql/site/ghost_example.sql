-- At most one row: a position that a reader can solve by inspection. Exactly two words can end the
-- round, they diverge at the next letter, and one of them wins. Common, short words are preferred.
with reachable_words as (
    select
        encode_letters(words.word) as word,
        words.length,
        words.tier,
        words.is_offensive,
        words.preference,
        unnest(range(least(words.length, 5))) as prefix_length
    from ghost
    inner join words on ghost.prefix = words.word
    where ghost.is_word and ghost.is_reachable
),

two_word_positions as (
    select
        left(word, prefix_length) as fragment,
        max(tier) as tier,
        sum(length) as total_length,
        max(preference) as preference,
        min(word) as first_word,
        max(word) as last_word,
        (length(first_word) - length(fragment)) % 2 = 0 as is_first_winning
    from reachable_words
    group by fragment
    having count(*) = 2 and sum(length) % 2 = 1 and not bool_or(is_offensive)
)

select
    decode_letters(fragment) as fragment,
    decode_letters(if(is_first_winning, first_word, last_word)) as winning_word,
    decode_letters(if(is_first_winning, last_word, first_word)) as losing_word
from two_word_positions
where left(first_word, length(fragment) + 1) != left(last_word, length(fragment) + 1)
order by tier, total_length, preference, encode_letters(fragment)
limit 1;
