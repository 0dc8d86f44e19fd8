"""Rank every guess by a heuristic estimate of its cost, and keep the top few.

The search spends nearly all of its time here. It is fast because a candidate is scored against a
block of guesses at once, by adding byte vectors that stay in registers. An exact estimate needs
slow table lookups, so a vectorised lower bound prunes most guesses first.

A shortlist is an array of (guess, estimate, split signature) rows, sorted by estimate and guess.
"""

import numpy as np
from numba import int64, uint32

from wordlore.core.jit import (
    compile_inline,
    compile_kernel,
    count_trailing_zeros,
    disable_loop_unrolling,
)
from wordlore.games.jotto.lexicon import Array
from wordlore.games.jotto.solver.partitions import score_classes
from wordlore.games.jotto.solver.search_arrays import (
    ENTROPY_WEIGHT,
    INFINITE_COST,
    LANE_COUNT,
    TURN_SCALE,
    SearchContext,
    Workspace,
)
from wordlore.games.jotto.solver.simd import (
    accumulate_row,
    add_masked,
    add_n_log_n,
    add_row,
    mask_less_than,
    zero_bytes,
    zero_floats,
)
from wordlore.games.jotto.solver.transposition_table import mix_hash

#: float_bits(x) - float_bits(1.0) is slightly below 2 ** 23 × log2(x). Therefore
#: weight × (float_bits(weight) - `_LOG_BIAS`) × `_LOG_SCALE` is a lower bound on its estimate.
_LOG_SCALE = TURN_SCALE * ENTROPY_WEIGHT * np.log(2) / 2**23
_LOG_BIAS = (127 << 23) - int(TURN_SCALE / _LOG_SCALE)


@compile_inline
def _fill_histograms(
    context: SearchContext, histograms: Array, candidates: Array, block: Array
) -> None:
    """Fill `histograms` with the weight of `candidates` at each score, for each guess in `block`.

    Each pass counts five scores in byte accumulators, which are flushed before they can overflow.
    """
    disable_loop_unrolling()
    for score in range(0, len(histograms), 5):
        sum0 = sum1 = sum2 = sum3 = sum4 = scores = zero_bytes()
        # `factor` is 0 in the first flush, to overwrite the previous block's histograms.
        next_index = weight = factor = 0
        while weight or next_index < len(candidates):
            capacity = 255
            while capacity and (weight or next_index < len(candidates)):
                if not weight:
                    candidate, scores = uint32(candidates[next_index]), zero_bytes()
                    for index in range(context.class_tiles.shape[1]):
                        tile = uint32(context.class_tiles[candidate, index])
                        scores = add_row(scores, block, tile)
                    next_index, weight = next_index + 1, context.class_weights[candidate]
                amount = min(weight, capacity)
                sum0 = add_masked(sum0, amount, scores, score)
                sum1 = add_masked(sum1, amount, scores, score + 1)
                sum2 = add_masked(sum2, amount, scores, score + 2)
                sum3 = add_masked(sum3, amount, scores, score + 3)
                sum4 = add_masked(sum4, amount, scores, score + 4)
                weight, capacity = weight - amount, capacity - amount
            sum0 = accumulate_row(sum0, histograms, score, factor)
            sum1 = accumulate_row(sum1, histograms, score + 1, factor)
            sum2 = accumulate_row(sum2, histograms, score + 2, factor)
            sum3 = accumulate_row(sum3, histograms, score + 3, factor)
            sum4 = accumulate_row(sum4, histograms, score + 4, factor)
            factor = 1


@compile_inline
def _estimate_cost(context: SearchContext, histograms: Array, guess: int, total_weight: int) -> int:
    """Return the heuristic cost of the partitions that `guess` makes of a set of `total_weight`.

    Return INFINITE_COST if `guess` does not split the set, or violates `context.is_consistent`.
    """
    disable_loop_unrolling()
    estimate: int = context.guess_penalties[guess]
    guess_weight, partition_count = total_weight, 0
    for score in range(context.class_tiles.shape[1]):
        weight = uint32(histograms[score, guess & LANE_COUNT - 1])
        estimate += context.cost_estimates[weight]
        guess_weight, partition_count = guess_weight - weight, partition_count + (weight > 0)
    # The guess's own class is found on this turn, so it costs one turn less.
    estimate += context.cost_estimates[guess_weight] - context.cost_estimates[1] * guess_weight
    is_excluded = partition_count + (guess_weight > 0) < 2 or (
        context.is_consistent and not guess_weight
    )
    return INFINITE_COST if is_excluded else estimate


