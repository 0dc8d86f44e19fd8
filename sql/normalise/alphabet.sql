-- One row for each of `letters`.
create table wordlore.main.alphabet as
select
    generate_subscripts(getvariable('letters')::varchar[], 1)::integer as position,
    unnest(getvariable('letters')::varchar[]) as letter;

comment on table alphabet is 'One row for each letter of the alphabet.';
comment on column alphabet.position is 'Its position in alphabetical order, from 1.';
comment on column alphabet.letter is 'The letter, which may have several characters.';

-- name: create_encoding
-- One row, only for an encoded alphabet: the fields of `Alphabet`.
create schema if not exists encoded;

create table normalise_work.encoding as
select
    getvariable('letters')::varchar[] as letters,
    getvariable('boundaries')::varchar[] as boundaries;

-- name: read_encoding
select
    letters,
    boundaries
from query_table(getvariable('table'));

-- name: word_columns
-- One row for each of the `tables` of `normalise_work` that has words, with its columns.
select
    table_name,
    list(column_name) as column_names
from duckdb_columns()
where
    database_name = 'wordlore' and schema_name = 'normalise_work'
    and list_contains(getvariable('tables'), table_name)
group by table_name
having list_contains(column_names, 'word');

-- name: encode_table
-- Encode the words and base forms of `table`, which has `columns`. A NULL spelling stands for the
-- word's text, so it must be filled in.
-- sqlfluff:templater:jinja:context:table:forms
-- sqlfluff:templater:jinja:context:columns:['word', 'base', 'spelling']
create or replace table normalise_work.{{ table }} as
select
    * replace ( -- noqa: AM04
        {% if 'base' in columns %}encode_letters(base) as base,{% endif %}
        {% if 'spelling' in columns %}coalesce(spelling, word) as spelling,{% endif %}
        encode_letters(word) as word
    )
from normalise_work.{{ table }}
order by all;
