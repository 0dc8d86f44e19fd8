-- Write the rows of the query `rows` to `path`. Returns the row count.
-- sqlfluff:templater:jinja:context:path:'words.csv'
-- sqlfluff:templater:jinja:context:metadata:'key': 'value'
-- sqlfluff:templater:jinja:context:projection:word
-- sqlfluff:templater:jinja:context:rows:from words

-- name: parquet
copy ({{ rows }}) -- noqa: PRS
to {{ path }} (
    format parquet, compression zstd, row_group_size 16384, use_tmp_file false,
    kv_metadata { {{ metadata }} },
    write_bloom_filter false, -- Only columns with few distinct values would get one.
    dictionary_size_limit 256 -- Dictionary encoding fails on words; stopping early saves 20%.
);

-- name: csv
copy (
    select {{ projection }}
    from ({{ rows }})
)
to {{ path }} (format csv, header, compression 'none', use_tmp_file false);
