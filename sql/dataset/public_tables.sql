-- One row for each table or view of the schema `main`, with its comment.
select
    table_name,
    comment
from duckdb_tables()
where database_name = current_database() and schema_name = 'main'
union all
select
    view_name,
    comment
from duckdb_views()
where database_name = current_database() and schema_name = 'main';

-- name: columns
-- One row for each of their columns. A join and a sorted aggregate would triple the time to plan.
select
    table_name,
    column_name,
    data_type,
    comment
from duckdb_columns()
where database_name = current_database() and schema_name = 'main'
order by column_index;
