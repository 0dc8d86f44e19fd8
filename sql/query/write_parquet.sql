-- Write the result of `wordlore_query`, the user's query, to `path`.
-- sqlfluff:templater:jinja:context:path:'result.parquet'
-- sqlfluff:templater:jinja:context:version:'1.0'
copy (from query(getvariable('wordlore_query'))) -- noqa: PRS
to {{ path }} (
    format parquet, compression zstd, use_tmp_file false,
    kv_metadata { 'wordlore_version': {{ version }} }
);