@compile_inline
def _hash_split(context: SearchContext, hashes: Array, candidates: Array, guess: int) -> int:
    """Return a signature that is equal for guesses that partition `candidates` identically.

    `hashes` is a scratch buffer with one element per score.
    """
    disable_loop_unrolling()
    for index in range(len(hashes)):
        hashes[index] = 0
    for candidate in candidates:
        score = score_classes(context.class_tiles, context.tile_class_matrix, guess, candidate)
        hashes[score] += context.zobrist_keys[candidate]
    signature = 0
    for partition_hash in hashes:
        signature += mix_hash(partition_hash)
    return signature


@compile_inline
def _is_duplicate_split(
    context: SearchContext,
    hashes: Array,
    candidates: Array,
    shortlist: Array,
    guess: int,
    estimate: int,
) -> bool:
    """Return whether a guess in `shortlist` partitions `candidates` exactly as `guess` does.

    Only a guess with the same `estimate` can, so signatures are computed lazily.
    """
    signature = 0
    for index in range(len(shortlist)):
        if shortlist[index, 1] == estimate:
            signature = signature or _hash_split(context, hashes, candidates, guess)
            shortlist[index, 2] = shortlist[index, 2] or _hash_split(
                context, hashes, candidates, shortlist[index, 0]
            )
            if shortlist[index, 2] == signature:
                return True
    return False


@compile_inline
def insert_sorted(shortlist: Array, size: int, guess: int, cost: int) -> int:
    """Insert `guess` into the first `size` rows of `shortlist`, and return the new size.

    If `shortlist` is full, the row with the highest `cost` is dropped.
    """
    disable_loop_unrolling()
    index = size
    while index and shortlist[index - 1, 1] + (shortlist[index - 1, 0] > guess) > cost:
        for column in range(3 if index < len(shortlist) else 0):
            shortlist[index, column] = shortlist[index - 1, column]
        index -= 1
    if index < len(shortlist):
        shortlist[index, 0], shortlist[index, 1], shortlist[index, 2] = guess, cost, 0
    return min(size + 1, len(shortlist))


@compile_kernel
def fill_shortlist(
    context: SearchContext, workspace: Workspace, candidates: Array, shortlist: Array
) -> int:
    """Fill `shortlist` with the top-ranked guesses that split `candidates` in distinct ways.

    Return the number of rows written.
    """
    disable_loop_unrolling()
    size: int = int64(0)
    total_weight, cutoff, length = int64(0), INFINITE_COST, context.class_tiles.shape[1]
    for candidate in candidates:
        total_weight += context.class_weights[candidate]
    for block in range(len(context.blocks)):
        if context.cancel_flag[0]:
            break
        _fill_histograms(context, workspace.histograms, candidates, context.blocks[block])
        for first_lane in range(0, LANE_COUNT, 64):
            # The margin covers the rounding of each partition's estimate and of the lower bounds.
            threshold, lower_bounds = 1.0001 * (cutoff + length) / _LOG_SCALE, zero_floats()
            for score in range(length):
                row = (score * LANE_COUNT + first_lane) >> 6
                lower_bounds = add_n_log_n(lower_bounds, workspace.histograms, row, _LOG_BIAS)
            guess_mask = mask_less_than(lower_bounds, threshold)
            while guess_mask:
                guess = block * LANE_COUNT + first_lane + count_trailing_zeros(guess_mask)
                guess_mask &= guess_mask - 1
                estimate = _estimate_cost(context, workspace.histograms, guess, total_weight)
                if estimate < cutoff and not _is_duplicate_split(
                    context,
                    workspace.partition_hashes,
                    candidates,
                    shortlist[:size],
                    guess,
                    estimate,
                ):
                    size = insert_sorted(shortlist, size, guess, estimate)
                    cutoff = shortlist[size - 1, 1] if size == len(shortlist) else INFINITE_COST
    return size
