-- On this connection, `words` has the decoded isograms and anagrams before bans.
create temp table words as
select
    decode_letters(word) as word,
    length,
    tier,
    is_offensive
from normalise_work.candidates
where
    is_isogram(word)
    or word in (select anagrams.word from site_work.anagram_candidates as anagrams);

-- name: banned
-- One row for each banned word or spelling: its decoded word.
select decode_letters(word) as word from normalise_work.banned;
