"""Kernels that enumerate series of letter-disjoint words, and evaluate series as openings."""

from numba import int64, uint64

from wordlore.core.jit import compile_inline, compile_kernel, disable_loop_unrolling, popcount
from wordlore.games.jotto.lexicon import Array
from wordlore.games.jotto.solver.search_arrays import LANE_COUNT
from wordlore.games.jotto.solver.simd import accumulate_row, add_masked, add_row, zero_bytes

#: The indices of `counters`: the number of series written, and the steps still allowed.
SERIES_COUNT, STEP_BUDGET = 0, 1
#: The largest sum that a lane of a byte vector holds.
MAX_BYTE = 255
#: The bits of a screening key that hold the index of its guess.
GUESS_INDEX_MASK = 2**32 - 1


@compile_kernel
def enumerate_series(
    masks: Array, word_stack: Array, word_count: int, series: Array, output: Array, counters: Array
) -> bool:
    """Write every completion of `series` to a row of `output`, by backtracking.

    Return False if `output` is full or the step budget is exhausted. A word is an index into
    `masks`, which are letter bitmasks. `word_stack` has a row for each word still to choose, and
    its first row holds the `word_count` words that can come next.

    It is fast because the words are sorted by their rarest letter. The words after a given word
    lack all rarer letters, so it is pruned if they have too few letters in total.
    """
    words, available_letters = word_stack[0, :word_count], 0
    for index in range(word_count - 1, -1, -1):
        mask = masks[words[index]]
        available_letters |= mask
        if popcount(available_letters) < len(word_stack) * popcount(mask):
            continue
        series[len(series) - len(word_stack)] = words[index]
        if counters[STEP_BUDGET] < 0:
            return False
        if len(word_stack) == 1:
            if not _append_series(series, output, counters):
                return False
        else:
            counters[STEP_BUDGET] -= word_count - index
            next_count = _filter_disjoint(masks, mask, words[index + 1 :], word_stack[1])
            if not enumerate_series(masks, word_stack[1:], next_count, series, output, counters):
                return False
    return True


@compile_inline
def _filter_disjoint(masks: Array, mask: int, words: Array, output: Array) -> int:
    """Copy the `words` that share no letter with `mask` to `output`, and return their number."""
    count = 0
    for word in words:
        output[count] = word
        count += masks[word] & mask == 0
    return count


@compile_inline
def _append_series(series: Array, output: Array, counters: Array) -> bool:
    """Copy `series` to the next row of `output`. Return False if `output` is full."""
    if counters[SERIES_COUNT] == len(output):
        return False
    for index in range(len(series)):
        output[counters[SERIES_COUNT], index] = series[index]
    counters[SERIES_COUNT] += 1
    return True


@compile_kernel
def evaluate_series(
    batch: Array, blocks: Array, class_sizes: Array, codes: Array, histogram: Array, costs: Array
) -> None:
    """Fill `costs` with each series' sum, over the targets, of the candidates that remain.

    `batch` holds tile IDs, indexed by series, word and letter. `blocks` has a lane for each anagram
    class of targets, and `class_sizes` gives its number of targets. `codes` and `histogram` are
    scratch buffers; `histogram` must be zero.
    """
    _, word_count, length = batch.shape
    for row in range(len(batch)):
        # A target's code is its scores against the words, as digits in base `length + 1`.
        for block in range(len(blocks)):
            for word in range(word_count):
                scores = zero_bytes()
                for index in range(length):
                    scores = add_row(scores, blocks[block], batch[row, word, index])
                accumulate_row(scores, codes, block, length + 1 if word else 0)
        for target in range(len(class_sizes)):
            histogram[codes[target]] += class_sizes[target]
        costs[row] = _sum_squares_and_reset(histogram, codes)


@compile_inline
def _sum_squares_and_reset(histogram: Array, codes: Array) -> int:
    """Return the sum of the squares of `histogram`, and reset it to zero.

    A small histogram is scanned in full. In a large one only the bins in `codes` are visited.
    """
    total = 0
    if len(histogram) < 4 * len(codes):
        for code in range(len(histogram)):
            total += int64(histogram[code]) * int64(histogram[code])
            histogram[code] = 0
    else:
        for code in codes:
            total += int64(histogram[code]) * int64(histogram[code])
            histogram[code] = 0
    return total


