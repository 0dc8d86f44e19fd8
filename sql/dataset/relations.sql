-- One row for each table or view of the default database, by schema and name, with its kind.
select
    lower(schema_name || '.' || table_name) as name,
    'table' as kind
from duckdb_tables()
where database_name = current_database()
union all
select
    lower(schema_name || '.' || view_name) as name,
    'view' as kind
from duckdb_views()
where database_name = current_database();
