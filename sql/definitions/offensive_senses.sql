-- One row per sense whose text or headword contains an offensive word. The parameter `offensive` is
-- the pattern for derivatives, as in normalise/candidates.sql.
create temp view sense_chunks as
select
    source_number,
    row_id,
    unnest(string_split(headword || ' ' || definition, ' ')) as chunk
from source_rows
where definition is not null;

-- The regular expression is slow, so it runs once for each distinct chunk.
create temp table chunk_tokens as
with distinct_chunks as (
    select distinct chunk from sense_chunks
)

select
    chunk,
    unnest(regexp_extract_all(chunk, '(?i)(?:l·l|[\pL\pM])+')) as token
from distinct_chunks;

create temp table offensive_chunks as
select chunk from fold_tokens('chunk_tokens')
where
    regexp_matches(word, getvariable('offensive'))
    or encode_letters(word) in (
        select marks.word from normalise_work.marks
        union all
        select words.word from words
        where words.is_offensive
    );

create temp table offensive_senses as
select distinct
    source_number,
    row_id
from sense_chunks
where chunk in (select offensive_chunks.chunk from offensive_chunks);

drop table chunk_tokens;
drop table offensive_chunks;

-- name: add_english
-- Add the senses of `source_numbers` whose text contains one of the English `words`, or a word
-- that matches `offensive`.
insert into offensive_senses
with tokens as (
    select
        source_number,
        row_id,
        unnest(regexp_extract_all(lower(definition), '[\pL\pM]+')) as token
    from source_rows
    where list_contains(getvariable('source_numbers')::integer[], source_number)
)

select
    source_number,
    row_id
from tokens
where
    regexp_matches(token, getvariable('offensive'))
    or token in (select unnest(getvariable('words')::varchar[]))
except
select
    source_number,
    row_id
from offensive_senses;
