-- One row for each opening on a crib sheet, with its words.
select
    min_length,
    vocabulary,
    seat,
    opening,
    list(word order by word) as words
from ghost_cribs
group by all
order by min_length, vocabulary, seat, opening;
