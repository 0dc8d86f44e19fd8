"""The memory engine's depth-first search, compiled by Numba.

Why it is fast:

- The next word must contain one of the rarest free letters, and classes are sorted by their rarest
  letter, so the choices lie in a short contiguous range.
- Classes are tested 64 at a time. The mask of free letters is divided into slices, each slice
  selects a precomputed bitset, and the AND of those bitsets gives the classes that fit.
- A branch with too few free vowels is pruned (see vowel_bound.py). A branch with no spare vowel
  scans only the band of one-vowel classes.
- Partial sets with the same free letters have the same completions. A memo table records where in
  the output they were last written, and they are copied from there.

The stack is stored in arrays, so the search can return after a batch of steps and resume. Between
batches, the caller reports progress, handles Ctrl-C and grows the output array.

Throughout, `free` is the mask of unused letters and `needed` is the number of letters still needed.
"""

from typing import NamedTuple

import numpy as np

from wordlore.core.jit import (
    compile_inline,
    compile_kernel,
    count_trailing_zeros,
    disable_loop_unrolling,
    popcount,
)
from wordlore.games.sets.engines.index import BAND_COUNT, SearchIndex
from wordlore.games.sets.engines.intrinsics import Int64Array, fetch_and_increment, u64
from wordlore.games.sets.engines.vowel_bound import MAX_VOWELLESS_CLASSES

#: The columns of a stack frame. OFFSET is the output position of its first completion, and
#: LETTER_SETS and WORD_SETS count its completions so far. NEXT and END index into its choices.
FREE, OFFSET, LETTER_SETS, WORD_SETS, NEEDED, NEXT, END = range(7)
#: The first two columns of a memo entry; LETTER_SETS and WORD_SETS follow. TAG is
#: `OFFSET << 7 | NEEDED`.
KEY, TAG = range(2)
#: The depth that is returned when the search is complete.
FINISHED = -1
#: The multiplier for Fibonacci hashing, as a signed integer.
_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - 2**64


class ThreadState(NamedTuple):
    """The mutable state of one thread's search. The depth is the number of words chosen."""

    #: One frame for each depth.
    stack: Int64Array
    #: For each depth, the indices of the classes that can come next.
    choices: Int64Array
    #: The class ids of the current partial set, packed like an output row.
    row: Int64Array
    #: `RowLayout.fields`: for each depth, the cell and shift of its word.
    fields: Int64Array
    #: `RowLayout.suffix_masks`: for each depth and cell, the bits of all deeper words.
    suffix_masks: Int64Array
    #: A work buffer for `_list_choices`: pairs of a 64-class bitset and its block number.
    matches: Int64Array
    #: Shared by all threads: the number of first words claimed so far.
    work_counter: Int64Array


@compile_kernel
def start_search(index: SearchIndex, state: ThreadState, free: int, needed: int) -> int:
    """Initialise the root frame and return the number of first words, which threads then claim."""
    state.stack[0, FREE], state.stack[0, NEEDED] = free, needed
    state.stack[0, END] = _list_choices(index, state, 0, free, needed)
    state.stack[0, NEXT] = fetch_and_increment(state.work_counter)
    return state.stack[0, END]  # type: ignore[no-any-return]


