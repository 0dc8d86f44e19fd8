-- The letter macros. In earlier versions, every letter was one character.
create macro if not exists split_letters(text) as
case when text = '' then [] else string_split(text, '') end;
create macro if not exists count_letters(text) as length(text);
create macro if not exists join_letters(letters) as array_to_string(letters, '');
create macro if not exists encode_letters(text) as (text);
create macro if not exists decode_letters(text) as (text);
