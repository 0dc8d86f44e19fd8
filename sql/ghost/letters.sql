-- In classic Ghost each first letter is an independent subgame, and only the empty position depends
-- on all of them. An incremental build therefore solves only the letters whose words changed.

-- One row for each word, with a `preference` that is stable under edits to other first letters. It
-- orders one letter's words as `words.preference` does, and exceeds every `words.preference`.
create table ghost_work.numbered_words (  -- noqa: PRS
    -- Compressing this column is slow, and so is decompressing it for every rule set.
    word varchar not null using compression uncompressed,
    length integer not null,
    tier enum('common', 'familiar', 'rare'),
    preference integer not null
);

-- Maps each possible `ending` value to its word.
-- sqlfluff:templater:jinja:context:words_schema:main
create view ghost_work.endings as
select
    preference as ending,
    word
from ghost_work.numbered_words
union all
select
    preference as ending,
    word
from {{ words_schema }}.words;

-- name: hashes
-- One row for each first letter, with a hash of every word attribute that Ghost reads. The last
-- tied group of frequency_order.sql affects every letter, and `words.preference` affects the empty
-- position, so those are returned separately.
select
    words.word[1] as letter,
    sum(hash(xor(hash(words.word), hash((words.tier, words.rank, words.is_offensive, sizes.size)))))
        as word_hash,
    max(coalesce(sizes.size, 'infinity')) filter (words.tier is not null and words.rank is null)
        as last_tied_group,
    sum(hash(xor(hash(words.word), words.preference::ubigint))) as preference_hash
from words
left join normalise_work.sizes on words.word = sizes.word
group by letter
order by letter;

-- name: clear
-- Delete every row that depends on `letters`, including the empty position and the other variants.
-- The range from `start` to `end` covers those letters, and lets the scans skip the others.
delete from ghost_work.numbered_words
where
    word between getvariable('start') and getvariable('end')
    and contains(getvariable('letters'), word[1]);

delete from ghost_work.forced_positions
where
    prefix between getvariable('start') and getvariable('end')
    and contains(getvariable('letters'), prefix[1]);

delete from ghost_work.unforced_positions
where
    prefix between getvariable('start') and getvariable('end')
    and contains(getvariable('letters'), prefix[1]);

delete from ghost_work.unforced_positions
where prefix = '';

delete from ghost_work.unforced_positions
where variant != 'classic';

delete from ghost_work.cribs
where contains(getvariable('letters'), opening);

delete from ghost_work.turning_words
where contains(getvariable('letters'), word[1]);

delete from ghost_work.rule_sets;
delete from ghost_cribs;
delete from ghost_searches;
delete from ghost_by_size;

-- name: insert
-- Insert the words in the range [`start`, `end`). Each letter of `alphabet` gets a range of numbers
-- larger than the maximum size of a word list.
insert into ghost_work.numbered_words
select
    word,
    length,
    tier,
    25000000 * strpos(getvariable('alphabet'), word[1])
    + row_number() over (partition by word[1] order by words.preference) as preference
from words
where word >= getvariable('start') and word < getvariable('end')
order by word;
