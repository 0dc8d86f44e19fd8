-- One row for each of the three best opening series of each length from `vocabulary`.
select
    len(words) as word_count,
    words,
    mean_targets_left,
    is_exhaustive
from jotto_openings
where vocabulary = getvariable('vocabulary') and rank <= 3
order by word_count, rank;

-- name: disjoint
-- The best series of each length from `vocabulary` in which no letter occurs twice.
select
    len(words) as word_count,
    words,
    mean_targets_left,
    is_exhaustive
from jotto_disjoint_openings
where vocabulary = getvariable('vocabulary') and rank = 1
order by word_count;

-- name: chart
-- One row for the best series of each length, with and without repeated letters.
select
    len(words) as word_count,
    true as allows_repeats,
    mean_targets_left
from jotto_openings
where vocabulary = 'all' and rank = 1
union all
select
    len(words) as word_count,
    false as allows_repeats,
    mean_targets_left
from jotto_disjoint_openings
where vocabulary = 'all' and rank = 1
order by word_count asc, allows_repeats desc;

-- name: cost_of_covering
-- One row for the longest series in which avoiding repeated letters leaves more targets, if any.
select
    jotto_openings.words,
    jotto_openings.mean_targets_left,
    disjoint.words as disjoint_words,
    disjoint.mean_targets_left as disjoint_mean_left
from jotto_openings
inner join jotto_disjoint_openings as disjoint
    on
        jotto_openings.vocabulary = disjoint.vocabulary
        and jotto_openings.rank = disjoint.rank
        and len(jotto_openings.words) = len(disjoint.words)
where
    jotto_openings.vocabulary = 'all'
    and jotto_openings.rank = 1
    and jotto_openings.mean_targets_left < disjoint.mean_targets_left
order by len(jotto_openings.words) desc
limit 1;

-- name: better_first_guess
-- One row, if a single word leaves fewer targets than the strategy's first guess does.
with partitions as (
    select
        any_value(guesses[1]) as guess,
        count(*) as target_count
    from jotto_games
    group by jotto_score(guesses[1], target)
),

strategy as (
    select
        any_value(guess) as guess,
        sum(target_count * target_count) / sum(target_count) as guess_mean_left
    from partitions
)

select
    strategy.guess,
    strategy.guess_mean_left,
    jotto_openings.words[1] as best_word,
    jotto_openings.mean_targets_left as best_mean_left
from jotto_openings
inner join strategy on jotto_openings.mean_targets_left < strategy.guess_mean_left - 1e-9
where
    jotto_openings.vocabulary = 'all'
    and jotto_openings.rank = 1
    and len(jotto_openings.words) = 1;
