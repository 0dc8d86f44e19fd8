-- One row per entry: the word that it folds to, its letter case, and its `parse_error`, if any. A
-- word has at most `max_length` characters. The alphabet has `codes`, and its letters of one
-- character are `single_letters`. Rows are sorted by batch (of `batch_count`), so that zone maps
-- skip the other batches when one is read.
create temp table folded_entries as
with cleaned as (
    select
        entry,
        part,
        number,
        reason,
        clean_text(text) as text
    from entries
),

folded as (
    select
        *,
        -- Keep only the separators that are needed, so that a word has one text.
        if(contains(text, '|'), decode_letters(encode_letters(fold(text))), fold(text)) as word
    from cleaned
)

select
    entry,
    part,
    number,
    word,
    (hash(word) % getvariable('batch_count')::ubigint)::integer as batch,
    nullif(text, word) as original_spelling, -- NULL for most entries, to save space.
    (case
        when not regexp_matches(text, '[\p{Lu}\p{Lt}]') then 'lower'
        -- Spreadsheets convert these words to upper case, whatever was typed.
        when text in ('TRUE', 'FALSE', 'WAHR', 'FALSCH', 'VRAI', 'FAUX', 'VERDADERO', 'FALSO')
            then 'any'
        when regexp_full_match(text, '.[^\p{Lu}]*') then 'title'
        else 'upper'
    end)::enum('lower', 'any', 'title', 'upper') as letter_case,
    (case
        when reason is not null then reason
        when text = '' then 'blank'
        when greatest(length(text), length(word)) > getvariable('max_length') then 'too long'
        when regexp_full_match(word, '[' || getvariable('single_letters') || ']+') then null
        when regexp_full_match(encode_letters(word), '[' || getvariable('codes') || ']+') then null
        -- Undecodable bytes, or UTF-8 that was decoded as another encoding (mojibake).
        when regexp_matches(text, '[\x{fffd}\x{80}-\x{9f}]|[ÃĂÅĹÐÑ][\x{a1}-\x{bf}]|^\pL»\S\pL')
            then 'garbled'
        when regexp_matches(text, '[\s\p{Z}]') then 'with a space'
        when regexp_matches(text, '[''’‘ʼ`´]') then 'with an apostrophe'
        when regexp_matches(text, '\p{Pd}') then 'with a hyphen'
        when regexp_matches(text, '\p{N}') then 'with a digit'
        when regexp_matches(text, '[^\p{L}\p{M}·]') then 'with a symbol'
        else 'not in the alphabet'
    end)::enum(
        'heading', 'not a whole word', 'not matched', 'blank', 'too long', 'garbled',
        'with a space', 'with an apostrophe', 'with a hyphen', 'with a digit', 'with a symbol',
        'not in the alphabet'
    ) as parse_error
from folded
order by batch;
