"""Convert the rows of a table, in any file format, to entries."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, dropwhile, islice
from math import isclose, isfinite
from statistics import mode

from wordlore.core.formatting import format_count, format_list
from wordlore.lexicon import limits
from wordlore.lexicon.detection import column_names, features, frequency_scale
from wordlore.lexicon.detection.glossary_columns import (
    create_definition_reader,
    find_headword_column,
)
from wordlore.lexicon.detection.header import HEADER, HeaderFeatures
from wordlore.lexicon.detection.measure import MEASURE, NumberFeatures
from wordlore.lexicon.detection.word_column import ALL_COLUMNS, WORD_COLUMN, TableBody
from wordlore.lexicon.house_rules.tables import read_rule_table
from wordlore.lexicon.io.models import (
    Cell,
    Entry,
    FormatError,
    Measure,
    NoWordsError,
    ParsedFile,
    RawTable,
    Row,
    get_cell,
    strip_quotes,
)
from wordlore.lexicon.source_file import SourceFile

_MEASURE_LABELS: dict[Measure, str] = {
    "scowl_size": "SCOWL sizes",
    "count": "counts",
    "rank": "ranks",
}
_NUMBER_TRANSLATION = str.maketrans("−．，", "-.,", "'’_ \xa0\u202f%()")
_DIGIT_GROUPS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])(\d{2,3}\1)*\d{3}")
_MAX_MAGNITUDE = 1e15


def read_table(table: RawTable, file: SourceFile, explanations: Sequence[str] = ()) -> ParsedFile:
    """Return the entries of `table`. `explanations` are those of the rules that already matched."""
    if file.is_house_rules:
        return read_rule_table(table, file)
    return _TableReader(table, file, list(explanations)).read()


class _TableReader:
    """Detects the header, the word column and the frequency column from a sample of the rows."""

    def __init__(self, table: RawTable, file: SourceFile, explanations: list[str]) -> None:
        self._table, self._file, self._options = table, file, file.options
        self._parsed_file = ParsedFile(
            table.format, (), explanations=explanations, has_columns=True
        )
        sample = [*_filter_content_rows(iter(table.sample))] or features.take_sample(
            table.read_rows(), table.row_count, _filter_content_rows
        )
        if not sample:
            raise NoWordsError("contains no words.")
        self._header, title_count, has_header = list(table.header or ()), 0, False
        if table.header is None:
            header_features = HeaderFeatures(
                [cells for _, cells in sample], _collect_requested_names(sample, file)
            )
            header_index = HEADER.decide(header_features, explanations)
            title_count, has_header = (
                (header_features.start, False) if header_index is None else (header_index, True)
            )
            self._header = [str(cell) for cell in sample[title_count][1]] * has_header
        self._body_start = title_count + has_header
        self._title_rows = sample[:title_count]
        self._body = [cells for _, cells in sample[self._body_start :]]
        self._columns = features.get_columns(self._body)

    def read(self) -> ParsedFile:
        is_headerless_csv = self._file.name.lower().endswith((".csv", ".tsv")) and not self._header
        is_only_header = (
            is_headerless_csv
            and len(self._body) == 1
            and any(map(column_names.is_word_column_name, self._body[0]))
        )
        if not self._body or (is_only_header and len(self._body[0]) <= features.HEADER_SCAN_ROWS):
            raise NoWordsError("has a header, but no words.")
        rows = islice(_filter_content_rows(self._table.read_rows()), self._body_start, None)
        if (word_index := self._find_word_column()) == ALL_COLUMNS:
            self._parsed_file.details.append("words in every column")
            entries = _read_all_cells(rows)
        else:
            self._parsed_file.details.append(f"words in {self._format_column_label(word_index)}")
            entries = self._read_word_column(
                rows, word_index, self._find_measure_column(word_index)
            )
        self._parsed_file.entries = chain(map(_create_heading_entry, self._title_rows), entries)
        return self._parsed_file

    def _find_word_column(self) -> int:
        if self._options.column:
            return self._resolve_column(self._options.column, "--column")
        if self._options.input_format == "words":
            return ALL_COLUMNS
        is_glossary = self._file.role == "definitions" and not self._header
        if is_glossary and (index := find_headword_column(self._body)) is not None:
            return index
        body = TableBody(self._body, self._header, self._table.is_wrapped_list)
        if (index := WORD_COLUMN.decide(body, self._parsed_file.explanations)) is None:
            raise NoWordsError("has no column of words. Pass --column or --pattern.")
        return index

    def _format_column_label(self, index: int) -> str:
        name = str(get_cell(self._header, index))
        return f"column {index + 1}" + (f" ({name[:40]})" if name else "")

    def _resolve_column(self, column: str, flag: str) -> int:
        """Return the index of `column`, the name or 1-based number that was passed to `flag`."""
        folded_names = [name.casefold() for name in self._header]
        width = max(map(len, [self._header, *self._body]))
        if column.strip().casefold() in folded_names:
            return folded_names.index(column.strip().casefold())
        if column in map(str, range(1, width + 1)):
            return int(column) - 1
        choices = [
            *(name[:40] for name in self._header[:12] if name),
            f"a number from 1 to {width}",
        ]
        # NoWordsError skips this sheet, because another sheet may have the column.
        error_class = NoWordsError if self._table.format == "xlsx" else FormatError
        raise error_class(f"has no column {column!r}. Pass {flag} {format_list(choices, 'or')}.")

    def _find_measure_column(self, word_index: int) -> int | None:
        """Return the index of the column of counts, ranks or SCOWL sizes, or None."""
        numeric_indexes = [
            i
            for i, cells in enumerate(self._columns)
            if i != word_index and features.is_numeric_column(cells)
        ]
        if self._options.count_column == "none":
            return None
        if requested_column := self._options.count_column or self._options.rank_column:
            measure: Measure = "count" if self._options.count_column else "rank"
            index = self._resolve_column(requested_column, f"--{measure}-column")
            if index not in numeric_indexes:
                raise FormatError(
                    f"has no numbers in {self._format_column_label(index)}. Pass another "
                    f"--{measure}-column."
                )
            index_by_measure: dict[str | None, int] = {measure: index}
        else:
            numeric_indexes.sort(
                key=lambda index: frequency_scale.is_class_column(self._get_column_name(index))
            )
            index_by_measure = self._classify_number_columns(word_index, numeric_indexes)
            if "count" in index_by_measure and "scowl_size" not in index_by_measure:
                self._check_count_direction(index_by_measure["count"])
        for measure, label in _MEASURE_LABELS.items():
            if measure in index_by_measure:
                self._parsed_file.measure = measure
                self._parsed_file.details.append(
                    f"{label} in {self._format_column_label(index_by_measure[measure])}"
                )
                return index_by_measure[measure]
        self._parsed_file.details += [
            f"the numbers in {self._format_column_label(index)} not used as counts (see "
            "--count-column)"
            for index in numeric_indexes[-1:]
        ]
        return None

    def _get_column_name(self, index: int) -> str:
        return str(get_cell(self._header, index))

    def _parse_sample(self, index: int) -> list[float]:
        """Return the numbers in the sampled rows of column `index`, without a final total."""
        has_total = any(column_names.TOTAL_LABEL.fullmatch(str(cell)) for cell in self._body[-1])
        rows = self._body[:-1] if has_total else self._body
        parse = create_number_parser(self._columns[index])
        values = (parse(get_cell(row, index)) for row in rows)
        return [value for value in values if value is not None] or [0.0]

    def _check_count_direction(self, index: int) -> None:
        """Raise FormatError if column `index` may contain frequency classes instead of counts."""
        values, is_frequency_file = self._parse_sample(index), self._file.role == "frequencies"
        if frequency_scale.is_direction_ambiguous(
            self._get_column_name(index), values, self._table.row_count, is_frequency_file
        ):
            raise FormatError(
                f"has numbers from {min(values):g} to {max(values):g} in "
                f"{self._format_column_label(index)}, which may be frequency classes or counts. "
                f"Pass --rank-column {index + 1} if the lowest is the most frequent, or "
                f"--count-column {index + 1} if the highest is."
            )

    def _classify_number_columns(
        self, word_index: int, numeric_indexes: list[int]
    ) -> dict[str | None, int]:
        """Return the first column index for each measure.

        Columns are classified by name or, if no name is recognised, by their values.
        """
        index_by_measure: dict[str | None, int] = {}
        unclassified: dict[int, NumberFeatures] = {}
        is_frequency_file = self._file.role == "frequencies"
        if is_frequency_file:
            source_kind = "frequencies"
        else:
            source_kind = "header" if self._header else self._table.delimiter or ""
        for index in numeric_indexes:
            parse = create_number_parser(self._columns[index])
            cells = (
                (str(get_cell(row, word_index)), parse(get_cell(row, index))) for row in self._body
            )
            pairs = [(text, value) for text, value in cells if value is not None]
            kind = (
                column_names.classify_number_column(get_cell(self._header, index))
                if self._header
                else None
            )
            if kind and kind != "other":  # Some lists call their ranks "frequency".
                is_consecutive = [value for _, value in pairs[:20]] == [*range(1, 21)]
                index_by_measure.setdefault("rank" if is_consecutive else kind, index)
            elif pairs and (
                is_frequency_file or (not kind and (self._header or len(numeric_indexes) < 6))
            ):
                unclassified[index] = NumberFeatures(pairs, self._table.row_count, source_kind)
        if index_by_measure:
            return index_by_measure
        measures = {
            i: MEASURE.decide(numbers, self._parsed_file.explanations)
            for i, numbers in unclassified.items()
        }
        return {measure: index for index, measure in reversed(measures.items())}

    def _read_word_column(
        self, rows: Iterator[Row], word_index: int, measure_index: int | None
    ) -> Iterator[Entry]:
        """Yield an entry for each of `rows`, from columns `word_index` and `measure_index`.

        Total rows and repeated headers are rejected as headings. Invalid numbers cause a warning.
        """
        parse = create_number_parser([] if measure_index is None else self._columns[measure_index])
        header, total, invalid_count, example = self._header, 0.0, 0, ""
        read_definition, to_linear = None, None
        has_counts = self._parsed_file.measure == "count"
        if measure_index is not None and has_counts:
            values = self._parse_sample(measure_index)
            if to_linear := frequency_scale.create_linear_converter(
                self._get_column_name(measure_index), values
            ):
                self._parsed_file.details.append("on a logarithmic scale")
        if self._file.role == "definitions":
            read_definition = create_definition_reader(
                self._body, header, word_index, self._table.delimiter
            )
        for index, (line_number, cells) in enumerate(rows):
            text = str(get_cell(cells, word_index))
            cell = "" if measure_index is None else get_cell(cells, measure_index)
            value = None if cell == "" else parse(cell)
            is_total_row = (
                has_counts
                and value
                and index > 1
                and isclose(value, total, rel_tol=0.001)
                and column_names.TOTAL_LABEL.fullmatch(text)
            )
            is_repeated_header = (
                cells == header and len(header) > 1 and column_names.is_known_column_name(text)
            )
            if is_total_row or is_repeated_header:
                yield _create_heading_entry((line_number, cells))
                continue
            if value is None and cell != "" and text and not column_names.is_missing_value(cell):
                invalid_count += 1
                example = example or f"{str(cell)[:40]!r} on line {line_number:,}"
            if read_definition:
                self._file.definitions.append((strip_quotes(text), *read_definition(cells)))
            total += value or 0
            if to_linear and value is not None:
                value = to_linear(value)
            yield line_number, strip_quotes(text), value, None
        if invalid_count:
            self._parsed_file.warnings.append(
                f"has {format_count(invalid_count, 'value')} that should be a number, such as "
                f"{example}. Those words are treated as rare."
            )


def _collect_requested_names(sample: Sequence[Row], file: SourceFile) -> set[str]:
    """Return the case-folded column names that identify a row of `sample` as the header."""
    columns = (file.options.column, file.options.count_column, file.options.rank_column)
    names = {name.strip().casefold() for name in columns if name and not name.isdecimal()}
    if file.role != "definitions":
        return names
    # A row with "word" and "meaning" is a header, whatever its other cells are.
    return names | {
        str(cell).casefold()
        for _, cells in sample[: features.HEADER_SCAN_ROWS]
        if any(map(column_names.is_word_column_name, cells))
        for cell in cells
        if column_names.classify_glossary_column(cell) == "definition"
    }


def _filter_content_rows(rows: Iterator[Row]) -> Iterator[Row]:
    """Yield the `rows` that are not empty or dividers, without their trailing empty cells."""
    for line, cells in rows:
        if cells and cells[-1] == "":
            cells = [*dropwhile(lambda cell: cell == "", reversed(cells))][::-1]
        if len(cells) > limits.MAX_COLUMNS and any(map(features.is_number, cells[:100])):
            raise FormatError(limits.format_limit_error(f"{limits.MAX_COLUMNS:,} columns"))
        if cells and (
            str(cells[-1]).isalnum()
            or not all(map(features.DIVIDER.fullmatch, features.get_cell_texts(cells)))
        ):
            yield line, cells


def _create_heading_entry(row: Row) -> Entry:
    return row[0], " ".join(features.get_cell_texts(row[1])), None, "heading"


def _read_all_cells(rows: Iterator[Row]) -> Iterator[Entry]:
    """Yield an entry for each cell of `rows`, without a leading label, brackets or a full stop."""
    for line, cells in rows:
        for cell in cells:
            if text := strip_quotes(str(cell).rpartition(": ")[2].strip("[]{}.")):
                yield line, text, None, None


def create_number_parser(column: Sequence[Cell]) -> Callable[[Cell], float | None]:
    """Return a function that parses a cell of `column` as a number, or returns None.

    The cells of `column` determine whether "1,234" and "1.234" are fractions or thousands.
    """
    texts = [
        cell.translate(_NUMBER_TRANSLATION)
        for cell in column
        if isinstance(cell, str) and features.is_number(cell)
    ]
    # The decimal separator is the most frequent one among the numbers where it cannot be a
    # thousands separator.
    unambiguous_texts = (
        cell for cell in texts if re.search("[.,]", cell) and not _DIGIT_GROUPS.fullmatch(cell)
    )
    decimal_separator = mode([max(".,", key=number.rfind) for number in unambiguous_texts] or [""])
    translation = str.maketrans(
        {character: "." if character == decimal_separator else None for character in ".,"}
    )

    @lru_cache(1024)  # A long list has few distinct counts.
    def parse(cell: Cell) -> float | None:
        try:
            if isinstance(cell, str) and not cell.isdecimal():
                cell = cell.translate(_NUMBER_TRANSLATION).translate(translation)
            number = float(cell)
        except (ValueError, OverflowError):
            return None
        return max(-_MAX_MAGNITUDE, min(number, _MAX_MAGNITUDE)) if isfinite(number) else None

    return parse
