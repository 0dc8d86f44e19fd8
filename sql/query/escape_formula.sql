-- Prevent CSV formula injection: return `cell` as text, with an apostrophe wherever a spreadsheet
-- could start a formula. That is at the start of the value, and after a semicolon, tab or newline
-- inside it: a spreadsheet whose delimiter is not a comma starts a new cell there, despite quoting.
create or replace temp macro escape_formula(cell) as if(
    regexp_full_match(typeof(cell), 'BOOLEAN|FLOAT|DOUBLE|BIGNUM|DECIMAL\(.*\)|[A-Z]*INT(EGER)?')
    or not regexp_matches(cell::varchar, '[-=+@－＝＋＠\t\r\n]'),
    cell::varchar,
    regexp_replace(
        regexp_replace(
            cell::varchar, '(^|[;\t\r\n])(([\pZ"]|[^\PC\t\r\n])*[-=+@－＝＋＠])', '\1''\2', 'g'
        ),
        '^([\t\r\n])',
        '''\1'
    )
);
