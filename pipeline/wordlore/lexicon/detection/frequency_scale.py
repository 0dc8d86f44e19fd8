"""Detect frequency columns that do not hold linear counts: classes and logarithms."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

_CLASS_NAME = re.compile(r"(?i)[ck]lass|clase|band|\bbin\b|tier")
_LOGARITHM_NAME = re.compile(r"(?i)zipf|(?<![a-z])(lo?g|ln)(?![a-eg-z])|logarithm|logcount|logprob")
_COUNT_NAME = re.compile(r"(?i)count|occur|uses|hits|tokens|anzahl|million|percent|ipm|%")
#: Upper bound of a frequency class, and of the logarithm of a count in any usual base.
_MAX_LOGARITHM = 40


def is_class_column(column_name: str) -> bool:
    """Return whether `column_name` names frequency classes, as "Häufigkeitsklasse" does."""
    return bool(_CLASS_NAME.search(column_name))


def is_direction_ambiguous(
    column_name: str, values: Sequence[float], row_count: int, is_frequency_file: bool
) -> bool:
    """Return whether `values` may be classes or tied ranks, where lower means more frequent.

    `values` is a sample, in file order, of a column of `row_count` rows.
    """
    lowest, highest = min(values), max(values)
    if not 0 <= lowest < highest or not all(value.is_integer() for value in values):
        return False
    if is_class_column(column_name):
        return highest <= _MAX_LOGARITHM
    if _COUNT_NAME.search(column_name) or _LOGARITHM_NAME.search(column_name):
        return False
    (mode, mode_count), (_, next_count) = Counter(values).most_common(2)
    if mode == lowest and mode_count >= 1.5 * next_count:
        return False  # By Zipf's law, the lowest count is shared by the most words.
    if lowest > 0 and list(values) == sorted(values, reverse=True):
        return False  # Counts, most frequent first.
    has_ties, is_ascending = mode_count > 1, list(values) == sorted(values)
    if highest > _MAX_LOGARITHM:
        return has_ties and lowest <= 1 and highest <= min(1.2 * row_count, 4 * median(values))
    if is_frequency_file:
        return lowest == 0 or has_ties or is_ascending
    return lowest == 0 or (has_ties and is_ascending)


def create_linear_converter(
    column_name: str, values: Sequence[float]
) -> Callable[[float], float] | None:
    """Return a function from a logarithm to an additive frequency, or None if none is needed.

    `values` is a sample of the column. A column with no positive value needs none, because
    `normalise/merged_words.sql` takes the maximum of negative values.
    """
    lowest, highest = min(values), max(values)
    magnitude = max(highest, -lowest)
    if highest <= 0 or magnitude > _MAX_LOGARITHM:
        return None
    # Linear frequencies span orders of magnitude, so their median is far below their maximum.
    is_compressed = median(values) >= max(1, highest / 10)
    has_fractions = not all(value.is_integer() for value in values)
    is_inferred = has_fractions and (lowest < 0 or is_compressed)
    if not _LOGARITHM_NAME.search(column_name) and (
        _COUNT_NAME.search(column_name) or not is_inferred
    ):
        return None
    base = 10.0 if magnitude <= 11 else 2.0  # Any base preserves the order of the entries.

    def convert(value: float) -> float:
        if value == 0 and lowest >= 0:
            return 0  # On the Zipf scale, 0 means that the word was not observed.
        return float(min(base ** min(value, 50), 1e15))

    return convert
