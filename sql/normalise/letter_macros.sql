-- The macros that convert between text, lists of letters, and codes. core/alphabet.py has the same
-- rules in Python; tests/cases/letters.json tests both. DuckDB 1.4 cannot read `if()` in them.

-- name: single_characters
-- Each letter is one character, and is its own code.
create or replace macro wordlore.main.split_letters(text) as
case when text = '' then [] else string_split(text, '') end;
create or replace macro wordlore.main.count_letters(text) as length(text);
create or replace macro wordlore.main.join_letters(letters) as array_to_string(letters, '');
create or replace macro wordlore.main.encode_letters(text) as (text);
create or replace macro wordlore.main.decode_letters(text) as (text);

-- name: encoded
-- `letters` is the alphabet, whose codes start at `first_code`. The documented macros include
-- split_letters.sql, because a macro of an attached database cannot call another. An argument is
-- substituted wherever it occurs, so `list_transform([value], ...)[1]` is used to evaluate it once.
-- sqlfluff:templater:jinja:context:letters:letters
-- sqlfluff:templater:jinja:context:first_code:57344
-- sqlfluff:templater:jinja:context:token_pattern:'a'
-- sqlfluff:templater:jinja:context:boundary_map:boundaries
-- sqlfluff:templater:jinja:context:code_pattern:'a'
-- sqlfluff:templater:jinja:context:pair_pattern:'a'
-- sqlfluff:templater:jinja:context:boundary_pattern:'a'
-- noqa: disable=RF02
create or replace macro wordlore.main.split_letters(text) as (
    {% include 'normalise/split_letters.sql' %}
);

create or replace macro wordlore.main.count_letters(text) as len(
    {% include 'normalise/split_letters.sql' %}
);

-- Each step appends the end of the next segment: the longest whose text splits into its letters.
create or replace macro wordlore.main.join_letters(letters) as list_transform(
    [letters::varchar[]],
    lambda all_letters: list_transform( -- noqa: LT01
        [list_reduce( -- noqa: PRS
            list_transform(all_letters, lambda one_letter: [0::bigint]),
            lambda ends, unused: case
                when ends[-1] = len(all_letters) then ends
                else list_append(ends, list_max(list_filter(
                    generate_series(ends[-1] + 1, len(all_letters)),
                    lambda last_index: last_index = ends[-1] + 1
                    or all_letters[ends[-1] + 1:last_index] = list_transform(
                        [array_to_string(all_letters[ends[-1] + 1:last_index], '')],
                        lambda text: {% include 'normalise/split_letters.sql' %}
                    )[1]
                )))
            end,
            [0::bigint]
        )],
        lambda segment_ends: array_to_string(list_transform(
            all_letters,
            lambda one_letter, n: case
                when n > 1 and list_contains(segment_ends, n - 1) then '|' || one_letter
                else one_letter
            end
        ), '')
    )[1]
)[1];

create or replace macro wordlore.main.encode_letters(text) as (
    case
        when regexp_full_match(text, {{ code_pattern }}) then text
        else array_to_string(list_transform(
            {% include 'normalise/split_letters.sql' %},
            lambda one_letter: coalesce(
                chr({{ first_code - 1 }} + list_position({{ letters }}, one_letter)), one_letter
            )
        ), '')
    end
);

-- `join_letters` is slow, so it is used only if the text has two adjacent letters that could be
-- read as one (`pair_pattern`), or the text of a boundary entry (`boundary_pattern`).
{% set decoded_letters %}
    list_transform(string_split(text, ''), lambda letter_code: coalesce(
        list_extract({{ letters }}, greatest(0, unicode(letter_code) - {{ first_code - 1 }})),
        letter_code
    ))
{% endset %}
create or replace macro wordlore.main.decode_letters(text) as coalesce(
    case
        when not regexp_matches(text, {{ code_pattern }}) then text
        when regexp_matches(text, {{ pair_pattern }}) then null
        {% if boundary_map %}
            else list_filter(
                [array_to_string({{ decoded_letters }}, '')],
                lambda plain_text: not regexp_matches(plain_text, {{ boundary_pattern }})
            )[1]
        {% else %}
            else array_to_string({{ decoded_letters }}, '')
        {% endif %}
    end,
    join_letters({{ decoded_letters }}) -- Only once, since every use of it is slow to plan.
);

-- name: comments
comment on function split_letters is 'The list of the letters of a word or fragment.';
comment on function count_letters is 'The number of letters in a word or fragment.';
comment on function join_letters is 'The word or fragment that has a list of letters.';
