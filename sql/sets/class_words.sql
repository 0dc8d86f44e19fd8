-- One row for each word that is eligible for a shape, with its anagram class.
create table sets_work.class_words (
    shape_number integer not null,
    class_id uinteger not null,
    word varchar not null,
    letters varchar not null,
    tier tier,
    rarity integer not null,
    is_commonest boolean not null -- True for exactly one word of each class.
);

-- name: insert
-- Insert `eligible_words` for `shape_number`.
insert into sets_work.class_words
select
    getvariable('shape_number') as shape_number,
    classes.class_id,
    words.word,
    words.letters,
    words.tier,
    words.rarity,
    row_number() over (
        partition by classes.class_id order by words.rarity, words.word
    ) = 1 as is_commonest
from eligible_words as words
inner join eligible_classes as classes on words.letters = classes.letters
order by classes.class_id, words.word;
