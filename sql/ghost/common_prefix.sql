-- Add `common_prefix_length` to rows sorted by `word`: the length of the longest common prefix with
-- the previous word. DuckDB has no such function, so this is an unrolled binary search.

-- 1 if the words share a prefix of length `size`. `previous` sorts before `word`, so it has that
-- prefix unless it also sorts before the prefix.
create or replace temp macro has_prefix(previous, word, size) as (
    (previous >= substring(word, 1, size))::integer
);

create or replace temp macro with_common_prefix(sorted_rows) as table (
    with adjacent_words as (
        -- A window without ORDER BY uses the input order, which is much cheaper than a sort.
        select
            *,
            lag(word, 1, '') over () as previous
        from query_table(sorted_rows)
    ),

    binary_search as (
        select
            *,
            8 * has_prefix(previous, word, 8) as by_8,
            by_8 + 4 * has_prefix(previous, word, by_8 + 4) as by_4,
            by_4 + 2 * has_prefix(previous, word, by_4 + 2) as by_2,
            by_2 + has_prefix(previous, word, by_2 + 1) as by_1
        from adjacent_words
    )

    -- Common prefixes of 15 or more letters are rare, and use a linear scan.
    select
        * exclude (previous, by_8, by_4, by_2, by_1),
        case
            when by_1 < 15 then by_1
            else list_sum([
                has_prefix(previous, word, n) for n in range(1, length(word) + 1)  -- noqa: PRS
            ])::integer
        end as common_prefix_length
    from binary_search
);
