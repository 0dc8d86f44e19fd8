-- The disk engine's tables, one group for each level (number of words), and the statements that
-- fill them. Each statement processes one hash `partition` of the states, so that the build side of
-- its join fits in memory.
--
-- A state is the mask of free letters. If word lengths vary, the number of letters still needed is
-- stored above those bits. A complete set has state 0, and is padded with class id 0.
--
-- The tables are in a separate database file at `path`, because DuckDB would spill a temporary
-- table again after each scan. The file is read only a few times, so it has no compression and no
-- WAL.
attach {{ path }} as levels_work ( -- noqa: PRS
    type duckdb, row_group_size {{ row_group_size }}, recovery_mode no_wal_writes
);

{% set column_options = 'not null using compression uncompressed' %}
{% for level in range(max_words) %}
    -- One row for each state, with the number of partial sets that reach it.
    create table levels_work.states_{{ level }} (
        state {{ state_type }} {{ column_options }},
        letter_sets {{ count_type }} {{ column_options }},
        word_sets {{ count_type }} {{ column_options }}
    );

    -- One row for each transition towards a complete set. The last level has the set counts.
    create table levels_work.transitions_{{ level }} (
        state {{ state_type }} {{ column_options }},
        class_id {{ id_type }} {{ column_options }},
        {% if loop.last %}
            letter_sets {{ count_type }} {{ column_options }},
            word_sets {{ count_type }} {{ column_options }},
        {% endif %}
        next_state {{ state_type }} {{ column_options }}
    );

    -- One row for each partial set that can be completed.
    create table levels_work.paths_{{ level }} (
        {% for cell in cells if cell[0] < level %}
            cell_{{ loop.index0 }} bigint {{ column_options }},
        {% endfor %}
        state {{ state_type }} {{ column_options }}
    );
{% endfor %}

insert into levels_work.states_0 values ({{ initial_state }}, 1, 1);
insert into levels_work.paths_0 values ({{ initial_state }});

-- name: insert_states
insert into levels_work.states_{{ level + 1 }}
select
    next_state as state,
    sum(letter_sets) as letter_sets,
    sum(word_sets) as word_sets
from ({% include 'sets/transitions.sql' %}) as transitions
{% if partition_count > 1 %}
    where hash(next_state) % {{ partition_count }} = {{ partition }}
{% endif %}
group by next_state;

-- name: count_sets
select
    coalesce(sum(letter_sets), 0) as letter_sets,
    coalesce(sum(word_sets), 0) as word_sets
{% if is_stored %}
    from levels_work.transitions_{{ level }};
{% else %}
    from ({% include 'sets/transitions.sql' %}) as transitions;
{% endif %}

-- name: insert_transitions
insert into levels_work.transitions_{{ level }}
select
    transitions.state,
    transitions.class_id,
    {% if level + 1 == max_words %}
        transitions.letter_sets,
        transitions.word_sets,
    {% endif %}
    transitions.next_state
from ({% include 'sets/transitions.sql' %}) as transitions -- noqa: CV06
{% if level + 1 < max_words %}
    semi join ( -- noqa: ST05
        select distinct state from levels_work.transitions_{{ level + 1 }}
        {% if partition_count > 1 %}
            where hash(state) % {{ partition_count }} = {{ partition }}
        {% endif %}
    ) as live_states on transitions.next_state = live_states.state -- noqa: CV06
{% elif partition_count > 1 %}
    where hash(transitions.state) % {{ partition_count }} = {{ partition }} -- noqa: CV06
{% endif %};

-- name: insert_paths
{% set is_last = level + 1 == max_words %}
{% set build_side = 'paths' if has_fewer_paths else 'transitions' %}
{% set probe_side = 'transitions' if has_fewer_paths else 'paths' %}
insert into {{ table ~ '_packed' if is_last else 'levels_work.paths_' ~ (level + 1) }}
with paths as (
    select * from levels_work.paths_{{ level }}
    where hash(state) % {{ partition_count }} = {{ partition }}
),

transitions as (
    select * from levels_work.transitions_{{ level }}
    where hash(state) % {{ partition_count }} = {{ partition }}
)

select
    {% for cell in cells %}
        {% if cell[-1] < level %}
            paths.cell_{{ loop.index0 }},
        {% elif cell[0] == level %}
            transitions.class_id::bigint as cell_{{ loop.index0 }}
        {% elif cell[0] < level %}
            paths.cell_{{ loop.index0 }} * {{ 2 ** id_bits }} + transitions.class_id
                as cell_{{ loop.index0 }}
        {% endif %}
    {% endfor %}
    {% if not is_last %}, transitions.next_state as state{% endif %}
from {{ probe_side }}
inner join {{ build_side }} on {{ probe_side }}.state = {{ build_side }}.state;

-- name: drop_tables
{% for name in table_names %}
    drop table levels_work.{{ name }};
{% endfor %}

-- name: detach
-- Drop the tables first, because DETACH would write them to disk.
{% for level in range(max_words) %}
    {% for kind in ('states', 'transitions', 'paths') %}
        drop table if exists levels_work.{{ kind }}_{{ level }};
    {% endfor %}
{% endfor %}
drop table temp.class_index;
detach levels_work; -- noqa: PRS
