-- Ghost: early positions where just one move wins.
with move_counts as (
    select
        join_letters(split_letters(ghost.prefix)[:2]) as prefix,
        count(*) as legal_moves
    from ghost
    where count_letters(ghost.prefix) = 3
    group by all
)

select
    ghost.prefix,
    ghost.best_moves[1] as only_win,
    move_counts.legal_moves
from ghost
inner join move_counts on ghost.prefix = move_counts.prefix
where
    ghost.is_reachable
    and ghost.outcome = 'win'
    and len(ghost.best_moves) = 1
    and not exists (
        select 1 from words
        where words.is_offensive and words.word in (ghost.prefix, ghost.best_moves[1])
    )
order by move_counts.legal_moves desc, ghost.prefix asc
limit 20;
