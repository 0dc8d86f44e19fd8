-- One row for each of `words` (see valid_words.sql): the move by which the word enters the search,
-- in the format of minimax.sql. That is the move to its first forced position. A word without one
-- gets an empty move with -1 plies, which ends the round: a completed word is a win for the player
-- to move.
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
create or replace temp macro word_moves(words) as table (
    select
        valid.unforced_length as length,
        substring(valid.word, 1, valid.unforced_length) as prefix,
        substring(valid.word, valid.unforced_length + 1, 1) as move,
        {% for n in player_counts %}
            seat_bit(valid.length - 1, {{ n }}) as losers_{{ n }},
            (valid.length - valid.unforced_length - 1)::smallint as plies_{{ n }},
            valid.preference as ending_{{ n }},
        {% endfor %}
        1 as words,
        1 - (valid.length - valid.unforced_length) % 2 as to_win,
        (valid.length - valid.unforced_length) % 2 as to_lose
    from query_table(words) as valid
);
