"""Detect the header row of a table."""

from collections.abc import Sequence
from statistics import mode

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.features import HEADER_SCAN_ROWS, get_cell_texts, is_number
from wordlore.lexicon.detection.rules import DecisionList
from wordlore.lexicon.io.comments import split_cell_comment
from wordlore.lexicon.io.models import Cells


class HeaderFeatures:
    """Features of a table's first `rows`. `requested_names` are the columns that options name."""

    def __init__(self, rows: Sequence[Cells], requested_names: set[str]) -> None:
        self.rows, self.requested_names = rows, requested_names
        self.body = rows[min(len(rows) // 2, HEADER_SCAN_ROWS) :]
        self.columns = features.get_columns(self.body)
        self.width = mode(len(get_cell_texts(row)) for row in self.body)
        dense_indexes = (
            i for i, cells in enumerate(self.columns) if 2 * len(cells) >= len(self.body)
        )
        numeric_indexes = [i for i in dense_indexes if features.is_numeric_column(self.columns[i])]
        #: The cells of each leading row in the numeric columns.
        cells_by_row = [
            [row[i] for i in numeric_indexes if i < len(row)]
            for row in rows[: HEADER_SCAN_ROWS + 1]
        ]
        #: The indexes of the rows that have a number there, and of those that have any value.
        self.numeric_rows = [
            i for i, cells in enumerate(cells_by_row) if any(map(is_number, cells))
        ]
        self.filled_rows = [
            i
            for i, cells in enumerate(cells_by_row)
            if not all(map(column_names.is_missing_value, cells))
        ]
        #: The possible headers: rows that are wide enough and have no number in a numeric column.
        self.candidates = {
            i: get_cell_texts(row)
            for i, row in enumerate(rows[:HEADER_SCAN_ROWS])
            if i not in self.numeric_rows
            and (len(row) > 1 or (i == 0 and self.width == 1 < len(rows)))
        }
        #: The index of the first row after any titles.
        last_index = min(HEADER_SCAN_ROWS, len(rows) - 1)
        self.start = next((i for i in range(last_index) if not self._is_title(rows[i])), last_index)
        self.first_row = get_cell_texts(rows[self.start]) if self.start < last_index else []
        self.is_all_text = not numeric_indexes and len(self.first_row) > 1
        self.has_short_names = self.is_all_text and all(
            len(name.split()) < 3 for name in self.first_row
        )

    def _is_title(self, row: Cells) -> bool:
        texts = get_cell_texts(row)
        is_phrase = " " in split_cell_comment(texts[0])[0] or texts[0].endswith(":")
        if len(texts) < self.width:
            return is_phrase or self.has_header_case(row)
        return is_phrase and self.width == 1

    def has_header_case(self, row: Cells) -> bool:
        """Return whether each cell of `row` has capitals and differs in case from its column."""
        column_words = (
            [str(cell) for cell in cells if features.is_word(cell)] for cells in self.columns
        )
        pairs = [
            (str(cell), words)
            for cell, words in zip(row, column_words, strict=False)
            if cell and words
        ]
        return bool(pairs) and all(
            name != name.lower() and features.has_different_case(name, words)
            for name, words in pairs
        )


#: The outcome is the index of the header row. If no rule matches, there is no header.
HEADER = DecisionList[HeaderFeatures, int]()


@HEADER.register_rule("word,2019,2020\nbrick,90,3\ncrane,8,2")
def find_year_header(table: HeaderFeatures) -> int | None:
    """Detected a header: "word" followed by years."""
    for index in table.numeric_rows[:1]:
        name, *rest = get_cell_texts(table.rows[index])
        if (
            len(rest) > 1
            and column_names.is_word_column_name(name)
            and all(map(features.YEAR.fullmatch, rest))
        ):
            return index
    return None


@HEADER.register_rule("word,definition\nbrick,block\ncrane,bird")
def find_word_column_header(table: HeaderFeatures) -> int | None:
    """Detected a header: a word column name, among known column names or above numbers."""
    for index, texts in table.candidates.items():
        has_known_names = column_names.is_header(texts) or any(
            text.casefold() in table.requested_names for text in texts
        )
        has_word = any(column_names.get_word_column_priority(text) is not None for text in texts)
        if (has_known_names and (texts[1:] or table.rows[1:])) or (
            has_word and index in table.filled_rows
        ):
            return index
    return None


@HEADER.register_rule("w,c\nbrick,90\ncrane,2")
def find_header_above_numbers(table: HeaderFeatures) -> int | None:
    """Detected a header: the text row directly above the first numbers."""
    preceding_indexes = (i - 1 for i in table.numeric_rows[:1] if i - 1 in table.filled_rows)
    return next((i for i in preceding_indexes if len(table.rows[i]) >= min(2, table.width)), None)


@HEADER.register_rule('"English"\n"brick"\n"crane"')
def find_single_column_header(table: HeaderFeatures) -> int | None:
    """Detected a header: "word", or a known name in a different case, above a single column."""
    if table.width > 1 or not table.first_row or table.is_all_text:
        return None
    name, row = table.first_row[0], table.rows[table.start]
    is_distinct_name = column_names.is_known_column_name(name) and table.has_header_case(row)
    return table.start if is_distinct_name or column_names.is_word_column_name(name) else None


@HEADER.register_rule("english,notes\nbrick,a block\ncrane,a bird")
def find_known_names_header(table: HeaderFeatures) -> int | None:
    """Detected a header: the first row contains only known column names."""
    are_known = all(map(column_names.is_known_column_name, table.first_row))
    return table.start if table.is_all_text and are_known else None


@HEADER.register_rule("Begriff;Sinn\nbrick;ein Stein\ncrane;ein Vogel")
def find_header_by_case(table: HeaderFeatures) -> int | None:
    """Detected a header: the first row has short names in a different case from the words."""
    is_header = table.has_short_names and table.has_header_case(table.rows[table.start])
    return table.start if is_header else None


@HEADER.register_rule("item,meaning\nbrick,a block\ncrane,a bird")
def find_partly_known_header(table: HeaderFeatures) -> int | None:
    """Detected a header: short names, at least half of them known, above more than just words."""
    are_known = [column_names.is_known_column_name(name) for name in table.first_row]
    if not table.has_short_names or not features.is_majority(are_known):
        return None
    is_likely = column_names.is_word_column_name(table.first_row[0]) or are_known[-1]
    return table.start if is_likely and not features.is_all_words(table.body) else None
