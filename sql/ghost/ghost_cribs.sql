-- One row for each word on a crib sheet.
create table ghost_cribs (
    min_length integer not null,
    vocabulary varchar not null,
    seat integer not null,
    opening varchar not null,
    word varchar not null
);

comment on table ghost_cribs is
'One row for each word on a crib sheet: the fewest words that win classic Ghost for two.';
comment on column ghost_cribs.min_length is 'The fewest letters in a word that counts.';
comment on column ghost_cribs.vocabulary is 'The words in play: common, familiar or all.';
comment on column ghost_cribs.seat is 'Whose crib sheet it is: 1 opens the round, 2 replies.';
comment on column ghost_cribs.opening is 'The first letter: seat 1 plays it, or seat 2 answers it.';
comment on column ghost_cribs.word is 'A word to steer towards. The other player completes it.';

-- name: insert
-- Seat 1 needs only one winning opening. Seat 2 needs a reply to every losing opening.
insert into ghost_cribs
with selected_cribs as (
    select
        min_length,
        vocabulary,
        1 + length(crib.words[1]) % 2 as seat,
        opening,
        crib.words
    from ghost_work.cribs
    qualify seat = 2 or crib = min(crib) over (partition by min_length, vocabulary, seat)
)

select
    min_length,
    vocabulary,
    seat,
    opening,
    unnest(words) as word
from selected_cribs
order by min_length, vocabulary, seat, word;
