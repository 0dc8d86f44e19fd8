-- One row: a hash of everything that a stage can read about the words of `shortest` to `longest`
-- letters (only those that pass is_isogram.sql, if `are_isograms`). It covers the order of the
-- ranks and not their values, which a ban of an unrelated word shifts.
-- sqlfluff:templater:jinja:context:are_isograms:True
with selected_words as (
    select
        word,
        spellings,
        tier,
        is_offensive,
        dense_rank() over (order by tier, rank) as rarity
    from words
    where
        length between getvariable('shortest') and getvariable('longest')
        {{ 'and is_isogram(word)' if are_isograms }}
)

select
    concat_ws(
        ' ',
        (select string_agg(a.letter, ' ' order by a.position) from main.alphabet as a),
        (select count(words.tier) > 0 from words),
        (
            select bool_or(parts.is_default) from ingest_work.parts
            where parts.role = 'words'
        ),
        bit_xor(md5_number(selected_words::varchar))
    ) as digest
from selected_words;
