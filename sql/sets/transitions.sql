-- A subquery of levels.sql: one row for each state of `level` and each class that can come next.
-- The class's rarest letter may be any free letter that leaves enough more frequent letters; the
-- free letters rarer than it are skipped permanently. A transition must also satisfy the vowel
-- bound: see vowel_bound.py.
{% set build_side = 'lookups' if has_few_states else 'class_index' %}
{% set probe_side = 'class_index' if has_few_states else 'lookups' %}
with letters as (
    select
        bits.bit_index::uinteger as bit_index,
        1::{{ state_type }} << bits.bit_index::{{ state_type }} as letter
    from range({{ level }}, {{ max_rarest_bit + 1 }}) as bits (bit_index)
),

-- DuckDB assigns whole row groups to threads, and a level may have only a few. The branches of a
-- UNION ALL run in parallel, so split the scan into `scan_count` branches.
states as (
    {% for scan in range(scan_count) %}
        select * from levels_work.states_{{ level }}
        where (rowid >> 11) % {{ scan_count }} = {{ scan }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

lookups as (
    select
        states.*,
        states.state & ~(letters.letter - 1) as after_skips,
        letters.bit_index
        + 64 * ((states.state & {{ all_letters }}) >> {{ first_indexed_bit }})::uinteger
            as index_key,
        {{ needed or '(states.state >> %d)::integer' % mask_width }} as needed
    from states
    cross join letters
    where
        states.state & letters.letter != 0
        and bit_count((after_skips & {{ all_letters }})::{{ mask_type }}) >= needed
),

successors as (
    select
        lookups.state,
        lookups.letter_sets,
        lookups.word_sets * class_index.anagram_count as word_sets,
        class_index.class_id,
        {% if needed %}
            {{ 0 if level + 1 == max_words else 'xor(lookups.after_skips, class_index.cost)' }}
                as next_state
        {% else %}
            lookups.needed - bit_count(class_index.mask::ubigint) as next_needed,
            if(next_needed > 0, lookups.after_skips - class_index.cost, 0) as next_state
        {% endif %}
    from {{ probe_side }}
    inner join {{ build_side }} on lookups.index_key = class_index.index_key
    where class_index.mask & ~lookups.state = 0
)

{% set free_vowel_count %}
    bit_count((next_state & {{ vowel_mask }})::{{ mask_type }})
    {% for mask in vowelless_masks %}
        + (next_state & {{ mask }} = {{ mask }})::tinyint
    {% endfor %}
{% endset %}
{% if needed %}
    select * from successors
    {% if vowel_mask and remaining_words %}
        where {{ free_vowel_count }} >= {{ min_vowels[needed - min_length] }}
    {% endif %}
{% else %}
    select * exclude (next_needed) from successors
    where
        next_needed between 0 and {{ remaining_words * max_length }}
        and {{ free_vowel_count }} >= {{ min_vowels }}[next_needed + 1]
    union all by name
    select
        *, -- noqa: AM04
        0::{{ id_type }} as class_id,
        state as next_state
    from levels_work.states_{{ level }}
    where state = 0
{% endif %}
