-- The public view of the encoded relation `name`, with the comments of its `columns`.
-- sqlfluff:templater:jinja:context:name:words
-- sqlfluff:templater:jinja:context:projection:word
-- sqlfluff:templater:jinja:context:columns:[]
create or replace view wordlore.main.{{ name }} as
select {{ projection }} from encoded.{{ name }};

{% for column in columns if column.comment %}
    {% set view = 'wordlore.main.' ~ name %}
    {% if loop.first %}
        comment on view {{ view }} is {{ quote_literal(column.relation_comment) }};
    {% endif %}
    comment on column {{ view }}."{{ column.name }}" is {{ quote_literal(column.comment) }};
{% endfor %}

-- name: columns
-- One row for each column of the encoded relation `name`.
with relations as (
    select
        table_oid,
        comment
    from duckdb_tables()
    union all
    select
        view_oid,
        comment
    from duckdb_views()
)

select
    fields.column_name as name,
    fields.data_type as type, -- noqa: RF04
    fields.comment,
    relations.comment as relation_comment
from duckdb_columns() as fields
inner join relations on fields.table_oid = relations.table_oid
where
    fields.database_name = 'wordlore'
    and fields.schema_name = 'encoded'
    and fields.table_name = getvariable('name')
order by fields.column_index;
