-- Load the source at `path`: one row for each sense, or for each inflected form of a `base`.
-- sqlfluff:templater:jinja:context:table:senses_0
create or replace table internal.{{ table }} as
select
    coalesce(played, written) as word,
    written,
    part_of_speech,
    definition,
    base,
    mark is not null as is_coarse
from read_csv(
    getvariable('path'), delim = '\t', quote = '', escape = '', header = false, auto_detect = false,
    buffer_size = 1000000, max_line_size = 100000,
    columns = {
        'played': 'varchar', 'written': 'varchar', 'part_of_speech': 'varchar',
        'definition': 'varchar', 'base': 'varchar', 'mark': 'varchar'
    }
);

-- name: copy
-- Create `table` from the Parquet file `path`, which already has the columns above.
create or replace table internal.{{ table }} as
select * from read_parquet(getvariable('path')); -- noqa: AM04

-- name: usage
-- One row: whether any word of the list links to the source `table`, and the source's first entry.
select
    bool_or(written in (select links.base from links)) as is_used,
    arg_min(written, rowid) as word,
    arg_min(coalesce(definition, base), rowid) as definition_or_base
from internal.{{ table }};
