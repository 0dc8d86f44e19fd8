"""Detect what a numeric column measures, when its name is missing or unknown."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median, mode
from typing import Literal

from wordlore.lexicon.detection.features import (
    HEADER_SCAN_ROWS,
    YEAR,
    classify_case,
    is_nearly_all,
    is_rare,
)
from wordlore.lexicon.detection.rules import DecisionList
from wordlore.lexicon.io.models import Measure


class NumberFeatures:
    """Features of `pairs` of word and number, sampled from a table of `row_count` rows.

    `source_kind` is "frequencies" for a file of --frequencies, "header" for a table with a header,
    and otherwise the delimiter, because crossword lists put a score after a semicolon.
    """

    def __init__(
        self, pairs: Sequence[tuple[str, float]], row_count: int, source_kind: str
    ) -> None:
        self.pairs, self.row_count, self.source_kind = pairs, row_count, source_kind
        self.values = values = [value for _, value in pairs]
        self.minimum, self.maximum = min(values), max(values)
        self.median, self.mode = median(values), mode(values)
        self.differences = [b - a for a, b in pairwise(values)]
        self.is_large_sample = len(values) >= HEADER_SCAN_ROWS
        self.is_clustered = self.maximum <= 255 and len(set(values)) < 0.9 * len(values)


MeasureOutcome = Measure | Literal["ignored"]
MEASURE = DecisionList[NumberFeatures, MeasureOutcome]()


@MEASURE.register_rule("brick,1\ncrane,1\nghost,1", "ignored")
def is_constant(numbers: NumberFeatures) -> bool:
    """Ignoring the numbers: they are all equal."""
    return numbers.minimum == numbers.maximum


@MEASURE.register_rule("word,valence\nbrick,3.5\ncrane,7.2", "ignored")
def is_other_quantity(numbers: NumberFeatures) -> bool:
    """Ignoring the numbers: the column name is unknown and the maximum is under 20 medians."""
    return numbers.source_kind == "header" and not (
        numbers.minimum >= 0 and numbers.maximum >= 20 * numbers.median > 0
    )


@MEASURE.register_rule("brick,0.5\ncrane,0.02\nghost,0.1", "count")
def has_fractions(numbers: NumberFeatures) -> bool:
    """Detected frequencies: the numbers have fractional parts."""
    return not all(value.is_integer() for value in numbers.values)


@MEASURE.register_rule("1,brick\n2,crane\n3,ghost")
def match_line_numbers(numbers: NumberFeatures) -> MeasureOutcome | None:
    """Numbers that increase by one or two are line numbers, except in a frequency file."""
    if (
        not is_nearly_all(step > 0 for step in numbers.differences)
        or median(numbers.differences[:100]) > 2
    ):
        return None
    return (
        "ignored"
        if numbers.source_kind != "frequencies"
        else "rank"
        if numbers.minimum <= 1
        else "count"
    )


@MEASURE.register_rule("brick,2\ncrane,3\nghost,1")
def match_ranks(numbers: NumberFeatures) -> MeasureOutcome | None:
    """Distinct numbers up to about the row count are ranks, or counts if they only decrease."""
    are_distinct = len(set(numbers.values)) >= 0.98 * len(numbers.values)
    if not are_distinct or numbers.minimum < 0 or numbers.maximum > 1.2 * numbers.row_count:
        return None
    return "rank" if max(numbers.differences) > 0 else "count"


@MEASURE.register_rule("BRICK;50\nCRANE;60\nGHOST;25", "count", role="frequencies")
def is_frequency_file(numbers: NumberFeatures) -> bool:
    """Detected counts: the file was passed to --frequencies."""
    return numbers.source_kind == "frequencies"


@MEASURE.register_rule("brick,5\nox,2\nghost,5", "ignored")
def is_word_length(numbers: NumberFeatures) -> bool:
    """Ignoring the numbers: they are word lengths."""
    return all(value == len(word) for word, value in numbers.pairs)


@MEASURE.register_rule("brick,1416\ncrane,1990\nghost,1850", "ignored")
def is_year(numbers: NumberFeatures) -> bool:
    """Ignoring the numbers: they are years."""
    return (
        all(YEAR.fullmatch(str(value)) for value in numbers.values) and max(numbers.differences) > 0
    )


@MEASURE.register_rule("BRICK;50\nCRANE;60\nGHOST;25", "ignored")
def is_crossword_score(numbers: NumberFeatures) -> bool:
    """Ignoring the numbers: values up to 100, after a semicolon or never small, are scores."""
    if numbers.is_large_sample:
        return numbers.maximum <= 100 and (
            numbers.minimum >= 5 or (numbers.source_kind == ";" and numbers.mode != 1)
        )
    are_round = all(
        value % 5 == 0 and classify_case(word) == "upper" for word, value in numbers.pairs
    )
    return numbers.maximum <= 100 and (numbers.source_kind == ";" or are_round)


@MEASURE.register_rule("brick,120\ncrane,200\nghost,2\n…", "ignored")
def is_clustered_score(numbers: NumberFeatures) -> bool:
    """Ignoring the numbers: they cluster well above their minimum, like scores, unlike counts."""
    if numbers.is_clustered:
        return numbers.is_large_sample and numbers.median - numbers.minimum > 0.15 * (
            numbers.maximum - numbers.minimum
        )
    has_dominant_mode = 5 * numbers.values.count(numbers.mode) >= len(numbers.values)
    return (
        numbers.is_large_sample
        and has_dominant_mode
        and not is_rare(value < numbers.mode for value in numbers.values)
    )


@MEASURE.register_rule("brick,4410\ncrane,87\nghost,902", "count")
def is_count(numbers: NumberFeatures) -> bool:
    """Detected counts: no other rule matches the numbers."""
    return True
