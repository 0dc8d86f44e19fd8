-- Convert each row of `wordlore_query`, the user's query, to text. There is one part per format.
-- sqlfluff:templater:jinja:context:escape_macro:escape_formula

-- name: text
select cast(columns(*) as varchar) from query(getvariable('wordlore_query'));

-- name: json
-- A duplicate column name gets a suffix.
select cast(to_json(wordlore_row) as varchar) as line
from query(getvariable('wordlore_query')) as wordlore_row;

-- name: csv
-- NULL is an empty field, and an empty string is "". Python's csv module cannot distinguish them.
create or replace temp macro wordlore_csv_field(cell) as case
    when cell is null then ''
    when regexp_matches(cell, '^$|[",\r\n]') then '"' || replace(cell, '"', '""') || '"'
    else cell
end;

select concat_ws(',', unpack(wordlore_csv_field({{ escape_macro }}(columns(*))::varchar))) as line
from query(getvariable('wordlore_query'));
