-- An expression of letter_macros.sql: the list of the letters of `text`, in an encoded alphabet.
-- `token_pattern` matches the longest key. `boundary_map` has ";dangos:d a n g o s" for each
-- boundary entry: one string binds much faster than a large map.
{% if boundary_map %}
    flatten(list_transform(
        regexp_extract_all(text, {{ token_pattern }}),
        lambda letter_token: case
            when length(letter_token) = 1 or list_contains({{ letters }}, letter_token)
                then [letter_token]
            else string_split(split_part(
                split_part({{ boundary_map }}, ';' || letter_token || ':', 2), ';', 1
            ), ' ')
        end
    ))
{% else %}
    regexp_extract_all(text, {{ token_pattern }})
{% endif %}