@compile_kernel
def resume_search(
    index: SearchIndex,
    state: ThreadState,
    memo: Int64Array,
    output: Int64Array,
    depth: int,
    step_budget: int,
) -> tuple[int, int]:
    """Search from `depth` until the search ends, `step_budget` is used up or `output` is full.

    `output` has one row per cell, or no rows if sets are only counted. Return the depth at which
    to resume, and the capacity that `output` needs first (0 if it is not full).
    """
    disable_loop_unrolling()
    stack, choices, row = state.stack, state.choices, state.row
    while step_budget > 0:
        frame, child = u64(depth), u64(depth + 1)
        offset = stack[frame, OFFSET] + stack[frame, LETTER_SETS]
        if stack[frame, NEXT] >= stack[frame, END]:  # Memoise the finished frame and pop it.
            if depth == 0:
                return FINISHED, 0
            key = _compute_key(stack[frame, FREE], depth)
            tag = stack[frame, OFFSET] << 7 | stack[frame, NEEDED]
            slot = _hash_key(key, len(memo))
            count, word_sets = stack[frame, LETTER_SETS], stack[frame, WORD_SETS]
            memo[slot, KEY], memo[slot, TAG] = key, tag
            memo[slot, LETTER_SETS], memo[slot, WORD_SETS] = count, word_sets
            depth -= 1
            _finish_choice(index, state, depth, count, word_sets)
            continue

        if depth and stack[frame, NEEDED] < 2 * index.min_length:  # Every choice completes a set.
            if len(output) and offset + stack[frame, END] > output.shape[1]:
                return depth, offset + stack[frame, END]
            _write_final_words(index, state, output, depth, offset)
            continue

        class_index = u64(choices[frame, u64(stack[frame, NEXT])])
        mask = index.masks[class_index]
        free = _consume_letters(stack[frame, FREE], mask)
        needed = stack[frame, NEEDED] - popcount(mask)
        key = _compute_key(free, depth + 1)
        slot = _hash_key(key, len(memo))
        is_cached = memo[slot, KEY] == key and memo[slot, TAG] & 127 == needed
        if is_cached or needed == 0:
            count, word_sets = (
                (memo[slot, LETTER_SETS], memo[slot, WORD_SETS]) if is_cached else (1, 1)
            )
            if len(output) and offset + count > output.shape[1]:
                return depth, offset + count
            _set_word(state, depth, index.class_ids[class_index])
            cached_offset = memo[slot, TAG] >> 7 if is_cached else 0
            for cell in range(len(output)):
                prefix, suffix_mask = row[cell], state.suffix_masks[frame, cell] if is_cached else 0
                source = output[cell, cached_offset : cached_offset + count]
                destination = output[cell, offset : offset + count]
                for i in range(count):
                    destination[i] = prefix | source[i] & suffix_mask
            _finish_choice(index, state, depth, count, word_sets)
            step_budget -= 1
            continue

        count = _list_choices(index, state, depth + 1, free, needed)
        step_budget -= count + 1 + len(index.masks) // 4096
        if needed >= 2 * index.min_length:
            count = _prune_choices(index, state, memo, depth + 1, free, needed, count)
        if count == 0:  # With few skips, most states end here, so avoid pushing a frame.
            memo[slot, KEY], memo[slot, TAG] = key, needed
            memo[slot, LETTER_SETS] = memo[slot, WORD_SETS] = 0
            _advance_choice(state, depth)
            continue
        _set_word(state, depth, index.class_ids[class_index])
        depth += 1
        stack[child, FREE], stack[child, NEEDED], stack[child, OFFSET] = free, needed, offset
        stack[child, LETTER_SETS] = stack[child, WORD_SETS] = stack[child, NEXT] = 0
        stack[child, END] = count
    return depth, 0


@compile_inline
def _consume_letters(free: int, mask: int) -> int:
    """Return `free` without the letters of `mask` and without all rarer (skipped) letters."""
    return free & ~mask & -mask


@compile_inline
def _compute_key(free: int, depth: int) -> int:
    """Return a memo key that encodes both `free` and `depth`.

    Each word clears the lowest free bit, so bit `depth - 1` is below all bits of `free`. The rest
    of the state, `needed`, is stored in the entry's TAG.
    """
    return free | 1 << (depth - 1)


@compile_inline
def _hash_key(key: int, slot_count: int) -> np.uint64:
    """Return the memo slot of `key`. `slot_count` must be a power of two."""
    return u64(key * _GOLDEN_RATIO >> 40 & slot_count - 1)


@compile_inline
def _set_word(state: ThreadState, depth: int, class_id: int) -> None:
    """Write `class_id` into `state.row` at `depth`, and clear all deeper words."""
    disable_loop_unrolling()
    frame = u64(depth)
    for cell in range(len(state.row)):
        state.row[cell] &= ~state.suffix_masks[u64(depth - 1), cell] if depth else 0
    state.row[u64(state.fields[frame, 0])] |= class_id << state.fields[frame, 1]


@compile_inline
def _advance_choice(state: ThreadState, depth: int) -> None:
    """Move to the next choice at `depth`. At the root, claim it from the shared counter."""
    if depth:
        state.stack[u64(depth), NEXT] += 1
    else:
        state.stack[0, NEXT] = fetch_and_increment(state.work_counter)


@compile_inline
def _finish_choice(
    index: SearchIndex, state: ThreadState, depth: int, letter_sets: int, word_sets: int
) -> None:
    """Add the current choice's completion counts to the frame at `depth`, and advance it."""
    frame = u64(depth)
    class_index = u64(state.choices[frame, u64(state.stack[frame, NEXT])])
    state.stack[frame, LETTER_SETS] += letter_sets
    state.stack[frame, WORD_SETS] += word_sets * index.anagram_counts[class_index]
    _advance_choice(state, depth)


