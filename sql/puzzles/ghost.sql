-- One row for each fragment with several legal moves, of which exactly one wins. The same move must
-- win in the smallest vocabulary and in `all`.
create table puzzles_work.ghost (
    fragment varchar not null,
    answer varchar not null,
    word_count integer not null, -- The words of the smallest vocabulary that start with it.
    ending varchar not null,
    traps varchar[] not null
);

-- name: delete
-- Delete the puzzles that start with one of `letters`, or all puzzles if it is NULL.
delete from puzzles_work.ghost
where coalesce(contains(getvariable('letters')::varchar, fragment[1]), true);

-- name: insert
-- Insert the puzzles whose fragment is in [`first`, `end`), for `min_length` and the `smallest`
-- vocabulary. A puzzle needs several moves, so forced positions are not scanned.
create or replace temp table unique_wins as
select
    prefix as fragment,
    min(best_moves_2) as answer,
    min(words) as word_count
from ghost_work.unforced_positions
where
    variant = 'classic' and min_length = getvariable('min_length')
    and vocabulary in (getvariable('smallest'), 'all')
    and prefix >= getvariable('first') and prefix < getvariable('end') and prefix != ''
    -- An even `plies_2` is a win for the mover. `best_moves_2` has one letter per best move.
    and is_reachable and plies_2 > 0 and plies_2 % 2 = 0 and length(best_moves_2) = 1 and words > 1
group by prefix
having count(*) = if(getvariable('smallest') = 'all', 1, 2) and answer = max(best_moves_2);

-- One row for each letter that can follow such a fragment, with the word that it leads to. The
-- following steps are separate statements, because one would exceed the minimum memory limit.
create or replace temp table moves as
with labels as (
    select
        min_length,
        vocabulary,
        prefix,
        ending_2 as ending
    from ghost_work.unforced_positions
    where variant = 'classic'
    union all
    select
        min_length,
        vocabulary,
        prefix,
        ending
    from ghost_work.forced_positions
)

select
    labels.prefix,
    labels.vocabulary::varchar as vocabulary,
    numbered_words.word
from labels
inner join ghost_work.numbered_words on labels.ending = numbered_words.preference
where
    labels.min_length = getvariable('min_length')
    and labels.vocabulary in (getvariable('smallest'), 'all')
    and labels.prefix >= getvariable('first') and labels.prefix < getvariable('end')
    and numbered_words.word >= getvariable('first') and numbered_words.word < getvariable('end')
    and left(labels.prefix, -1) in (select unique_wins.fragment from unique_wins);

-- One row for each of those words. Play stops early at a prefix that is itself a word, and a puzzle
-- displays every prefix, so none may be offensive.
create or replace temp table endings as
with prefixes as (
    select
        word,
        left(word, unnest(range(1, length(word) + 1))) as prefix
    from (select distinct word from moves) as distinct_words
),

playable as (
    select word from ghost_work.numbered_words
    where
        word >= getvariable('first') and word < getvariable('end')
        and length >= getvariable('min_length')
),

offensive as (
    select word from normalise_work.marks
    union all
    select word from normalise_work.candidates
    where is_offensive
)

select
    word,
    bool_or(prefix != word and prefix in (select playable.word from playable)) as ends_early,
    bool_or(prefix in (select offensive.word from offensive)) as is_offensive
from prefixes
group by word;

-- A move's line of play is that of the smallest vocabulary, unless a rarer word would end it early.
create or replace temp table lines as
select
    moves.prefix,
    arg_min(moves.word, moves.vocabulary = 'all') filter (not endings.ends_early) as word,
    arg_min(endings.is_offensive, moves.vocabulary = 'all') filter (not endings.ends_early)
        as is_offensive
from moves
inner join endings on moves.word = endings.word
group by moves.prefix
having bool_or(moves.vocabulary = getvariable('smallest')) and not bool_and(endings.ends_early);

insert into puzzles_work.ghost
select
    unique_wins.fragment,
    unique_wins.answer,
    unique_wins.word_count,
    min(lines.word) filter (lines.prefix = unique_wins.fragment || unique_wins.answer) as ending,
    list_sort(list(lines.word) filter (lines.prefix != unique_wins.fragment || unique_wins.answer))
        as traps
from unique_wins
inner join lines on unique_wins.fragment = left(lines.prefix, -1)
group by unique_wins.fragment, unique_wins.answer, unique_wins.word_count
having count(*) > 1 and not bool_or(lines.is_offensive);

-- name: by_fragment
-- The row of `fragment`, if it has one. Unlike `puzzles`, this includes a choice of two words.
select * exclude (word_count) from puzzles_work.ghost -- noqa: AM04
where fragment = getvariable('fragment');
