"""Read schedule files: JSON as `wordlore puzzle` prints it, delimited text, or a workbook."""

import csv
import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.options import Files, InputFile
from wordlore.games.puzzles.options import KINDS, MAX_DIFFICULTY, Kind
from wordlore.games.puzzles.schedule_dates import DateOrder, find_date_orders, parse_date
from wordlore.lexicon.formats.delimited import split_cells
from wordlore.lexicon.formats.spreadsheets import WORKBOOK_MAGIC_NUMBERS, load_sheets
from wordlore.lexicon.io.models import FormatError, Row, convert_to_cell, get_cell, strip_quotes
from wordlore.lexicon.source_file import SourceFile, is_content_line

_REQUIRED_COLUMNS = ("date", "kind", "answer")
_OPTIONAL_COLUMNS = ("fragment", "clues", "scores", "difficulty")
COLUMNS = (*_REQUIRED_COLUMNS, *_OPTIONAL_COLUMNS)
_MAX_TITLE_ROWS = 100
_LIST_ITEM_PATTERN = re.compile(r"""[^\s,;\[\]'"]+""")
_NO_HEADER_ERROR = (
    "has no header row with the columns date, kind and answer, separated by commas, semicolons or "
    "tabs. Add one, or pass the output of "
    "`wordlore puzzle --format json`."
)

#: A row's location in its file, such as "line 3", and its text by column name.
_Record = tuple[str, Mapping[str, str]]


@dataclass(frozen=True)
class Pin:
    """One row of a schedule, with normalised words. A field that it does not give is None."""

    date: datetime.date
    kind: Kind
    answer: str | None
    fragment: str | None = None
    clues: list[str] | None = None
    scores: list[int] | None = None
    difficulty: int | None = None
    #: The file and line, for messages.
    location: str = field(default="", compare=False)

    def merge(self, other: "Pin") -> "Pin | None":
        """Return this pin completed from `other`, or None if they are of different puzzles."""
        names = ("answer", "fragment", "clues", "scores")
        pairs = {name: (getattr(self, name), getattr(other, name)) for name in names}
        if any(first and second and first != second for first, second in pairs.values()):
            return None
        values = {name: first or second for name, (first, second) in pairs.items()}
        return replace(self, difficulty=self.difficulty or other.difficulty, **values)


class TableLayout(NamedTuple):
    """The structure of a delimited schedule."""

    delimiter: str
    #: From 1.
    header_line: int
    #: The normalised column names, padded with "" to the width of the widest row.
    columns: list[str]
    header_width: int


def read_schedule(
    files: Files, fold: Callable[[str], str]
) -> dict[tuple[datetime.date, Kind], Pin]:
    """Return the pins of `files` by date and kind. `fold` normalises a word."""
    pins: dict[tuple[datetime.date, Kind], Pin] = {}
    for file in files:
        for pin in _read_pins(file, fold):
            earlier = pins.get((pin.date, pin.kind), pin)
            if not (merged := earlier.merge(pin)):
                raise WordloreError(
                    f"--schedule has two {pin.kind} puzzles for {pin.date}: {earlier.location} "
                    f"and {pin.location}. Remove one."
                )
            pins[pin.date, pin.kind] = merged
    return pins


def is_workbook(file: InputFile) -> bool:
    return file.data.startswith(WORKBOOK_MAGIC_NUMBERS)


def is_json(text: str) -> bool:
    """Return whether `text` starts like JSON objects, rather than like a title in brackets."""
    return bool(re.match(r'\ufeff?\s*(\[\s*($|[]{])|\{\s*["}])', text))


def find_table_layout(text: str) -> TableLayout | None:
    """Return the layout of the delimited `text`, or None if it has no content."""
    lines = text.split("\n")
    if not any(map(is_content_line, lines)):
        return None
    for line_number, line in enumerate(lines[:_MAX_TITLE_ROWS], 1):
        for delimiter in ",;\t|":
            if columns := _parse_header(split_cells(line, delimiter)):
                rows = _split_rows(lines, delimiter, line_number)
                padding = [""] * (max((len(cells) for _, cells in rows), default=0) - len(columns))
                return TableLayout(delimiter, line_number, columns + padding, len(columns))
    raise FormatError(_NO_HEADER_ERROR)


def _read_pins(file: InputFile, fold: Callable[[str], str]) -> Iterator[Pin]:
    try:
        records = list(_read_records(file))
    except FormatError as error:
        raise WordloreError(f"--schedule {file.name} {error}") from None
    date_orders = find_date_orders(record["date"] for _, record in records)
    for row_location, record in records:
        location = f"{file.name}, {row_location}"
        try:
            yield replace(_parse_record(record, date_orders, fold), location=location)
        except ValueError as error:
            raise WordloreError(f"--schedule {location}: {error}.") from None


def _read_records(file: InputFile) -> Iterator[_Record]:
    source = SourceFile(file.name, file.data)
    if is_workbook(file):
        yield from _read_workbook_records(source)
    elif is_json(text := source.open_text().read() if file.data else ""):
        yield from _read_json_records(text)
    elif layout := find_table_layout(text):
        rows = _split_rows(text.split("\n"), layout.delimiter, layout.header_line)
        yield from _convert_rows(rows, layout.columns, "line")


