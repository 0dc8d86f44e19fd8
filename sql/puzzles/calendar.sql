-- One row for each date and kind. `days` (from `first_date`), `puzzle_ids` and `pinned` are JSON
-- arrays with an element per row, and `puzzles` is a JSON array of the distinct puzzles.
-- Commands read this table and not the view, because upgrade_4.sql provides only this name.
create or replace table puzzles_work.calendar as
with days as (
    select
        unnest(from_json(getvariable('days'), '["integer"]')) as day_index,
        unnest(from_json(getvariable('puzzle_ids'), '["integer"]')) as puzzle_id,
        unnest(from_json(getvariable('pinned'), '["boolean"]')) as is_pinned
),

scheduled as (
    select
        unnest(
            from_json(
                getvariable('puzzles'),
                '[{"puzzle_id": "integer", "kind": "varchar", "answer": "varchar",
                "fragment": "varchar", "clues": ["varchar"], "scores": ["integer"],
                "difficulty": "integer", "ending": "varchar", "traps": ["varchar"]}]'
            ),
            max_depth := 2
        )
)

select
    getvariable('first_date')::date + days.day_index as date,
    scheduled.kind,
    scheduled.answer,
    days.is_pinned,
    scheduled.fragment,
    scheduled.clues,
    scheduled.scores,
    scheduled.difficulty,
    scheduled.ending,
    scheduled.traps
from days
inner join scheduled on days.puzzle_id = scheduled.puzzle_id
order by days.day_index, scheduled.kind;

create or replace view calendar as
select * from puzzles_work.calendar; -- noqa: AM04

comment on view calendar is
'One row for each date and kind of puzzle, from 2026 to 2041. Other dates repeat this cycle.';
comment on column calendar.date is 'The date on which the puzzle is played.';
comment on column calendar.kind is 'The puzzle: secret, ghost or jotto.';
comment on column calendar.answer is 'The winning letter, or the secret word.';
comment on column calendar.is_pinned is 'Whether a schedule file sets the puzzle.';
comment on column calendar.fragment is 'Ghost: the letters so far. One letter wins from there.';
comment on column calendar.clues is 'Jotto: the guesses, which leave one word of the whole list.';
comment on column calendar.scores is 'Jotto: the score of each guess.';
comment on column calendar.difficulty is 'From 1 to 5, by how many words a solver must weigh.';
comment on column calendar.ending is
'Ghost: the word that the other player ends up completing after the answer.';
comment on column calendar.traps is
'Ghost: for each other tempting letter, the word that whoever plays it ends up completing.';

-- name: banned_words
-- One row for each banned word, including the bans of words that no list has.
select word from normalise_work.banned
where spelling is null
union
select word from normalise_work.bans;

-- name: by_date
-- One row for each puzzle of `dates`, a comma-separated list.
select * exclude (is_pinned) from puzzles_work.calendar -- noqa: AM04
where date in (select unnest(string_split(getvariable('dates'), ','))::date);

-- name: copy_previous
-- Run this with the baseline as the default database, since a view there has unqualified names.
-- The text is decoded, because the two datasets may have different alphabets.
create or replace temp table previous_calendar as
select
    date,
    kind,
    decode_letters(concat_ws(' ', answer, fragment, array_to_string(clues, ' '))) as puzzle_text
from puzzles_work.calendar;

-- name: changed
-- One row for each date and kind whose question or answer differs from `previous_calendar`.
select
    coalesce(old_rows.date, new_rows.date) as date,
    coalesce(old_rows.kind, new_rows.kind) as kind
from previous_calendar as old_rows
full join puzzles_work.calendar as new_rows
    on old_rows.date = new_rows.date and old_rows.kind = new_rows.kind
where
    old_rows.puzzle_text is distinct from
    decode_letters(
        concat_ws(' ', new_rows.answer, new_rows.fragment, array_to_string(new_rows.clues, ' '))
    );

-- name: by_puzzle
-- One row for each distinct puzzle, with the `days` from `first_date` on which it is played.
select
    * exclude (date, is_pinned), -- noqa: AM04
    list(date - getvariable('first_date')::date order by date) as days
from puzzles_work.calendar
group by all
order by all;
