-- Select up to `max_senses` senses per spelling, for the words of `batch` (of `batch_count`).

-- One row per link, with the list's spelling that it applies to. If the list has no such spelling,
-- the link belongs to another word and is dropped, unless the list or the source omits accents.
create temp table matched_links as
with indexed as (
    select
        links.*, -- noqa: AM04
        words.spellings,
        decode_letters(words.word) as text,
        coalesce(
            list_position(words.spellings, links.headword),
            list_position(
                list_transform(words.spellings, lambda s: comparison_key(s)), -- noqa: RF02
                comparison_key(links.headword)
            )
        ) as spelling_index
    from words
    inner join links on words.word = links.word
    where hash(links.word) % getvariable('batch_count')::ubigint = getvariable('batch')::ubigint
)

select
    word,
    base,
    part_of_speech,
    precedence,
    row_id,
    is_offensive,
    spelling_index,
    case
        when spelling_index is not null then spellings[spelling_index]
        when comparison_key(headword) != text then headword
    end as spelling,
    list_contains(spellings, headword) as is_exact
from indexed
where
    spelling_index is not null
    or list_contains(
        (select list(unaccented.source_number) from unaccented),
        case
            when comparison_key(headword) = text then source_number
            when list_contains(list_transform(spellings, lambda s: comparison_key(s)), text) -- noqa
                then 0
        end
    );

create temp table eligible_senses as
select
    matched_links.word,
    matched_links.spelling,
    matched_links.spelling_index,
    senses.source_number,
    senses.row_id,
    senses.rank_in_part_of_speech,
    min(case
        -- A capitalised headword is not a name if the list capitalises it too.
        when matched_links.is_exact and matched_links.spelling = senses.headword
            then senses.source_number
        else greatest(matched_links.precedence, senses.precedence)
    end) as precedence,
    bool_or(matched_links.is_exact) as is_exact,
    min(coalesce(matched_links.row_id, senses.row_id)) as link_row_id
from senses
inner join matched_links on senses.headword = matched_links.base
where
    coalesce(matched_links.part_of_speech = senses.part_of_speech, true)
    and (matched_links.is_offensive or not senses.is_restricted)
group by all;

insert into selected_senses
with best_precedence as (
    select * from eligible_senses -- noqa: AM04
    qualify
        precedence = min(precedence) over (partition by word)
        or (
            spelling_index is not null
            and precedence = min(precedence) over (partition by word, spelling)
        )
),

numbered as (
    select
        *, -- noqa: AM04
        row_number() over (
            partition by word, spelling
            order by is_exact desc, rank_in_part_of_speech asc, link_row_id asc, row_id asc
        ) as number
    from best_precedence
    qualify number <= getvariable('max_senses')
)

select
    word,
    row_number() over (partition by word order by spelling_index, spelling, number) as sense,
    source_number,
    row_id,
    spelling
from numbered;

drop table matched_links;
drop table eligible_senses;
