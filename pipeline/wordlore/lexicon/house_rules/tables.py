"""Parse an entire house-rule file: its titles, its optional header and the words of its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.house_rules import rows, vocabulary
from wordlore.lexicon.house_rules.rows import AmbiguousRuleError, RuleRow
from wordlore.lexicon.io.models import (
    Cell,
    Entry,
    NoWordsError,
    ParsedFile,
    RawTable,
    get_cell,
    strip_quotes,
)
from wordlore.lexicon.source_file import SourceFile

_ROW_NOUN_BY_FORMAT = {"json": "item", "script": "item", "xlsx": "row", "parquet": "row"}


def read_rule_table(table: RawTable, file: SourceFile) -> ParsedFile:
    """Return the house rules in `table`: a sheet, JSON data, or delimited text with a header."""
    rule_rows = [
        RuleRow(
            line_number, [file.strip_comment(line_number, _format_cell(cell)) for cell in cells]
        )
        for line_number, cells in table.read_rows()
    ]
    return read_rules(rule_rows, table.format, file, table.header)


def read_rules(
    rule_rows: Sequence[RuleRow],
    format_name: str,
    file: SourceFile,
    header: Sequence[str] | None = None,
) -> ParsedFile:
    """Return the entries of `rule_rows`, with any titles as rejects.

    `header` has the column names if the format stores them, is empty if the format has none, and is
    None if the header must be detected.
    """
    rule_rows = [
        row
        for row in rule_rows
        if not all(features.DIVIDER.fullmatch(cell) for cell in row.cells if cell)
    ]
    titles: Sequence[RuleRow] = ()
    try:
        if (
            header is None
            and (index := find_header_index(rule_rows, format_name != "plain")) is not None
        ):
            titles, header = rule_rows[:index], rule_rows[index].cells
            rule_rows = rule_rows[index + 1 :]
        elif header is None:
            title_count = _count_titles(rule_rows, format_name != "plain", file)
            titles, rule_rows = rule_rows[:title_count], rule_rows[title_count:]
        if not rule_rows and not titles:
            raise NoWordsError("contains no words.")
        if header:
            entries = list(_read_rows_with_header(rule_rows, header, file))
        else:
            entries = list(_read_rows_without_header(rule_rows, file))
    except AmbiguousRuleError as error:
        raise error.to_format_error(_ROW_NOUN_BY_FORMAT.get(format_name, "line")) from None
    headings: list[Entry] = [
        (row.line_number, " ".join(row.cells).strip(), None, "heading") for row in titles
    ]
    return ParsedFile(format_name, headings + entries)


def _format_cell(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:g}"


def find_header_index(rule_rows: Sequence[RuleRow], is_table: bool) -> int | None:
    """Return the index of the row that names the word column, or None. Only titles precede it."""
    for index, row in enumerate(rule_rows[: features.HEADER_SCAN_ROWS]):
        texts, body = features.get_cell_texts(row.cells), rule_rows[index + 1 :]
        if texts[1:] and column_names.has_one_word_column(texts) and _is_header(row, body):
            return index
        if len(texts) == 1 and column_names.is_word_column_name(texts[0]) and body:
            has_different_case = features.has_different_case(
                texts[0], [body_row.text for body_row in body[: features.HEADER_SCAN_ROWS]]
            )
            if (
                (is_table and not index)
                or has_different_case
                or (index and _is_title(rule_rows[0]))
            ):
                return index
        if features.is_word(texts[0]) and texts[0].islower():
            break
    return None


def _is_header(row: RuleRow, body: Sequence[RuleRow]) -> bool:
    """Return whether the other cells of `row`, which contains "word", are column names."""
    word_index, is_informal_list = _find_word_column(row.cells), row.delimiter == ", "
    for index, name in enumerate(row.cells):
        column_cells = [str(cell) for other in body if (cell := get_cell(other.cells, index))]
        is_column_name = vocabulary.is_annotation(name) or features.has_different_case(
            name, column_cells
        )
        is_conclusive = (
            vocabulary.COMMENT_COLUMN_NAME.fullmatch(name)
            or (
                not is_informal_list
                and (not features.is_word(name) or (is_column_name and column_cells))
            )
            or features.is_majority(
                not features.is_word(cell) or vocabulary.is_boolean_value(cell)
                for cell in column_cells
            )
        )
        if index != word_index and name and is_conclusive:
            return True
    return False


def _find_word_column(header: Sequence[str]) -> int:
    """Return the index of the best name for a word column in `header`, or 0 if there is none."""
    priorities = {
        index: priority
        for index, name in enumerate(header)
        if (priority := column_names.get_word_column_priority(name)) is not None
    }
    return min(priorities, key=priorities.__getitem__, default=0)


def _is_title(row: RuleRow) -> bool:
    text, *others = features.get_cell_texts(row.cells)
    has_title_keyword = (
        " " in text and not text.islower() and column_names.TITLE_KEYWORD.search(text)
    )
    is_label = text.endswith(":") and not vocabulary.EXCEPTION_LIST_NAME.fullmatch(text)
    is_header = " " in text and column_names.is_header(text.split())
    return not others and bool(has_title_keyword or is_label or is_header)


def _count_titles(rule_rows: Sequence[RuleRow], is_table: bool, file: SourceFile) -> int:
    """Return the number of leading title rows.

    Raise AmbiguousRuleError if the next row may be a title or a header as well as words.
    """
    title_count = next(
        (index for index, row in enumerate(rule_rows) if not _is_title(row)), len(rule_rows)
    )
    if (
        len(rule_rows) < title_count + 2
        or rule_rows[title_count].comment
        or rule_rows[title_count].line_number in file.comments
    ):
        return title_count
    first_row, *body = rule_rows[title_count : title_count + features.HEADER_SCAN_ROWS]
    name, *others = features.get_cell_texts(first_row.cells)
    precedes_blank_line = body[0].line_number > first_row.line_number + 1
    has_different_case = (
        features.has_different_case(name, [body_row.text.split()[0] for body_row in body])
        and not name.islower()
    )
    is_column_name = vocabulary.is_annotation(name) and (is_table or others)
    is_list_of_forms = others and all(rows.has_same_stem(name, other) for other in others)
    if (has_different_case and (is_table or precedes_blank_line or others)) or (
        is_column_name and not is_list_of_forms
    ):
        raise AmbiguousRuleError(
            first_row,
            "it may be a heading or words. Start a title with #, and name a table's word column "
            "`word`. If these are words, write one per line and move them below the next line.",
        )
    return title_count


def _read_rows_without_header(rule_rows: Sequence[RuleRow], file: SourceFile) -> Iterator[Entry]:
    _reject_status_columns(rule_rows, [], 0)
    rule_rows = [replace(row, cells=[*filter(None, row.cells)]) for row in rule_rows]
    rows.reject_unlabelled_columns(rule_rows)
    for row in rule_rows:
        if row.cells[0].endswith(":"):
            raise AmbiguousRuleError(
                row,
                "this line may be a section heading for words that should be ignored. To "
                "apply the words below it, comment it out with `#`.",
            )
        words, comment = rows.split_words_and_comment(row)
        if comment:
            file.comments.setdefault(row.line_number, comment)
        yield from ((row.line_number, word, None, None) for word in words)


def _read_rows_with_header(
    rule_rows: Sequence[RuleRow], header: Sequence[str], file: SourceFile
) -> Iterator[Entry]:
    if not rule_rows:
        return
    if header[1:] and not column_names.has_one_word_column(header):
        fields = ", ".join(repr(name[:20]) for name in header[:6])
        raise AmbiguousRuleError(
            rule_rows[0],
            f"it has the fields {fields}. Rename the field that contains the word to `word`, or "
            "write one word per line.",
        )
    word_index = _find_word_column(header)
    rule_rows = [row for row in rule_rows if len(header) == 1 or row.cells != header]
    _reject_status_columns(rule_rows, header, word_index)
    for row in rule_rows:
        word = strip_quotes(str(get_cell(row.cells, word_index)))
        other_cells = [cell for index, cell in enumerate(row.cells) if cell and index != word_index]
        if comment := "; ".join(cell for cell in other_cells if not features.is_number(cell)):
            file.comments.setdefault(row.line_number, comment)
        rows.reject_wildcard(row, word)
        if re.search("[,;|/]", word) or (len(header) == 1 and other_cells):
            raise AmbiguousRuleError(row, "it may contain several words. Write one word per row.")
        yield row.line_number, word or comment, None, None if word else "blank"


def _reject_status_columns(
    rule_rows: Sequence[RuleRow], header: Sequence[str], word_index: int
) -> None:
    """Raise AmbiguousRuleError if a column other than `word_index` disables some rows."""
    width = min(max((len(row.cells) for row in rule_rows), default=0), features.MAX_SCANNED_COLUMNS)
    for index in sorted({*range(width)} - {word_index}):
        name = str(get_cell(header, index))
        values = [str(get_cell(row.cells, index)).casefold() for row in rule_rows]
        distinct_values = set(values)
        is_boolean = (
            distinct_values & vocabulary.TRUE_VALUES
            and distinct_values <= vocabulary.TRUE_VALUES | vocabulary.WEAK_FALSE_VALUES
        )
        is_status_column = is_boolean or vocabulary.STATUS_COLUMN_NAME.fullmatch(name)
        for row, value in zip(rule_rows, values, strict=True):
            is_disabled = (header and vocabulary.FALSE_VALUE.fullmatch(value)) or (
                is_status_column and any(distinct_values) and value in vocabulary.WEAK_FALSE_VALUES
            )
            has_different_status = (
                is_status_column
                and value != values[0]
                and not distinct_values <= vocabulary.TRUE_VALUES
                and not any(map(str.isdigit, value))  # "added" may be a date.
            )
            is_exception = (
                value in vocabulary.TRUE_VALUES and vocabulary.EXCEPTION_LIST_NAME.fullmatch(name)
            )
            if is_disabled or has_different_status or is_exception:
                label = repr(name[:40]) if name else f"column {index + 1}"
                raise rows.create_disabled_row_error(row, f"{label} is {value[:40] or 'empty'}")