def _read_workbook_records(source: SourceFile) -> Iterator[_Record]:
    """Yield the rows of every visible sheet that has a header."""
    has_header = False
    for name, rows in load_sheets(source)[0].items():
        for index, (_, cells) in enumerate(rows[:_MAX_TITLE_ROWS]):
            if columns := _parse_header(cells):
                has_header = True
                yield from _convert_rows(rows[index + 1 :], columns, f"sheet {name}, row")
                break
    if not has_header:
        raise FormatError(_NO_HEADER_ERROR)


def _read_json_records(text: str) -> Iterator[_Record]:
    """`text` may have several documents, as after `wordlore puzzle --format json >> FILE`."""
    decoder, end, items = json.JSONDecoder(), 0, []
    while match := re.compile(r"[^\s\ufeff]").search(text, end):
        try:
            document, end = decoder.raw_decode(text, match.start())
        except (ValueError, RecursionError) as error:
            raise FormatError(f"is not valid JSON: {error}.") from None
        items += document if isinstance(document, list) else [document]
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise FormatError(f"must be an array of objects, but item {number} is not an object.")
        values = {name.strip().casefold(): value for name, value in item.items()}
        yield f"item {number}", {name: _format_value(values.get(name)) for name in COLUMNS}


def _split_rows(lines: Sequence[str], delimiter: str, header_line: int) -> list[Row]:
    """Return the rows below the header. Unless the text is valid CSV, each line is one row."""
    body = lines[header_line:]
    source = (f"{line.rstrip(' ')}\n" for line in body)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return [(header_line + reader.line_num, cells) for cells in reader]
    return list(enumerate((split_cells(line, delimiter) for line in body), header_line + 1))


def _parse_header(cells: Iterable[object]) -> list[str] | None:
    """Return the normalised names in `cells`, or None if a required column is missing."""
    names = [strip_quotes(_format_value(cell)).casefold().strip("#*: ") for cell in cells]
    return names if set(_REQUIRED_COLUMNS) <= set(names) else None


def _convert_rows(rows: Iterable[Row], columns: list[str], label: str) -> Iterator[_Record]:
    """Yield `rows` as records, except comments, repeated headers and rows with no pin cells."""
    if repeated := [name for name in COLUMNS if columns.count(name) > 1]:
        raise FormatError(f"has two columns named {repeated[0]}. Rename one.")
    indices = {name: columns.index(name) if name in columns else None for name in COLUMNS}
    for number, cells in rows:
        record = {
            name: "" if index is None else _format_value(get_cell(cells, index))
            for name, index in indices.items()
        }
        is_comment = str(get_cell(cells, 0)).lstrip().startswith("#")
        has_text = any(char.isalnum() for value in record.values() for char in value)
        if has_text and not (is_comment or _parse_header(cells)):
            yield f"{label} {number}", record


def _format_value(value: object) -> str:
    """Return a JSON value or a cell as text. The items of an array are separated by spaces."""
    if isinstance(value, list):
        return " ".join(map(_format_value, value))
    cell = convert_to_cell(value)
    return cell if isinstance(cell, str) else str(cell).removesuffix(".0")


def _parse_record(
    record: Mapping[str, str], date_orders: set[DateOrder], fold: Callable[[str], str]
) -> Pin:
    """Return the pin in `record`, or raise ValueError with a clause that names the cause."""
    date = parse_date(record["date"], date_orders)
    kind = next((kind for kind in KINDS if kind == record["kind"].casefold()), None)
    if not kind:
        raise ValueError(f"the kind must be {format_list(KINDS, 'or')}, not {record['kind']!r}")
    answer, fragment = fold(record["answer"]), fold(record["fragment"]) if kind == "ghost" else ""
    if kind == "ghost" and len(answer) > 1 and not fragment:
        answer, fragment = "", answer
    if not (answer or fragment):
        raise ValueError(f"the {kind} puzzle of {date} has no answer")
    if kind == "secret":
        return Pin(date, kind, answer)
    clues, scores = (_LIST_ITEM_PATTERN.findall(record[name]) for name in ("clues", "scores"))
    if not all(score.isdecimal() for score in scores):
        raise ValueError(f"the scores must be integers, not {record['scores']!r}")
    if scores and not clues:
        raise ValueError("it has scores but no clues")
    if not (
        match := re.fullmatch(rf"(?:([1-{MAX_DIFFICULTY}])(?:[.,]0+)?)?", record["difficulty"])
    ):
        raise ValueError(
            f"the difficulty must be from 1 to {MAX_DIFFICULTY}, not {record['difficulty']!r}"
        )
    difficulty = int(match[1]) if match[1] else None
    if kind == "ghost":
        return Pin(date, kind, answer or None, fragment or None, difficulty=difficulty)
    return Pin(
        date,
        kind,
        answer,
        None,
        [*map(fold, clues)] or None,
        [*map(int, scores)] or None,
        difficulty,
    )
