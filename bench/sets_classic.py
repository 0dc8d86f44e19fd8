"""The classic method for five words: all disjoint pairs, then pairs of pairs, then a fifth word.

python bench/sets_classic.py LIST      prints the number of letter sets
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def build_letter_masks(words: list[str], length: int) -> NDArray[np.int64]:
    """Return one a-z bit mask per anagram class of the `words` with `length` distinct letters."""
    groups = {frozenset(word) for word in words if len(word) == length == len(set(word))}
    return np.array(sorted(sum(1 << ord(c) - ord("a") for c in group) for group in groups))


def count_sets(masks: NDArray[np.int64]) -> int:
    """Return the number of five-word sets. Each is counted once, with its words in list order."""
    first, second = np.nonzero(np.triu(masks[:, None] & masks == 0))
    pairs = masks[first] | masks[second]
    later_pair_starts = np.searchsorted(first, second, side="right")
    count = 0
    for pair, start in zip(pairs, later_pair_starts, strict=True):
        partners = start + np.flatnonzero(pairs[start:] & pair == 0)
        fours, fifths = np.nonzero((pairs[partners] | pair)[:, None] & masks == 0)
        count += int(np.count_nonzero(fifths > second[partners[fours]]))
    return count


if __name__ == "__main__":
    print(count_sets(build_letter_masks(Path(sys.argv[1]).read_text(encoding="utf-8").split(), 5)))
