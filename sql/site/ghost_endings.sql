-- One row for each of the newline-separated `words`, with its tier code and rank key.
select
    word,
    tier_code,
    rank_key
from ranked_words
where word in (select unnest(string_split(getvariable('words'), chr(10))) as word);
