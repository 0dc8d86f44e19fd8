-- One row: the default database's file, its block count, and its block size in bytes.
select
    attached.path,
    sizes.total_blocks,
    sizes.block_size
from pragma_database_size() as sizes
inner join duckdb_databases() as attached on sizes.database_name = attached.database_name
where sizes.database_name = current_database();

-- name: space
-- One row: the bytes of the file that are in use, and those that are free.
select
    used_blocks * block_size as used,
    free_blocks * block_size as free
from pragma_database_size()
where database_name = current_database();

-- name: tables
select format('"{}"."{}"', replace(schema_name, '"', '""'), replace(table_name, '"', '""')) as name
from duckdb_tables()
where database_name = current_database();

-- name: is_past
-- Whether `table` has data in a block whose index is at least `blocks`.
select bool_or(list_max([block_id] || additional_block_ids) >= getvariable('blocks')) as is_past
from pragma_storage_info(getvariable('table'));
