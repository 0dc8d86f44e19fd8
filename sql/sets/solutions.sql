-- One row for each letter set: the ids of its anagram classes in any order, padded with 0. Several
-- ids are packed into each integer, because DuckDB's write time grows with the number of columns.
-- An explicit compression method saves DuckDB from analysing the alternatives.
create or replace {{ 'temp' if is_temporary }} table {{ table }}_packed ( -- noqa: PRS
    {% for cell in cells %}
        cell_{{ loop.index0 }} bigint not null
        using compression bitpacking{{ ',' if not loop.last }}
    {% endfor %}
);

create or replace {{ 'temp' if is_temporary }} view {{ table }} as
select
    {% for cell in cells %}
        {% set cell_index, is_last_cell = loop.index0, loop.last %}
        {% for n in cell %}
            (cell_{{ cell_index }} >> {{ id_bits * loop.revindex0 }}) & {{ 2 ** id_bits - 1 }}
                as class_{{ n }}{{ ',' if not (is_last_cell and loop.last) }}
        {% endfor %}
    {% endfor %}
from {{ table }}_packed;

-- name: insert_selected
-- Append `selected_sets` to `table`, in order.
insert into {{ table }}_packed
select
    {% for cell in cells %}
        0::bigint
        {% for n in cell %}
            + coalesce(class_ids[{{ n + 1 }}], 0)::bigint * {{ 2 ** (id_bits * loop.revindex0) }}
        {% endfor %}
            as cell_{{ loop.index0 }}{{ ',' if not loop.last }}
    {% endfor %}
from selected_sets
order by position;

-- name: insert_kernel_output
-- Append the letter sets that the memory engine found.
insert into {{ table }}_packed
select
    {% for cell in cells %}
        cell_{{ loop.index0 }}{{ ',' if not loop.last }}
    {% endfor %}
from kernel_output;
