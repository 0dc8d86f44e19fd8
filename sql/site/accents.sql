-- One row for each lower-case letter that occurs in spellings but is folded in words, such as é or
-- œ. The most frequent comes first.
with word_spellings as (
    select unnest(spellings) as spelling
    from words
    where spellings != [decode_letters(word)]
),

symbols as (
    select unnest(string_split(lower(regexp_replace(spelling, '[ -~]', '', 'g')), '')) as symbol
    from word_spellings
)

select symbols.symbol
from symbols
inner join normalise_work.folds on symbols.symbol = folds.symbol
where folds.letters != ''
group by symbols.symbol
order by count(*) desc, symbols.symbol asc;
