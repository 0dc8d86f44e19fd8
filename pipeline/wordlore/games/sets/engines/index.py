"""Build the lookup tables of the memory engine. The kernels' loops are written to vectorise."""

from typing import NamedTuple

import numpy as np

from wordlore.core.jit import compile_kernel, count_trailing_zeros, popcount
from wordlore.games.sets.engines.intrinsics import Int64Array, u64
from wordlore.games.sets.engines.vowel_bound import (
    MAX_VOWELLESS_CLASSES,
    UNREACHABLE,
    compute_min_vowels,
)
from wordlore.games.sets.shape import Shape

#: Classes are grouped into bands by vowel count: at most one, two, and three or more.
BAND_COUNT = 3


class SearchIndex(NamedTuple):
    """The read-only tables of a search. A "class index" is an index into `masks`."""

    #: Letter masks with the rarest letter as bit 0, sorted by band and then by rarest letter.
    masks: Int64Array
    #: The id and the number of words of the class at each index.
    class_ids: Int64Array
    anagram_counts: Int64Array
    #: `offsets[band * 64 + letter]` is the band's first index whose rarest letter is >= `letter`.
    offsets: Int64Array
    #: The alphabet is divided into slices. `fit_bitsets[slice, free]` is a bitset of the classes
    #: whose letters in that slice are a subset of `free`.
    fit_bitsets: Int64Array
    #: The masks that are disjoint from `vowel_mask`, padded with -1, which never fits.
    vowelless_masks: Int64Array
    #: A few letters, at least one of which occurs in almost every class. See vowel_bound.py.
    vowel_mask: int
    alphabet_size: int
    min_length: int
    #: Indexed by the number of letters needed: the minimum number of vowels that they include,
    #: and the minimum that is still needed after the next word.
    min_vowels: Int64Array
    min_vowels_after_next: Int64Array