@compile_kernel
def evaluate_extensions(
    codes: Array,
    order: Array,
    target_tiles: Array,
    weights: Array,
    blocks: Array,
    histograms: Array,
    costs: Array,
) -> None:
    """Add to `costs[row, lane]` the cost of refining the partition `codes[row]` by a guess.

    `order[row]` sorts the targets by code. `blocks` is indexed by row (or has one row for all),
    block, tile and lane. `histograms` is a scratch buffer with six rows.

    It is fast because each lane is a guess, so a whole block is scored and counted with a few
    vector instructions per target, and because a cell of one target is not scored at all.
    """
    block_count, target_count = blocks.shape[1], order.shape[1]
    for row in range(len(codes)):
        singleton_cost, start = 0, 0
        for end in range(1, target_count + 1):
            if end < target_count and codes[row, order[row, end]] == codes[row, order[row, start]]:
                continue
            if end == start + 1:
                singleton_cost += weights[order[row, start]] * weights[order[row, start]]
            else:
                for block in range(block_count):
                    guesses = blocks[row % len(blocks), block]
                    for low in range(0, target_tiles.shape[1] + 1, 6):
                        cell = order[row, start:end]
                        _count_scores(cell, target_tiles, weights, guesses, low, histograms)
                        _add_squares(histograms, costs[row, block * LANE_COUNT :])
            start = end
        for lane in range(costs.shape[1]):
            costs[row, lane] += singleton_cost


@compile_inline
def _count_scores(
    cell: Array, target_tiles: Array, weights: Array, guesses: Array, low: int, histograms: Array
) -> None:
    """Set `histograms[i, lane]` to the weight of the targets in `cell` that score `low + i`."""
    index, factor = 0, 0
    while index < len(cell):
        count0 = count1 = count2 = count3 = count4 = count5 = zero_bytes()
        total_weight = 0
        while index < len(cell) and total_weight + weights[cell[index]] <= MAX_BYTE:
            weight, scores = weights[cell[index]], zero_bytes()
            for letter in range(target_tiles.shape[1]):
                scores = add_row(scores, guesses, target_tiles[cell[index], letter])
            count0 = add_masked(count0, weight, scores, low)
            count1 = add_masked(count1, weight, scores, low + 1)
            count2 = add_masked(count2, weight, scores, low + 2)
            count3 = add_masked(count3, weight, scores, low + 3)
            count4 = add_masked(count4, weight, scores, low + 4)
            count5 = add_masked(count5, weight, scores, low + 5)
            total_weight += weight
            index += 1
        accumulate_row(count0, histograms, 0, factor)
        accumulate_row(count1, histograms, 1, factor)
        accumulate_row(count2, histograms, 2, factor)
        accumulate_row(count3, histograms, 3, factor)
        accumulate_row(count4, histograms, 4, factor)
        accumulate_row(count5, histograms, 5, factor)
        factor = 1


@compile_inline
def _add_squares(histograms: Array, costs: Array) -> None:
    """Add the sum of the squares of each column of `histograms` to `costs`."""
    for lane in range(LANE_COUNT):
        total = uint64(0)
        for score in range(6):
            total += uint64(histograms[score, lane]) * uint64(histograms[score, lane])
        costs[lane] += int64(total)


@compile_kernel
def compute_screening_keys(basis: Array, guess_tiles: Array, variances: Array, keys: Array) -> None:
    """Subtract each guess's squared projection on `basis` from `variances`, and fill `keys`.

    A lower key means more residual variance. Its low bits are the guess's index, so keys are unique
    and a selection by key does not depend on the sorting algorithm.
    """
    disable_loop_unrolling()
    for vector in range(len(basis)):
        for guess in range(len(guess_tiles)):
            projection = 0.0
            for letter in range(guess_tiles.shape[1]):
                projection += basis[vector, guess_tiles[guess, letter]]
            variances[guess] -= projection * projection
    for guess in range(len(keys)):
        keys[guess] = int64(variances[guess] * -1e5) * (GUESS_INDEX_MASK + 1) + guess
