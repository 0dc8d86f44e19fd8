"""Detect the delimiter, if any, that splits the lines of a text into columns."""

import re
from collections.abc import Callable, Sequence
from itertools import compress
from statistics import mode

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.features import is_majority, is_nearly_all, is_word
from wordlore.lexicon.detection.rules import DecisionList
from wordlore.lexicon.io.comments import split_line_comment
from wordlore.lexicon.io.models import BLANK_CHARACTERS, Cells, Line


class DelimiterCandidate:
    """Features of the `lines` that contain `delimiter`, split by `split_cells`."""

    def __init__(
        self, lines: Sequence[Line], delimiter: str, split_cells: Callable[[str, str], Cells]
    ):
        has_delimiter = [delimiter in line.strip(BLANK_CHARACTERS) for _, line in lines]
        self.delimiter = delimiter
        self.rows = rows = [
            split_cells(line, delimiter) for _, line in compress(lines, has_delimiter)
        ]
        start = has_delimiter.index(True) if rows else 0
        #: One False for each line without the delimiter, after the first line that has it.
        self.misses = [False] * has_delimiter[start:].count(False)
        leading_lines = (split_line_comment(line)[0] for _, line in lines[:start])
        leading_misses = [False for line in leading_lines if not re.search(r"\S \S|:$", line)]
        all_misses = self.misses + leading_misses
        is_stray = len(rows) == 1 and all_misses and (len(rows[0]) < 3 or " " in str(rows[0][0]))
        self.splits_most_lines = not is_stray and is_majority(
            [len(row) > 1 for row in rows] + all_misses
        )
        self.body = rows[min(len(rows) // 3, features.HEADER_SCAN_ROWS) :]
        self.text_columns = [
            column
            for column in features.get_columns(self.body)
            if column and not features.is_numeric_column(column)
        ] or [[]]

    def separates_words(self) -> bool:
        is_list = len(self.rows[0]) > 3 and is_nearly_all(
            is_word(cell) for row in self.body for cell in row[1:-1]
        )
        return (
            is_list
            or is_majority(map(is_word, self.text_columns[0]))
            or any(map(column_names.is_header, self.rows[:5]))
        )

    def has_constant_width(self) -> bool:
        width = mode(map(len, self.body))
        return is_nearly_all([len(row) == width for row in self.body] + self.misses)

    def has_words(self) -> bool:
        return any(
            is_majority(map(is_word, column)) for column in self.text_columns
        ) or not features.is_rare(map(is_word, self.text_columns[0]))


#: The input is the candidates that split most lines.
DELIMITER = DecisionList[list[DelimiterCandidate], str]()


def detect_delimiter(
    lines: Sequence[Line], split_cells: Callable[[str, str], Cells], explanations: list[str]
) -> str | None:
    """Return the delimiter of `lines`, or None, and append to `explanations`."""
    candidates = (DelimiterCandidate(lines, delimiter, split_cells) for delimiter in "\t;,|:=")
    return DELIMITER.decide(
        [candidate for candidate in candidates if candidate.splits_most_lines], explanations
    )


@DELIMITER.register_rule("brick;90\ncrane;7\nghost;41")
def find_word_delimiter(candidates: list[DelimiterCandidate]) -> str | None:
    """Detected a delimiter: a character that separates words or column names on most lines."""
    return next(
        (candidate.delimiter for candidate in candidates if candidate.separates_words()), None
    )


@DELIMITER.register_rule("a block,brick\na bird,crane\na spirit,ghost")
def find_consistent_delimiter(candidates: list[DelimiterCandidate]) -> str | None:
    """Detected a delimiter: a tab, semicolon, comma or pipe gives equal-width rows with words."""
    return next(
        (
            candidate.delimiter
            for candidate in candidates
            if candidate.delimiter not in ":="
            and candidate.has_constant_width()
            and candidate.has_words()
        ),
        None,
    )


def has_number_column(lines: Sequence[Line]) -> bool:
    """Return whether most `lines`, split at whitespace, have a number at the same index."""
    rows = [line.split() for _, line in lines[min(len(lines) // 3, features.HEADER_SCAN_ROWS) :]]
    return any(
        not is_majority(
            len(row) <= max(index, 1) or not features.is_number(row[index]) for row in rows
        )
        for index in (0, 1, 2, -1)
    )