@compile_inline
def _write_final_words(
    index: SearchIndex, state: ThreadState, output: Int64Array, depth: int, offset: int
) -> None:
    """Write one set per choice at `depth` to `output`, starting at `offset`."""
    frame = u64(depth)
    count, word_cell = state.stack[frame, END], state.fields[frame, 0]
    shift = state.fields[frame, 1]
    for i in range(count):
        class_index = u64(state.choices[frame, i])
        for cell in range(len(output)):
            final_word = index.class_ids[class_index] << shift if cell == word_cell else 0
            output[u64(cell), u64(offset + i)] = state.row[cell] | final_word
        state.stack[frame, WORD_SETS] += index.anagram_counts[class_index]
    state.stack[frame, LETTER_SETS] = state.stack[frame, NEXT] = count


@compile_inline
def _list_choices(
    index: SearchIndex, state: ThreadState, depth: int, free: int, needed: int
) -> int:
    """Fill `state.choices[depth]` with the classes that can come next, and return their count.

    Such a class is a subset of `free`, and skips few enough letters to leave `needed` available.
    """
    disable_loop_unrolling()
    bitsets, matches, choices = index.fit_bitsets, state.matches, state.choices[u64(depth)]
    skip_count, after_skips = popcount(free) - needed, free
    after_skips &= after_skips - (skip_count > 0)
    for _ in range(skip_count - 1):
        after_skips &= after_skips - 1
    vowel_count = popcount(free & index.vowel_mask) + _count_fitting_vowelless(index, free)
    width, slice_mask = count_trailing_zeros(bitsets.shape[1]), bitsets.shape[1] - 1
    row_0 = bitsets[0, u64(free & slice_mask)]
    row_1 = bitsets[1, u64(free >> width & slice_mask)]
    row_2 = bitsets[2, u64(free >> 2 * width & slice_mask)]
    row_3 = bitsets[3, u64(free >> 3 * width & slice_mask)]
    match_count = count = 0
    for band in range(min(vowel_count - index.min_vowels_after_next[u64(needed)], BAND_COUNT)):
        start = index.offsets[u64(band * 64 + count_trailing_zeros(free))]
        stop = index.offsets[u64(band * 64 + count_trailing_zeros(after_skips) + 1)]
        start_mask = -1 << (start & 63)
        for block in range(start >> 6, (stop >> 6) + 1):
            column = u64(block)
            bits = row_0[column] & row_1[column] & row_2[column] & row_3[column] & start_mask
            bits &= (1 << (stop & 63)) - 1 if block == stop >> 6 else -1
            matches[u64(match_count), 0], matches[u64(match_count), 1] = bits, block
            match_count += bits != 0
            start_mask = -1
    for slice_index in range(4, len(bitsets)):
        for i in range(match_count):
            free_in_slice = free >> slice_index * width & slice_mask
            matches[i, 0] &= bitsets[slice_index, free_in_slice, matches[i, 1]]
    for i in range(match_count):
        bits, block_start = matches[i, 0], matches[i, 1] * 64
        while bits:
            choices[u64(count)] = class_index = block_start + count_trailing_zeros(bits)
            next_needed = needed - popcount(index.masks[u64(class_index)])
            count += (next_needed == 0) | (next_needed >= index.min_length)
            bits &= bits - 1
    return count


@compile_inline
def _prune_choices(
    index: SearchIndex,
    state: ThreadState,
    memo: Int64Array,
    depth: int,
    free: int,
    needed: int,
    count: int,
) -> int:
    """Filter the `count` choices at `depth` in place, and return how many remain.

    A choice is removed if it violates the vowel bound or leads to a memoised dead end.
    """
    disable_loop_unrolling()
    choices, retained_count = state.choices[u64(depth)], 0
    has_vowelless = _count_fitting_vowelless(index, free) > 0
    for i in range(count):
        choices[u64(retained_count)] = choices[i]
        mask = index.masks[u64(choices[i])]
        next_free, next_needed = _consume_letters(free, mask), needed - popcount(mask)
        vowel_count = popcount(next_free & index.vowel_mask)
        if has_vowelless:
            vowel_count += _count_fitting_vowelless(index, next_free)
        key = _compute_key(next_free, depth + 1)
        slot = _hash_key(key, len(memo))
        is_dead_end = (
            (memo[slot, KEY] == key)
            & (memo[slot, TAG] & 127 == next_needed)
            & (memo[slot, LETTER_SETS] == 0)
        )
        retained_count += (vowel_count >= index.min_vowels[u64(next_needed)]) & (not is_dead_end)
    return retained_count


@compile_inline
def _count_fitting_vowelless(index: SearchIndex, free: int) -> int:
    """Return the number of vowelless classes that are subsets of `free`."""
    count = 0
    for i in range(MAX_VOWELLESS_CLASSES):
        count += not index.vowelless_masks[i] & ~free
    return count
