"""Inlined search helpers: partition candidates by score, bound costs, and solve trivial nodes.

`candidates` is an array of anagram class IDs, and `guess` is a class ID.
"""

from wordlore.core.jit import compile_inline, disable_loop_unrolling
from wordlore.games.jotto.lexicon import Array
from wordlore.games.jotto.solver.search_arrays import LIMIT_PENALTY, NO_GUESS, SearchContext


@compile_inline
def score_classes(class_tiles: Array, tile_class_matrix: Array, guess: int, target: int) -> int:
    """Return the number of tiles that the classes `guess` and `target` share."""
    disable_loop_unrolling()
    score = 0
    for index in range(class_tiles.shape[1]):
        score += tile_class_matrix[class_tiles[guess, index], target]
    return score


@compile_inline
def partition_by_score(context: SearchContext, scores: Array, candidates: Array, guess: int) -> int:
    """Sort `candidates` in place by their score against `guess`, which is written to `scores`.

    Return the number of candidates other than `guess`. If `guess` is a candidate, it sorts last.
    """
    disable_loop_unrolling()
    for candidate in candidates:
        scores[candidate] = score_classes(
            context.class_tiles, context.tile_class_matrix, guess, candidate
        )
    end = 0
    for score in range(context.class_tiles.shape[1]):
        for index in range(end, len(candidates)):
            if scores[candidates[index]] == score:
                candidates[end], candidates[index] = candidates[index], candidates[end]
                end += 1
    return end


@compile_inline
def count_first_partition(scores: Array, candidates: Array) -> int:
    """Return how many leading `candidates`, sorted by `partition_by_score`, have equal `scores`."""
    end = 1
    while end < len(candidates) and scores[candidates[end]] == scores[candidates[0]]:
        end += 1
    return end


@compile_inline
def compute_lower_bound(context: SearchContext, candidates: Array) -> int:
    """Return a lower bound on the cost of solving `candidates`.

    At best, each guess finds one class and splits the others into `length` partitions.
    """
    disable_loop_unrolling()
    cost = max_weight = found_count = 0
    turn = turn_capacity = 1
    for candidate in candidates:
        weight = context.class_weights[candidate]
        if found_count == turn_capacity:
            turn, found_count = turn + 1, 0
            turn_capacity *= context.class_tiles.shape[1]
        found_count += 1
        cost += turn + 2 * (weight - 1)
        max_weight = max(max_weight, weight)
    return cost - (max_weight - 1)


@compile_inline
def _compute_limit_penalty(context: SearchContext, class_id: int, turns_remaining: int) -> int:
    """Return the penalty for the guesses that `class_id` needs beyond `turns_remaining`.

    The anagrams of a class are guessed one per turn.
    """
    cost: int = LIMIT_PENALTY * max(0, context.class_sizes[class_id] - turns_remaining)
    return cost


@compile_inline
def compute_guess_lower_bound(
    context: SearchContext, scores: Array, candidates: Array, unsolved: Array, turns_remaining: int
) -> int:
    """Return the cost of this turn plus the lower bound of each partition of `unsolved`.

    `candidates` is sorted by `partition_by_score`; `unsolved` is its prefix without the guess.
    """
    disable_loop_unrolling()
    cost = 0
    for candidate in candidates:
        cost += context.class_weights[candidate]
    if len(unsolved) < len(candidates):
        cost += _compute_limit_penalty(context, candidates[-1], turns_remaining)
    while len(unsolved):
        size = count_first_partition(scores, unsolved)
        cost, unsolved = cost + compute_lower_bound(context, unsolved[:size]), unsolved[size:]
    return cost


@compile_inline
def _has_distinct_scores(context: SearchContext, candidates: Array, guess: int) -> bool:
    seen_mask = 0
    for candidate in candidates:
        score = score_classes(context.class_tiles, context.tile_class_matrix, guess, candidate)
        bit = 1 << (score & 63)
        if seen_mask & bit:
            return False
        seen_mask |= bit
    return True


@compile_inline
def find_perfect_guess(
    context: SearchContext, candidates: Array, turns_remaining: int
) -> tuple[int, int]:
    """Return the cost and the ID of a candidate of maximum weight that separates all `candidates`.

    Such a guess is optimal, so no search is needed. If there is none, the ID is NO_GUESS.
    """
    disable_loop_unrolling()
    best, max_weight, cost = NO_GUESS, 0, 0
    if len(candidates) > context.class_tiles.shape[1] + 1:
        return cost, best
    for candidate in candidates:
        max_weight = max(max_weight, context.class_weights[candidate])
    for guess in candidates:
        is_better = context.class_weights[guess] == max_weight and (
            best == NO_GUESS or guess < best
        )
        is_allowed = len(candidates) <= 2 or context.guess_penalties[guess] == 0
        if is_better and is_allowed and _has_distinct_scores(context, candidates, guess):
            best = guess
    for candidate in candidates:
        miss_count = candidate != best
        cost += context.class_weights[candidate] * (1 + miss_count)
        cost += _compute_limit_penalty(context, candidate, turns_remaining - miss_count)
    return cost, best if cost < LIMIT_PENALTY or len(candidates) <= 2 else NO_GUESS
