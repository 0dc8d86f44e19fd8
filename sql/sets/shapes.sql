-- One row for each requested shape, numbered from 1.
create table sets_work.shapes (
    shape_number integer not null,
    shape varchar not null,
    letters integer not null,
    shortest integer not null,
    longest integer not null,
    letter_sets bigint not null,
    word_sets hugeint not null,
    estimate hugeint, -- For a sample: the estimated total number of letter sets.
    obstacle varchar -- Why no set exists, if that can be determined without a search.
);

-- name: insert
insert into sets_work.shapes values (
    getvariable('shape_number'), getvariable('name'), getvariable('letter_count'),
    getvariable('min_length'), getvariable('max_length'), getvariable('letter_sets'),
    getvariable('word_sets'), getvariable('estimate'), getvariable('obstacle')
);

-- name: create_public_view
create view shapes as
select
    shape,
    letter_sets,
    try_cast(word_sets as bigint) as word_sets,
    estimate is not null as is_sample,
    estimate::double as estimate
from sets_work.shapes
order by shape_number;

comment on view shapes is 'One row for each shape of set that was asked for.';
comment on column shapes.shape is
'4x6 is four words of six letters; 26:4 is 26 letters in words of four or more.';
comment on column shapes.letter_sets is 'How many sets are stored, with anagrams merged.';
comment on column shapes.word_sets is 'How many sets are stored, with anagrams spelled out.';
comment on column shapes.is_sample is 'Whether there are too many, so that only some are stored.';
comment on column shapes.estimate is 'For a sample, about how many letter sets there are in all.';

-- name: select_metadata
-- One row: the first shape's values for `settings`.
select
    if(shortest = longest, letters // shortest, null) as words,
    if(shortest = longest, shortest, null) as length,
    letter_sets,
    word_sets,
    estimate is not null as is_sample,
    estimate,
    obstacle
from sets_work.shapes
where shape_number = 1;

-- name: select_with_examples
-- One row for each shape, with the words of its most common set that needs no offensive word.
with examples as (
    select
        shape_number,
        arg_min(list_transform(anagrams, lambda words: words[1]), position) as example
    from sets_work.best_sets
    where not is_offensive
    group by shape_number
)

select
    shapes.*, -- noqa: AM04
    examples.example
from sets_work.shapes
left join examples on shapes.shape_number = examples.shape_number
order by shapes.shape_number;

-- name: select_all
select * from sets_work.shapes -- noqa: AM04
order by shape_number;

-- name: select_sizes
-- One row for each shape: the number of word columns in its solutions, and its word set count.
with work_columns as (
    select table_name from duckdb_columns()
    where database_name = current_database() and schema_name = 'sets_work'
)

select
    shapes.shape_number,
    count(*) as max_words,
    shapes.word_sets
from sets_work.shapes
inner join work_columns on work_columns.table_name = 'solutions_' || shapes.shape_number
group by shapes.shape_number, shapes.word_sets
order by shapes.shape_number;
