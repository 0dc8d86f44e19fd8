"""Detect which columns of a table contain its words."""

from collections.abc import Sequence

from wordlore.core.formatting import format_list
from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.features import is_majority, is_word
from wordlore.lexicon.detection.rules import DecisionList
from wordlore.lexicon.io.models import AmbiguousFormatError, Cells, get_cell

#: The outcome for a grid, in which every cell is a word.
ALL_COLUMNS = -1


class TableBody:
    """Features of a sample of the rows below a table's header."""

    def __init__(self, rows: Sequence[Cells], header: Sequence[str], is_wrapped_list: bool) -> None:
        self.rows, self.header, self.is_wrapped_list = rows, header, is_wrapped_list
        self.columns, self.texts = (
            features.get_columns(rows),
            [features.get_cell_texts(row) for row in rows],
        )
        self.widths = [len(row) for row in self.texts]
        counts = (sum(map(is_word, cells)) for cells in self.columns)
        #: The number of words in each column that has any, by column index.
        self.word_counts = {i: count for i, count in enumerate(counts) if count}
        is_wide = len(rows) > 1 and max(self.widths, default=0) > 1
        self.may_be_grid = not header and is_wide and features.is_all_words(rows)

    def select_unique_column(self, indexes: list[int]) -> int:
        """Return the first of `indexes`. Raise AmbiguousFormatError if those columns differ."""
        if len({tuple(str(cell).casefold() for cell in self.columns[i]) for i in indexes}) > 1:
            titles = ((i + 1, get_cell(self.header, i) or self.columns[i][0]) for i in indexes[:6])
            labels = format_list(f"{number} ({str(title)[:40]})" for number, title in titles)
            raise AmbiguousFormatError(
                f"has words in columns {labels}. {features.CHOOSE_COLUMN_HINT}"
            )
        return indexes[0]

    def reject_repeated_values(self, index: int) -> int:
        """Return `index`, unless that column repeats a field name, as in `word=brick`."""
        words = self.columns[index]
        if self.columns[1:] and len(words) > 3 and len(set(words)) <= min(10, len(words) / 2):
            line = " ".join(str(cells[-1]) for cells in self.columns if cells)
            raise AmbiguousFormatError(
                f"would yield the word {words[-1]!r} repeatedly, from lines such as "
                f"{line[:60]!r}. Pass --column, or a --pattern whose first group is the entry."
            )
        return index


#: The outcome is a column index or `ALL_COLUMNS`. If no rule matches, the table has no words.
WORD_COLUMN = DecisionList[TableBody, int]()


@WORD_COLUMN.register_rule("slate,brick,ghost", ALL_COLUMNS)
def is_single_row(body: TableBody) -> bool:
    """Reading every cell: the table is a single row of words."""
    row, *other_rows = body.rows
    is_record = body.widths[0] <= 3 and any(map(features.is_number, row))
    return not body.header and not other_rows and not is_record and sum(map(is_word, row)) > 1


@WORD_COLUMN.register_rule("slate,brick,ghost\nzebra,crane,plank\nlemon", ALL_COLUMNS)
def is_word_grid(body: TableBody) -> bool:
    """Reading every cell: the rows have only words, and are wrapped, ragged or over four wide."""
    max_width = max(body.widths)
    is_ragged = (
        len(set(body.widths)) > 1
        and max_width > 2
        and is_majority(width != 2 for width in body.widths)
    )
    return body.may_be_grid and (body.is_wrapped_list or is_ragged or max_width > 4)


@WORD_COLUMN.register_rule("brick,crane\nghost,plank\nslate,zebra", ALL_COLUMNS)
def is_sorted_word_grid(body: TableBody) -> bool:
    """Reading every cell: the rows have only unrelated words, in alphabetical order."""
    are_inflections = is_majority(row[-1].startswith(row[0][:-1]) for row in body.texts if row[1:])
    return body.may_be_grid and features.is_sorted_grid(body.texts) and not are_inflections


@WORD_COLUMN.register_rule("lemma,word\nbe,brick\ngo,crane")
def find_column_by_name(body: TableBody) -> int | None:
    """Detected the word column by name: "word" or a synonym, otherwise "term", then "lemma"."""
    priorities = {
        i: column_names.get_word_column_priority(get_cell(body.header, i)) for i in body.word_counts
    }
    known_priorities = {i: priority for i, priority in priorities.items() if priority is not None}
    if not known_priorities:
        return None
    best_priority = min(known_priorities.values())
    index = body.select_unique_column(
        [i for i, priority in known_priorities.items() if priority == best_priority]
    )
    return (
        body.reject_repeated_values(index) if body.header[index] in body.columns[index] else index
    )


@WORD_COLUMN.register_rule("noun,brick\nverb,crane\nnoun,ghost")
def find_column_by_content(body: TableBody) -> int | None:
    """Detected the word column by content: the only column of mostly distinct words."""
    columns = [body.columns[i] for i in body.word_counts]
    are_tags = all(len(cells) > 2 and all(map(column_names.is_tag, cells)) for cells in columns)
    if (
        not columns
        or (body.header and are_tags)
        or any(map(column_names.is_word_column_name, body.header))
    ):
        return None  # The intended word column contains no words.
    counts = {
        i: count
        for i, count in body.word_counts.items()
        if not features.is_categorical(body.columns[i])
    }
    counts = counts or body.word_counts
    first_index, max_count = min(counts), max(counts.values())
    indexes = [
        i for i, count in counts.items() if count >= max_count * (0.3 if i == first_index else 0.7)
    ]
    return body.reject_repeated_values(body.select_unique_column(indexes))
