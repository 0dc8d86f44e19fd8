-- One row for each word, with `size`: the smallest N for which it is among the N most frequent
-- words. Unranked words with the same SCOWL size are tied, and enter together as one group.
create or replace temp table frequency_order as
select
    word,
    length,
    (row_number() over (order by rank))::integer as size, -- Bans leave gaps in `rank`.
    true as is_ranked,
    true as is_untied
from words
where rank is not null;

create temp table unranked as
select
    words.word,
    words.length,
    sizes.size as scowl_size
from words
left join normalise_work.sizes on words.word = sizes.word
where words.tier is not null and words.rank is null;

insert into frequency_order
with tied_groups as (
    select
        scowl_size,
        count(*) as word_count,
        (select count(*) from frequency_order) + sum(count(*)) over (order by scowl_size) as size
    from unranked
    group by scowl_size
)

select
    unranked.word,
    unranked.length,
    tied_groups.size,
    false as is_ranked,
    tied_groups.word_count = 1 as is_untied
from unranked
inner join tied_groups on unranked.scowl_size is not distinct from tied_groups.scowl_size;

drop table unranked;

-- name: words_by_letter
-- One row: the words that start with `letter` and have at least `min_length` letters, most frequent
-- first. The last tied group is omitted, because the whole list is already solved.
select list(word order by size, word) as words
from frequency_order
where
    starts_with(word, getvariable('letter')) and length >= getvariable('min_length')
    and (is_ranked or size < (select max(all_words.size) from frequency_order as all_words));

-- name: full_size
-- One row, if the list has frequency data: its word count.
select max(size) as size from frequency_order
having count(*) > 0;

-- name: select_top
-- Copy at most `max_size` of the most frequent words to `database`.words, never splitting a tied
-- group. Return the number copied, and the next possible number.
-- sqlfluff:templater:jinja:context:database:top
create table {{ database }}.words as
select words.* from words -- noqa: AM04
semi join frequency_order
    on words.word = frequency_order.word and frequency_order.size <= getvariable('max_size');

select
    count(*) filter (size <= getvariable('max_size')) as size,
    min(size) filter (size > getvariable('max_size')) as next_size
from frequency_order;
