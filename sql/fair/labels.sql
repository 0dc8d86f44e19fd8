-- The bundled labels of the list's language: one row per normalised word. `label` is 'fair', or the
-- reason why the word is not. Each parameter is a JSON array.
create temp table labels as
select
    unnest(from_json(getvariable('words'), '["varchar"]')) as word,
    unnest(from_json(getvariable('spellings'), '["varchar"]')) as spelling,
    unnest(from_json(getvariable('labels'), '["varchar"]')) as label;
