-- The table macro `fold_tokens`: the rows of `relation`, with `word`, their column `token` in the
-- alphabet's characters. It is for text that is not a list entry, such as that of a definition.
create or replace temp macro fold_tokens(relation) as table (
    with folding as (
        select
            map(list(symbol), list(letters)) as folds,
            coalesce(any_value(letters) filter (symbol = 'I'), 'i') as lower_i -- Dotless in Turkish
        from normalise_work.folds
    ),

    lowered as (
        select
            tokens.*,
            lower(replace(nfc_normalize(tokens.token), 'I', folding.lower_i)) as lower_token
        from query_table(relation) as tokens -- noqa: RF02
        cross join folding
    )

    select
        lowered.* exclude (lower_token), -- noqa: AM04,RF02
        case
            when strlen(lowered.lower_token) = length(lowered.lower_token) then lowered.lower_token
            else array_to_string(list_transform(
                string_split(lowered.lower_token, ''),
                lambda x: coalesce(map_extract_value(folding.folds, x), x) -- noqa: RF02
            ), '')
        end as word
    from lowered
    cross join folding
);
