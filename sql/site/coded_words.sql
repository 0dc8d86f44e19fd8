-- One row for each word. `tier_code` is its tier (0 to 2; 2 if unknown), plus 3 if offensive.
create or replace temp view coded_words as
select
    *, -- noqa: AM04
    coalesce(enum_code(tier), 2) + 3 * is_offensive::integer as tier_code
from words;

-- name: of_length
-- The words of one `length`, in order of preference.
select
    coded_words.word,
    coded_words.tier_code,
    null as rank_key
from coded_words
where coded_words.length = getvariable('length')
order by coded_words.preference;