def build_index(masks: Int64Array, anagram_counts: Int64Array, shape: Shape) -> SearchIndex:
    """Return the index for `shape`. `masks` and `anagram_counts` are in class id order."""
    letter_counts = np.zeros(64, np.int64)
    _count_letters(masks, len(masks), letter_counts)
    alphabet_size = int(np.count_nonzero(letter_counts))
    remapped, buffer, sorted_masks, class_ids = np.zeros((4, len(masks)), np.int64)
    _remap_letters(masks, letter_counts.argsort(kind="stable")[-alphabet_size:], remapped)

    vowelless_masks = np.full(MAX_VOWELLESS_CLASSES, -1, np.int64)
    vowel_mask = _find_vowels(remapped, letter_counts, buffer, vowelless_masks)
    offsets = np.zeros(BAND_COUNT * 64 + 2, np.int64)
    word_vowels = np.full(64, UNREACHABLE, np.int64)
    _sort_classes(remapped, vowel_mask, buffer, offsets, sorted_masks, class_ids, word_vowels)
    by_length = {
        length: count for length, count in enumerate(word_vowels.tolist(), 1) if count < UNREACHABLE
    }
    min_vowels = np.array(compute_min_vowels(shape.letter_count, by_length), np.int64)
    min_vowels_after_next = np.full_like(min_vowels, UNREACHABLE)
    for length in by_length:
        after_word = min_vowels_after_next[length:]
        np.minimum(after_word, min_vowels[: len(after_word)], out=after_word)

    slice_count, block_count = 4 if alphabet_size <= 32 else 8, len(masks) // 64 + 1
    slice_width = -(-alphabet_size // slice_count)
    fit_bitsets = np.empty((slice_count, 1 << slice_width, block_count), np.int64)
    letter_bitsets = np.zeros((64, block_count), np.int64)
    _fill_fit_bitsets(sorted_masks, alphabet_size, letter_bitsets, fit_bitsets)
    return SearchIndex(
        masks=sorted_masks,
        class_ids=class_ids,
        anagram_counts=anagram_counts[class_ids - 1],
        offsets=offsets,
        fit_bitsets=fit_bitsets,
        vowelless_masks=vowelless_masks,
        vowel_mask=vowel_mask,
        alphabet_size=alphabet_size,
        min_length=shape.min_length,
        min_vowels=min_vowels,
        min_vowels_after_next=min_vowels_after_next,
    )


@compile_kernel
def _count_letters(masks: Int64Array, mask_count: int, letter_counts: Int64Array) -> None:
    """Set `letter_counts[letter]` to the number of `masks[:mask_count]` that contain `letter`."""
    union = 0
    for i in range(mask_count):
        union |= masks[u64(i)]
    for letter in range(64):
        count = 0
        for i in range(mask_count if union >> letter & 1 else 0):
            count += u64(masks[u64(i)]) >> u64(letter) & u64(1) != 0
        letter_counts[letter] = count


@compile_kernel
def _remap_letters(masks: Int64Array, letter_order: Int64Array, remapped: Int64Array) -> None:
    """Copy `masks` into the zeroed `remapped`, moving bit `letter_order[n]` to bit n."""
    for rank in range(len(letter_order)):
        old_bit, new_bit = 1 << letter_order[rank], 1 << rank
        for i in range(len(masks)):
            remapped[i] |= new_bit if masks[i] & old_bit else 0


@compile_kernel
def _find_vowels(
    masks: Int64Array, letter_counts: Int64Array, uncovered: Int64Array, vowelless_masks: Int64Array
) -> int:
    """Return the vowel mask, chosen by greedy set cover, and fill `vowelless_masks`.

    `letter_counts` and `uncovered` are work buffers.
    """
    vowel_mask, uncovered_count = 0, len(masks)
    for i in range(uncovered_count):
        uncovered[i] = masks[i]
    while uncovered_count > MAX_VOWELLESS_CLASSES:
        _count_letters(uncovered, uncovered_count, letter_counts)
        best = write_index = 0
        for letter in range(64):
            best = letter if letter_counts[letter] > letter_counts[best] else best
        vowel_mask |= 1 << best
        for i in range(uncovered_count):
            uncovered[u64(write_index)] = uncovered[i]
            write_index += not uncovered[i] & vowel_mask
        uncovered_count = write_index
    for i in range(uncovered_count):
        vowelless_masks[i] = uncovered[i]
    return vowel_mask


@compile_kernel
def _sort_classes(
    masks: Int64Array,
    vowel_mask: int,
    buckets: Int64Array,
    offsets: Int64Array,
    sorted_masks: Int64Array,
    class_ids: Int64Array,
    word_vowels: Int64Array,
) -> None:
    """Counting-sort `masks` by band and rarest letter into `sorted_masks` and `class_ids`.

    Also fill `offsets`, and set `word_vowels[length - 1]` to the minimum vowel count of a class of
    that length. `buckets` is a work buffer.
    """
    for i in range(len(masks)):
        length_index, vowel_count = u64(popcount(masks[i]) - 1), popcount(masks[i] & vowel_mask)
        word_vowels[length_index] = min(word_vowels[length_index], vowel_count)
        band = min(max(vowel_count, 1), BAND_COUNT) - 1
        buckets[i] = band * 64 + count_trailing_zeros(masks[i])
        offsets[u64(buckets[i] + 2)] += 1
    for bucket in range(2, len(offsets)):
        offsets[bucket] += offsets[bucket - 1]
    for i in range(len(masks)):
        class_index = offsets[u64(buckets[i] + 1)]
        sorted_masks[u64(class_index)], class_ids[u64(class_index)] = masks[i], i + 1
        offsets[u64(buckets[i] + 1)] = class_index + 1


@compile_kernel
def _fill_fit_bitsets(
    masks: Int64Array, alphabet_size: int, letter_bitsets: Int64Array, fit_bitsets: Int64Array
) -> None:
    """Fill `fit_bitsets`, using the zeroed `letter_bitsets` for the transposed `masks`.

    Each row is the row with one more free letter, minus the classes that contain that letter.
    """
    slice_count, row_count, block_count = fit_bitsets.shape
    for block in range(block_count):
        block_masks = masks[block * 64 : block * 64 + 64]
        for letter in range(alphabet_size):
            bits = u64(0)
            for i in range(len(block_masks)):
                bits |= (u64(block_masks[i]) >> u64(letter) & u64(1)) << u64(i)
            letter_bitsets[letter, block] = bits
    for slice_index in range(slice_count):
        for block in range(block_count):
            fit_bitsets[slice_index, row_count - 1, block] = -1
        for free in range(row_count - 2, -1, -1):
            used_letter = count_trailing_zeros(~free)
            row = fit_bitsets[slice_index, free]
            superset = fit_bitsets[slice_index, free | 1 << used_letter]
            excluded = letter_bitsets[slice_index * count_trailing_zeros(row_count) + used_letter]
            for block in range(block_count):
                row[block] = superset[block] & ~excluded[block]
