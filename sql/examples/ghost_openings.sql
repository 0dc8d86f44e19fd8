-- Ghost: what each first letter leads to.
-- A position's outcome is for the player about to move, so a good opening is a loss.
select
    prefix as first_letter,
    if(outcome = 'loss', 'first player', 'second player') as winner,
    plies + 1 as letters_played,
    best_moves as best_replies
from ghost
where count_letters(prefix) = 1
order by winner, first_letter
limit 64;
