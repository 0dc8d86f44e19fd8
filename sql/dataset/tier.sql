-- How common a word is, most common first.
create type tier as enum('common', 'familiar', 'rare');

-- Whether a word of this tier belongs to the vocabulary.
create macro internal.in_vocabulary(word_tier, vocabulary) as (
    vocabulary = 'all'
    or coalesce(word_tier = 'common' or (word_tier = 'familiar' and vocabulary = 'familiar'), false)
);
