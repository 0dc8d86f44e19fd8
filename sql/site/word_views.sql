-- The views that are written as word shards. `non_words` is in redacted_views.sql.

-- One row for each unbanned word, with the tier code and rank key from candidates.sql.
create temp view ranked_words as
select
    word,
    tier_code,
    rank_key
from site_work.ranked_candidates
where word not in (
    select banned.word from normalise_work.banned
    where banned.spelling is null
);

-- One row for each word whose spellings differ from its normalised form.
create temp view respelled_words as
select
    word,
    spellings
from words
where spellings != [decode_letters(word)];
