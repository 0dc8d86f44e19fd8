-- Copy the public tables and their dependencies to the attached database `download`, and detach it.
-- sqlfluff:templater:jinja:context:schemas:['sets_work']
-- sqlfluff:templater:jinja:context:relations:{}
-- sqlfluff:templater:jinja:context:tables:[]
-- sqlfluff:templater:jinja:context:macros:[]
use download;
create type tier as enum('common', 'familiar', 'rare');

{% for schema in schemas %}
    create schema {{ schema }};
{% endfor %}

{% for name, parameters, definition in macros %}
    create macro {{ name }}({{ parameters }}) as {{ definition }};
{% endfor %}

-- The row order of work tables depends on the build history. Sorting makes the file reproducible.
{% for name, relation in relations.items() %}
    {% set order = 'order by all' if relation.needs_sorting else '' %}
    {{ relation.view_sql or 'create table %s as from %s %s;' % (name, relation.source, order) }}
{% endfor %}

{% for table in tables %}
    {% set kind = 'view' if relations[table.name].view_sql else 'table' %}
    {% set name = 'download.main.' ~ table.name %}
    comment on {{ kind }} {{ name }} is {{ quote_literal(table.description) }};
    {% for column in table.columns %}
        comment on column {{ name }}."{{ column.name }}" is {{ quote_literal(column.description) }};
    {% endfor %}
{% endfor %}

use wordlore;
force checkpoint download; -- noqa: PRS
detach download; -- noqa: PRS

-- name: shadows
-- Shadowed so that it is exported as rows: the stored view reads --never-secret and the bans.
create or replace temp view fair_words as
select * from wordlore.fair_words; -- noqa: AM04

-- Shadowed so that it is sorted on export: incremental builds change its row order.
create or replace temp view puzzles as
select * from wordlore.puzzles; -- noqa: AM04

-- name: relations
-- One row for each table or view. A temporary view of the same name replaces it as the source.
with relations as (
    select
        database_name,
        schema_name,
        table_name as name,
        null as view_sql
    from duckdb_tables()
    union all
    select
        database_name,
        schema_name,
        view_name as name,
        sql as view_sql
    from duckdb_views()
),

stored as (
    select
        if(schema_name = 'main', name, schema_name || '.' || name) as name,
        view_sql,
        'wordlore.' || schema_name || '.' || name as source
    from relations
    where database_name = 'wordlore'
)

select
    stored.name,
    if(shadows.name is null, stored.view_sql, null) as view_sql,
    coalesce('temp.main."' || shadows.name || '"', stored.source) as source
from stored
left join relations as shadows on stored.name = shadows.name and shadows.database_name = 'temp';

-- name: macros
-- One row for each macro among the public `names`, in their order.
select
    function_name,
    array_to_string(parameters, ', ') as parameters,
    macro_definition
from duckdb_functions()
where database_name = 'wordlore' and list_contains(getvariable('names'), function_name)
order by list_position(getvariable('names'), function_name);

-- name: columns
-- One row for each column of `table_name`.
select
    column_name as name,
    column_type as type -- noqa: RF04
from (describe select * from query_table(getvariable('table_name'))); -- noqa
