-- The edit removed more than 5% of the list's words.
with word_counts as (
    select
        count(*) as words_before,
        count(*) filter (words.word is null) as words_lost
    from previous.words as old
    left join words on old.word = words.word
)

select * from word_counts
where words_lost * 20 > words_before;
