"""The template variables of the disk engine's SQL: column types, index size and pruning bounds."""

import math
from collections import Counter

from wordlore.core.resources import MEGABYTE
from wordlore.games.sets.engines.vowel_bound import VowelBound
from wordlore.games.sets.problem import Problem

#: The approximate size of one row in a join's hash table.
HASH_ROW_BYTES = 48
#: The fixed memory overhead of a join.
_JOIN_OVERHEAD_BYTES = 8 * MEGABYTE
_MAX_INDEXED_LETTERS = 10


def build_join_variables(problem: Problem, memory_bytes: int) -> dict[str, object]:
    """Return the variables shared by all levels, with `class_index` sized for `memory_bytes`."""
    shape, mask_width = problem.shape, problem.letter_mask.bit_length()
    class_count = len(problem.masks)
    rows_in_memory = (memory_bytes - _JOIN_OVERHEAD_BYTES) // 6 // HASH_ROW_BYTES
    # An index that spills to disk costs far less than one that is too small to be selective.
    max_index_rows = min(max(rows_in_memory, 8 * class_count), 20 * class_count)
    indexed_letter_count = _choose_indexed_letter_count(problem, max_index_rows)
    letter_cost = 0 if shape.is_uniform else 1 << mask_width
    initial_state = problem.letter_mask + shape.letter_count * letter_cost
    word_count = sum(problem.anagram_counts)
    max_word_sets = sum(math.comb(word_count, size + 1) for size in range(problem.max_words))
    state_type = _choose_unsigned_type(initial_state)
    bound = VowelBound.from_problem(problem)
    # If a set has several vowels to spare, checking the bound costs more than it saves.
    use_bound = not shape.is_uniform or bound.vowel_mask.bit_count() <= bound.min_vowels[-1] + 1
    return {
        "class_count": class_count,
        "min_length": shape.min_length,
        "max_length": shape.max_length,
        "mask_width": mask_width,
        "all_letters": f"{(1 << mask_width) - 1}::{state_type}",
        "initial_state": initial_state,
        "letter_cost": f"{letter_cost}::{state_type}",
        "indexed_letter_count": indexed_letter_count,
        "first_indexed_bit": mask_width - indexed_letter_count,
        "vowel_mask": use_bound and f"{bound.vowel_mask}::{state_type}",
        "min_vowels": bound.min_vowels,
        "vowelless_masks": [f"{mask}::{state_type}" for mask in bound.vowelless_masks],
        "id_type": "usmallint" if class_count < 2**16 else "uinteger",
        "count_type": "bigint" if max_word_sets < 2**63 else "hugeint",
        "mask_type": _choose_unsigned_type(problem.letter_mask),
        "state_type": state_type,
    }


def build_level_variables(problem: Problem, level: int) -> dict[str, object]:
    """Return the variables for the transition from `level` words to `level + 1` words.

    `needed`, the number of letters still needed, is None if it differs between states.
    """
    shape = problem.shape
    needed = shape.letter_count - level * shape.min_length if shape.is_uniform else None
    return {
        "level": level,
        "needed": needed,
        "max_rarest_bit": problem.letter_mask.bit_length() - (needed or shape.min_length),
        "remaining_words": problem.max_words - level - 1,
    }


def _choose_unsigned_type(max_value: int) -> str:
    return "uinteger" if max_value < 2**32 else "ubigint" if max_value < 2**64 else "uhugeint"


def _choose_indexed_letter_count(problem: Problem, max_rows: int) -> int:
    """Return how many of the most frequent letters fit in the key of an index of `max_rows` rows.

    Each additional letter makes a lookup more selective, and nearly doubles the index.
    """
    mask_width = problem.letter_mask.bit_length()
    max_count = min(_MAX_INDEXED_LETTERS, mask_width)
    high_bit_counts = Counter(mask >> mask_width - max_count for mask in problem.masks)
    for letter_count in range(max_count, 1, -1):
        row_count = sum(
            class_count << letter_count - (high_bits >> max_count - letter_count).bit_count()
            for high_bits, class_count in high_bit_counts.items()
        )
        if row_count <= max_rows:
            return letter_count
    return 1
