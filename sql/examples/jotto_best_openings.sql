-- Jotto: the best openings, with and without repeated letters.
select
    len(best.words) as word_count,
    best.words,
    round(best.mean_targets_left, 1) as targets_left,
    disjoint.words as disjoint_words,
    round(disjoint.mean_targets_left, 1) as disjoint_targets_left
from jotto_openings as best
left join jotto_disjoint_openings as disjoint
    on
        best.vocabulary = disjoint.vocabulary
        and best.rank = disjoint.rank
        and len(best.words) = len(disjoint.words)
where best.vocabulary = 'all' and best.rank = 1
order by word_count
limit 5;
