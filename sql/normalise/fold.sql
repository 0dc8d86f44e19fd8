-- The macro `fold`: replace each character of cleaned text by the alphabet letters that it maps to.
-- Fast path: text that matches `simple_pattern` only needs lower-casing. Other text is split into
-- characters, which are looked up in `fold_map`, the subset of the fold table that the input uses.
-- sqlfluff:templater:jinja:context:simple_pattern:'a'
-- sqlfluff:templater:jinja:context:fold_map:folds
create or replace temp macro fold(text) as (
    case
        when regexp_full_match(text, {{ simple_pattern }}) then lower(text)
        else array_to_string(
            list_transform(
                string_split(text, ''),
                lambda symbol: coalesce(map_extract_value({{ fold_map }}, symbol), symbol)
            ),
            ''
        )
    end
);

-- name: simple_pattern
-- One row: the pattern for text that has only letters of `alphabet` and their upper-case forms.
select '[' || getvariable('alphabet') || coalesce(string_agg(symbol, ''), '') || ']+' as pattern
from normalise_work.folds
where letters = lower(symbol);

-- name: used_folds
-- One row per fold of a character that occurs in an entry which does not match `simple_pattern`.
with symbols as (
    select unnest(string_split(clean_text(text), '')) as symbol
    from entries
    where not regexp_full_match(text, getvariable('simple_pattern'))
)

select
    folds.symbol,
    folds.letters
from normalise_work.folds
where folds.symbol in (select distinct symbols.symbol from symbols);

-- name: clean_text
-- The macro `clean_text`: normalise to NFC, then translate `from_characters` (letter variants) to
-- `to_characters`. The characters past the length of `to_characters` are invisible and are deleted.
-- sqlfluff:templater:jinja:context:from_characters:'a'
-- sqlfluff:templater:jinja:context:to_characters:'a'
create or replace temp macro clean_text(text) as (
    case
        when strlen(text) = length(text) then text
        when regexp_matches(nfc_normalize(text), '[' || {{ from_characters }} || ']')
            then nfc_normalize(
                translate(nfc_normalize(text), {{ from_characters }}, {{ to_characters }})
            )
        else nfc_normalize(text)
    end
);
