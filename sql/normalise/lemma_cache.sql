-- Write simplemma's dictionary, from the TSV file at `text_path`, to the Parquet file at `path`.
-- One row per `spelling`, with its lemma (`base_spelling`) and the normalised form of each (`word`
-- and `base`). The rows are sorted, so that a join with a few words skips most row groups.
-- sqlfluff:templater:jinja:context:text_path:'lemmas.tsv'
create temp view dictionary as
select
    word,
    spelling,
    base,
    base_spelling
from read_csv(
    {{ text_path }},
    auto_detect = false, header = false, delim = '\t', quote = '', escape = '',
    buffer_size = 1000000, max_line_size = 100000,
    columns = {
        'word': 'varchar', 'spelling': 'varchar', 'base': 'varchar', 'base_spelling': 'varchar'
    }
);

create temp table short_forms as
select * from dictionary -- noqa: AM04
where getvariable('is_turkish') and spelling[:-4] = base_spelling;

-- simplemma's lemma for a Turkish verb is its stem, which is the imperative. Dictionaries list the
-- infinitive in -mek or -mak. A stem that has a plural and an ablative is also a noun (yaz).
create temp table turkish_verbs as
select
    base_spelling as stem,
    word as infinitive,
    base_spelling in (
        select plurals.base_spelling from short_forms as plurals
        where plurals.spelling[-3:] in ('ler', 'lar')
        intersect
        select ablatives.base_spelling from short_forms as ablatives
        where ablatives.spelling[-3:] in ('den', 'dan', 'ten', 'tan')
    ) as is_noun
from short_forms
where spelling[-3:] in ('mek', 'mak');

-- The join and the sort are separate statements, so that each fits the lowest memory limit.
create temp table dictionary_rows as
with with_infinitives as (
    select
        dictionary.*, -- noqa: AM04
        case
            when not turkish_verbs.is_noun or dictionary.word = turkish_verbs.infinitive
                then turkish_verbs.infinitive
        end as infinitive
    from dictionary
    left join turkish_verbs on dictionary.base_spelling = turkish_verbs.stem
)

select
    word,
    spelling,
    coalesce(infinitive, base) as base,
    coalesce(infinitive, base_spelling) as base_spelling
from with_infinitives;

copy (from dictionary_rows order by word) -- noqa: PRS
to (getvariable('path')) (format parquet, compression zstd, row_group_size 30000);

drop view dictionary;
drop table short_forms;
drop table turkish_verbs;
drop table dictionary_rows;

-- name: validate
-- Raise an error if the file at `path` is missing or truncated.
select count(*) as row_count from read_parquet(getvariable('path'));
