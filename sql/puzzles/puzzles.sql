-- One row for each puzzle. Its difficulty is its quintile among the puzzles of its kind. Tied
-- puzzles share the quintile of their middle rank.
create view puzzles as
with all_puzzles as (
    select
        'ghost' as kind,
        fragment,
        null::varchar[] as clues,
        null::integer[] as scores,
        answer,
        ending,
        traps,
        [word_count, len(traps), length(ending) - length(fragment)] as complexity
    from puzzles_work.ghost
    -- A choice between two words is too easy, unless an edit left it to a pinned puzzle.
    where word_count > 2
    union all
    select
        'jotto' as kind,
        null as fragment,
        clues,
        scores,
        answer,
        null as ending,
        null as traps,
        complexity
    from puzzles_work.jotto
),

ranked as (
    select
        *,
        rank() over by_complexity - 1 as easier_count,
        count(*) over by_complexity as not_harder_count,
        count(*) over (partition by kind) as puzzle_count
    from all_puzzles
    window by_complexity as (partition by kind order by complexity)
)

select
    kind,
    fragment,
    clues,
    scores,
    answer,
    (1 + (5 * (easier_count + not_harder_count)) // (2 * puzzle_count))::integer as difficulty,
    ending,
    traps
from ranked;

comment on view puzzles is 'One row for each puzzle that has exactly one right answer.';
comment on column puzzles.kind is 'The game: ghost or jotto.';
comment on column puzzles.fragment is 'Ghost: the letters so far. One letter wins from there.';
comment on column puzzles.clues is 'Jotto: the guesses, which leave one word of the whole list.';
comment on column puzzles.scores is 'Jotto: the score of each guess.';
comment on column puzzles.answer is 'The winning letter, or the secret word.';
comment on column puzzles.difficulty is 'From 1 to 5, by how many words a solver must weigh.';
comment on column puzzles.ending is
'Ghost: the word that the other player ends up completing after the answer.';
comment on column puzzles.traps is
'Ghost: for each other tempting letter, the word that whoever plays it ends up completing.';

-- name: counts
select
    count(*) filter (kind = 'ghost') as ghost_puzzles,
    count(*) filter (kind = 'jotto') as jotto_puzzles
from puzzles;

-- name: read
select * from puzzles -- noqa: AM04
order by kind, fragment, answer;
