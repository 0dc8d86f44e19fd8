-- The categories that `diff` compares. Each part fills `items` from the default database.

-- name: ghost_opening
create or replace temp table items as
select unnest(best_moves) as item from ghost
where prefix = '' and outcome = 'win';

-- name: ghost_label
-- If `letters` is set, only the labels under those first letters can differ.
-- sqlfluff:templater:jinja:context:letters:None
create or replace temp table items as
select
    prefix as item,
    outcome = 'win' as state,
    outcome = 'win' as level
from ghost
where {{ 'true' if letters is none else 'contains(%s, prefix[1])' % quote_literal(letters) }};

-- name: ghost_crib
create or replace temp table items as
select distinct word as item from ghost_cribs;

-- name: ghost_rule_opening
-- Covers the rule sets that both datasets have, except the one that is the view `ghost` in both.
create or replace temp table items as
with default_min_lengths as (
    select split_part(value, ',', 1)::integer as min_length from previous.main.settings
    where stage = 'ghost' and name = 'min_length'
    intersect
    select split_part(value, ',', 1)::integer as min_length from wordlore.main.settings
    where stage = 'ghost' and name = 'min_length'
),

common_rule_sets as (
    select (variant, min_length, vocabulary, players) as rules from previous.ghost_work.rule_sets
    intersect
    select (variant, min_length, vocabulary, players) as rules from wordlore.ghost_work.rule_sets
    except
    select ('classic', min_length, 'all', 2) as rules from default_min_lengths
)

select
    format(
        '{}, {} letters or more, {} words, {} players: {}',
        variant::varchar, min_length, vocabulary::varchar, players, unnest(best_moves)
    ) as item
from ghost_positions
where
    prefix = ''
    and outcome = 'win'
    and (variant::varchar, min_length, vocabulary::varchar, players)
    in (select common_rule_sets.rules from common_rule_sets);

-- name: ghost_rule_outcome
-- With more than two players, an empty position that is not a win can be a loss or open.
create or replace temp table items as
select
    format(
        '{}, {} letters or more, {} words, {} players: ',
        variant::varchar, min_length, vocabulary::varchar, players
    ) as item,
    outcome as state,
    list_position(['loss', 'open', 'win'], outcome) as level
from ghost_positions
where prefix = '' and players > 2;

-- name: ghost_searched_opening
-- A first letter wins if the resulting position is a loss for the opponent.
create or replace temp table items as
with common_rule_sets as (
    select (variant, min_length, vocabulary) as rules from previous.ghost_searches
    intersect
    select (variant, min_length, vocabulary) as rules from wordlore.ghost_searches
)

select
    format(
        '{}, {} letters or more, {} words, 2 players: {}', variant, min_length, vocabulary, position
    ) as item
from ghost_searches
where
    position != ''
    and outcome = 'loss'
    and (variant, min_length, vocabulary) in (select common_rule_sets.rules from common_rule_sets);
