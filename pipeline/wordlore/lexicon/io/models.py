"""The data types that the readers produce (lines, rows and entries), and their errors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from wordlore.core.errors import WordloreError
from wordlore.lexicon.letters import INVISIBLE_CHARACTERS

#: The meaning of the number that accompanies each word.
Measure = Literal["count", "rank", "scowl_size"]
#: The line number (from 1) and the text.
Line = tuple[int, str]
#: A missing value is the empty string.
Cell = str | float
Cells = Sequence[Cell]
Row = tuple[int, Cells]
#: The line number, the text, the value of the `Measure`, and the reject reason if the reader
#: already knows that the text is not a word.
Entry = tuple[int, str, float | None, str | None]

#: Characters stripped from both ends of an entry: all whitespace and invisible characters.
BLANK_CHARACTERS = (
    "".join(c for c in map(chr, range(0x3001)) if c.isspace()) + INVISIBLE_CHARACTERS + "\0\x1a"
)
QUOTES = "\"'‘’“”„«»`"


def convert_to_cell(value: object) -> Cell:
    """Return `value`, from a typed format such as XLSX, Parquet or JSON, as a cell.

    Booleans become text, because a spreadsheet stores the word "false" as a boolean.
    """
    if isinstance(value, str):
        return value.strip(BLANK_CHARACTERS)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return value if value == value else ""
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip(BLANK_CHARACTERS)
    return "" if value is None or isinstance(value, list | dict) else str(value)


def get_cell(cells: Cells, index: int) -> Cell:
    """Return `cells[index]`, or the empty string if the row is shorter."""
    return cells[index] if index < len(cells) else ""


def strip_quotes(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] in QUOTES and text[-1] in QUOTES else text


@dataclass(frozen=True)
class RawTable:
    """The rows of a tabular file, before its header and columns are detected."""

    format: str
    #: Returns a new iterator over the rows on each call. Cells are already stripped.
    read_rows: Callable[[], Iterator[Row]]
    #: An estimate.
    row_count: int
    #: The column names if the format stores them, empty if it has none, or None to detect them.
    header: Sequence[str] | None = None
    #: A sample of the rows, if the reader already has one.
    sample: Sequence[Row] = ()
    delimiter: str | None = None
    #: Whether the rows are a single list that is wrapped over several lines.
    is_wrapped_list: bool = False


@dataclass
class ParsedFile:
    """The entries of one file or sheet, and how they were read."""

    format: str
    #: Lazy: it can be iterated only once.
    entries: Iterable[Entry]
    #: Other detected properties, as phrases such as "words in column 2".
    details: list[str] = field(default_factory=list)
    #: The explanation of each detection rule that matched.
    explanations: list[str] = field(default_factory=list)
    measure: Measure | None = None
    #: Complete only after `entries` has been exhausted.
    warnings: list[str] = field(default_factory=list)
    #: Information that requires no action from the user.
    notes: list[str] = field(default_factory=list)
    #: The comments of a house-rule file, by line number.
    comments: dict[int, str] = field(default_factory=dict)
    has_columns: bool = False
    sheet: str | None = None
    encoding: str | None = None


class FormatError(WordloreError):
    """An invalid input file. The message omits its subject: callers prepend the file name."""


class AmbiguousFormatError(FormatError):
    """The file has several interpretations. The message's last sentence names the option to use."""


class NoWordsError(FormatError):
    """The file is valid but has no words. It is skipped if there are other files or sheets."""
