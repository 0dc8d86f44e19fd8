-- One row for each Jotto puzzle. Each column is passed as a JSON array.
create table puzzles_work.jotto as
select
    unnest(from_json(getvariable('answer'), '["varchar"]')) as answer,
    unnest(from_json(getvariable('clues'), '[["varchar"]]')) as clues,
    unnest(from_json(getvariable('scores'), '[["integer"]]')) as scores,
    unnest(from_json(getvariable('complexity'), '[["integer"]]')) as complexity;
