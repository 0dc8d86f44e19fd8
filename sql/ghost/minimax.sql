-- The minimax rule of Ghost: one row for each source position of `moves`, with its label for each
-- of `player_counts`. One pass computes them all, because grouping the moves is most of the cost.
--
-- A move has the `prefix` and `length` of its source position, and the label of the resulting one.
-- In a label, `losers` is a bit mask of the seats that may lose, `plies` is the number of moves
-- left, and `ending` is the preference of the word in which best play ends.
-- sqlfluff:templater:jinja:context:player_counts:[2, 3]
-- sqlfluff:templater:jinja:context:has_best_moves:True
-- sqlfluff:templater:jinja:context:has_margins:True

-- 0 if the round is over, 1 if the mover cannot lose, 3 if the mover must lose, and otherwise 2.
create or replace temp macro risk(losers, plies, mover_bit) as (
    case
        when plies < 0 then 0
        when losers & mover_bit = 0 then 1
        when losers = mover_bit then 3
        else 2
    end
);

-- The mover minimises risk, then plies if safe (and otherwise maximises them), then `ending`. The
-- three keys are packed into one integer, so that the optimal move has the minimum `cost`.
create or replace temp macro cost(risk, plies, ending) as (
    (risk::bigint << 48) | (if(risk <= 1, 16384 + plies, 16384 - plies)::bigint << 32) | ending
);
create or replace temp macro unpack_risk(cost) as (cost >> 48);
create or replace temp macro unpack_plies(cost) as (
    if(unpack_risk(cost) = 0, -1, abs(((cost >> 32) & 65535) - 16384))::smallint
);
create or replace temp macro unpack_ending(cost) as ((cost & 4294967295)::integer);

-- Every move of minimum risk is a best move, but in a two-player loss it must also maximise plies.
create or replace temp macro is_best(cost, min_cost, players) as (
    unpack_risk(cost) = unpack_risk(min_cost)
    and (players > 2 or unpack_risk(cost) < 3 or unpack_plies(cost) = unpack_plies(min_cost))
);

create or replace temp macro apply_minimax(moves) as table (
    with move_costs as materialized (
        select
            {% for n in player_counts %}
                cost(
                    risk(losers_{{ n }}, plies_{{ n }}, seat_bit(length, {{ n }})),
                    plies_{{ n }},
                    ending_{{ n }}
                ) as cost_{{ n }},
            {% endfor %}
            *
        from query_table(moves)
    ),

    min_costs as (
        select
            {% for n in player_counts %}
                min(cost_{{ n }}) as min_cost_{{ n }},
            {% endfor %}
            prefix
        from move_costs
        group by prefix
    ),

    flagged_moves as (
        select
            {% for n in player_counts %}
                is_best(move_costs.cost_{{ n }}, min_costs.min_cost_{{ n }}, {{ n }})
                    as is_best_{{ n }},
            {% endfor %}
            move_costs.*
        from move_costs
        inner join min_costs on move_costs.prefix = min_costs.prefix
    )

    select
        {% for n in player_counts %}
            bit_or(if(is_best_{{ n }}, losers_{{ n }}, 0)) as losers_{{ n }},
            unpack_plies(min(cost_{{ n }})) + 1 as plies_{{ n }},
            unpack_ending(min(cost_{{ n }})) as ending_{{ n }},
            {% set best_moves = 'string_agg(if(is_best_%d, move, null), chr(10))' % n %}
            {{ best_moves if has_best_moves else "''" }} as best_moves_{{ n }},
        {% endfor %}
        {% if has_margins %}
            -- To lose, every move must lead to a win for the opponent. To win, one must lead to a
            -- loss that is still in the game. all_margins.sql describes these columns.
            sum(words)::integer as words,
            coalesce(min(if(to_lose < words, to_lose, null)), sum(words))::integer as to_win,
            sum(to_win)::integer as to_lose,
        {% endif %}
        min(length) as length,
        prefix
    from flagged_moves
    group by prefix
);
