"""Read delimited text: CSV, TSV and space-separated columns."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, islice

from wordlore.lexicon import limits
from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.delimiter import detect_delimiter, has_number_column
from wordlore.lexicon.formats.tables import read_table
from wordlore.lexicon.io.models import BLANK_CHARACTERS, QUOTES, Line, ParsedFile, RawTable, Row
from wordlore.lexicon.source_file import SourceFile, is_content_line

#: The optional first line with which Excel declares the delimiter.
DELIMITER_DECLARATION = re.compile(r'(?i)"?sep=(.)"?\s*$')


def find_delimiter(file: SourceFile, explanations: list[str]) -> str | None:
    """Return the declared or detected delimiter of `file`, or None. Appends to `explanations`."""
    declared = DELIMITER_DECLARATION.match(file.sample[0][1])
    if declared:
        return declared[1]
    delimiter = detect_delimiter(file.sample, split_cells, explanations)
    if not delimiter and file.role == "definitions":
        return detect_delimiter(
            list(_filter_record_starts(file.sample[:200])), split_cells, explanations
        )
    return delimiter


def _filter_record_starts(lines: list[Line]) -> Iterator[Line]:
    """Yield the `lines` that do not continue a quoted cell."""
    quote_count = 0
    for line in lines:
        if quote_count % 2 == 0:
            yield line
        quote_count += line[1].count('"')


def is_delimited(file: SourceFile) -> bool:
    """Return whether `file` has a delimiter, or is a single CSV column by its name or quoting."""
    is_quoted = features.is_nearly_all(line[0] in QUOTES for _, line in file.sample[-100:])
    has_single_tokens = not features.is_majority(len(line.split()) > 1 for _, line in file.sample)
    has_csv_extension = re.search(r"(?i)\.[ct]sv\b", file.name)
    return bool(
        find_delimiter(file, []) or (has_single_tokens and (is_quoted or has_csv_extension))
    )


def read_delimited(file: SourceFile, known_delimiter: str | None = None) -> ParsedFile:
    """Return the entries of `file`, split at `known_delimiter` or at the detected delimiter."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_LINE_BYTES))
    explanations: list[str] = []
    explicit_delimiter = "\t" if file.options.input_format == "tsv" else known_delimiter
    delimiter = explicit_delimiter or find_delimiter(file, explanations) or ","
    has_multiline_cells = b'"' in file.data and _has_multiline_cells(file, delimiter)
    declaration_count = bool(DELIMITER_DECLARATION.match(file.sample[0][1]))

    def read_rows() -> Iterator[Row]:
        if has_multiline_cells:
            records = _read_csv_records(file, delimiter)
            rows = ((lines[0][0], cells) for lines, cells in records)
            return islice(rows, declaration_count, None)
        return (
            (line_number, split_cells(line, delimiter))
            for line_number, line in islice(file.read_lines(), declaration_count, None)
        )

    sample = [
        (line_number, split_cells(line, delimiter))
        for line_number, line in file.sample[declaration_count:]
        if not has_multiline_cells
    ]
    spaced_lines = [line.rstrip() for _, line in file.sample[:-1] if f"{delimiter} " in line]
    is_wrapped_list = features.is_nearly_all(
        line.endswith(delimiter) or line.count(", ") > 1 for line in spaced_lines
    )
    format_name = "tsv" if delimiter == "\t" else "csv"
    table = RawTable(
        format_name, read_rows, file.line_count, None, sample, delimiter, is_wrapped_list
    )
    return read_table(table, file, explanations)


def split_cells(line: str, delimiter: str) -> list[str]:
    """Return the stripped cells of `line`. An unbalanced quote is a literal character."""
    cells = line.split(delimiter)
    if '"' in line and line.count('"') % 2 == 0:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip(BLANK_CHARACTERS) for cell in cells]


def _read_csv_records(file: SourceFile, delimiter: str) -> Iterator[tuple[list[Line], list[str]]]:
    """Yield the source lines and the cells of each record of `file`, parsed as strict CSV."""
    record_lines: list[Line] = []
    # In a glossary, a line break separates two definitions.
    line_break = "\n" if file.role == "definitions" else " "

    def read_lines() -> Iterator[str]:
        for line in file.read_raw_lines():
            if record_lines or is_content_line(line[1]):
                record_lines.append(line)
                yield line[1].rstrip() + "\n"

    for cells in csv.reader(read_lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
        yield (
            record_lines.copy(),
            [cell.replace("\n", line_break).strip(BLANK_CHARACTERS) for cell in cells],
        )
        record_lines.clear()


def _has_multiline_cells(file: SourceFile, delimiter: str) -> bool:
    """Return whether `file` has quoted cells that span lines.

    If each of those lines is a complete row, the quotes are treated as literal characters.
    """
    try:
        are_complete_rows = [
            all(line.count(delimiter) == len(cells) - 1 > 0 for _, line in lines)
            for lines, cells in _read_csv_records(file, delimiter)
            if len(lines) > 1
        ]
    except csv.Error:
        return False
    return bool(are_complete_rows) if file.role == "definitions" else not all(are_complete_rows)


def is_space_delimited(file: SourceFile) -> bool:
    has_several_tokens = features.is_majority(len(line.split()) > 1 for _, line in file.sample)
    has_requested_column = file.options.column and (
        has_several_tokens or file.options.column in ("1", file.sample[0][1])
    )
    return not file.options.input_format and bool(
        has_requested_column or has_number_column(file.sample)
    )


def read_space_delimited(file: SourceFile) -> ParsedFile:
    """Return the entries of `file`, whose columns are separated by spaces.

    Next to a number column, a phrase stays in one cell, unless nearly every word is followed by a
    tag.
    """
    has_numbers = has_number_column(file.sample)
    body = file.sample[len(file.sample) // 3 :]
    has_tags = features.is_nearly_all(
        any(" " in run for run in _split_at_numbers(line)) for _, line in body
    )

    def split_row(line: str) -> list[str]:
        tokens = line.strip(BLANK_CHARACTERS).split()
        if not has_numbers or (len(tokens) < 3 and any(map(str.isdecimal, tokens))):
            return tokens
        if not any(map(features.is_number, tokens)) and any(
            map(column_names.is_known_column_name, tokens[:2])
        ):
            return tokens  # A header.
        runs = _split_at_numbers(line)
        text_index = next(
            (index for index, run in enumerate(runs) if not features.is_number(run)), 0
        )
        return [*runs[:text_index], *runs[text_index].split(" ", has_tags), *runs[text_index + 1 :]]

    def read_rows() -> Iterator[Row]:
        return ((line_number, split_row(line)) for line_number, line in file.read_lines())

    return read_table(RawTable("columns", read_rows, file.line_count), file)


def _split_at_numbers(line: str) -> list[str]:
    """Return the cells of `line`: each number, and each run of other tokens."""
    groups = groupby(line.strip(BLANK_CHARACTERS).split(), features.is_number)
    return [
        cell for are_numbers, run in groups for cell in (run if are_numbers else [" ".join(run)])
    ]
