-- One row for each word whose spellings differ from its normalised form.
-- It is materialised because the query for each initial reads it.
create temp table respelled as
select word from respelled_words;

-- One row for each sense of a word, as a JSON array. A spelling is null if the word has no other
-- spelling, and the two spellings are omitted if both are null, as they are for most senses.
create temp view senses as
with spelled as (
    select
        word,
        sense,
        base,
        part_of_speech,
        definition,
        case
            when
                spelling != decode_letters(word) or word in (select respelled.word from respelled)
                then spelling
        end as spelling,
        case
            when base = word then null
            when
                base_spelling != decode_letters(base)
                or base in (select respelled.word from respelled)
                then base_spelling
        end as base_spelling
    from definitions
)

select
    word,
    sense,
    case
        when coalesce(spelling, base_spelling) is null
            then json_array(base, part_of_speech, definition)
        else json_array(base, part_of_speech, definition, spelling, base_spelling)
    end as sense_json
from spelled;
