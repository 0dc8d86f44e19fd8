"""Features of cells, lines and columns, and the sampling and thresholds that the rules share."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import TypeVar

from wordlore.lexicon.alphabet_option import is_letter
from wordlore.lexicon.detection import column_names
from wordlore.lexicon.io.models import QUOTES, Cell, Cells
from wordlore.lexicon.letters import INVISIBLE_CHARACTERS

T = TypeVar("T")

#: The number of rows searched for titles and headers, and the most keys in a wrapper object.
HEADER_SCAN_ROWS = 30
#: Detection ignores any further columns.
MAX_SCANNED_COLUMNS = 200
CHOOSE_COLUMN_HINT = "Select one with --column, or read them all with --input-format words."


def take_sample(
    items: Iterator[T], estimated_count: int, filter_items: Callable[..., Iterator[T]] = iter
) -> list[T]:
    """Return the first 200 `items` and about 1,000 of the rest, filtered by `filter_items`.

    The stride is odd, so that a double-spaced file does not yield only blank lines.
    """
    return [
        *islice(filter_items(items), 200),
        *filter_items(islice(items, 0, None, estimated_count // 1000 | 1)),
    ]


def compute_true_fraction(conditions: Iterable[object]) -> float:
    """Return the fraction of `conditions` that are true, or 0 if there are none."""
    counts = Counter(map(bool, conditions))
    return counts[True] / max(1, counts.total())


def is_rare(conditions: Iterable[object]) -> bool:
    return compute_true_fraction(conditions) <= 0.1


def is_majority(conditions: Iterable[object]) -> bool:
    return compute_true_fraction(conditions) >= 0.5


def is_nearly_all(conditions: Iterable[object]) -> bool:
    return compute_true_fraction(conditions) >= 0.9


def is_word(cell: object) -> bool:
    """Return whether `cell` consists of letters, with optional apostrophes or hyphens."""
    text = cell[:200].strip(QUOTES) if isinstance(cell, str) else ""
    return text[:1].isalpha() and all(
        is_letter(c) or c in "'’-" + INVISIBLE_CHARACTERS for c in text
    )


_NUMBER = re.compile(
    r"\(?[-+−]?(?:\d[\d.,．，'’_ \xa0\u202f]{0,30}|[.,]\d{1,30})(?:[eE][-+]?\d+)? ?%?\)?"
)
YEAR = re.compile(r"(1[4-9]|20)\d\d(\.0)?")


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_NUMBER.fullmatch(cell))


def classify_case(text: str) -> str:
    """Return the letter case of `text`: "lower", "upper" or "mixed"."""
    return (
        "lower" if text == text.lower() else "upper" if text.replace("ß", "").isupper() else "mixed"
    )


def has_different_case(text: str, others: Sequence[str]) -> bool:
    """Return whether nearly all `others` share a letter case that `text` does not have."""
    return any(
        case != classify_case(text)
        and is_nearly_all(classify_case(other) == case for other in others)
        for case in ("lower", "upper", "mixed")
    )


def is_alphabetical(texts: Sequence[str]) -> bool:
    """Return whether `texts` are nearly sorted, under any common collation of case and accents."""
    sort_keys: tuple[Callable[[str], str], ...] = (
        str,
        str.casefold,
        column_names.fold_case_and_accents,
    )
    return any(is_nearly_all(a <= b for a, b in pairwise(map(key, texts))) for key in sort_keys)


def is_sorted_grid(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether `rows` are sorted in row-major order, or column-major as `ls` prints them."""
    columns = [[row[i] for row in rows if i < len(row)] for i in range(max(map(len, rows)))]
    is_column_major = all(a[-1].casefold() <= b[0].casefold() for a, b in pairwise(columns))
    return is_alphabetical([word for run in (columns if is_column_major else rows) for word in run])


#: Not comments: "#," (a header), "#1 brick" (a numbered item), #N/A and #REF! (spreadsheet errors).
COMMENT_LINE = re.compile(
    r"#(?![,;\t]\S|\d+[.):]?\s+[^\W\d]+$|(N/[AD]|NV|Н/Д|[^\sa-z,;]+[!?])([,;|\t]|$))"
    r"|//|;;;? |; [^;]*$|% |-- |```"
)
LIST_MARKER = re.compile(
    r"(?<!\S)(?:\d+(?:\.\)|[.)](?=\s|[^\W\d]{2}))|\(\d+\)|\[\d+\]|#\d+[.):]?)\s*"
    r"|^\s*(?:[-*+•·◦▪–]|\d+ [-–])\s+"
)
TOKEN = re.compile(r"[^\s,;|]+")
#: An underline or a horizontal rule.
DIVIDER = re.compile(r"(?=.*?[-=_*~]{3})[-=_*~+|: \t]*+")
#: The start of the text that annotates a word. A tab before a single final word is excluded,
#: because it may separate two entries.
ANNOTATION_START = re.compile(r"\t(?!\s*[^\W\d]+$)|\s(?:[-–=]+\s|[#(\[{<]|/\S)|:\s|—|[;,]\s*\d+$")


def has_upper_case_headword(line: str) -> bool:
    """Return whether `line` has an upper-case word followed by text that is not upper case."""
    first, *rest = line.split()
    return classify_case(first) == "upper" and any(token != token.upper() for token in rest)


def has_definition_marker(line: str) -> bool:
    """Return whether a tag, punctuation or case marks the start of a definition in `line`."""
    tokens = line.split()
    has_tag = any(
        token.endswith(".") and token[:-1] in column_names.DEFINITION_STARTERS
        for token in tokens[1:2]
    )
    has_punctuation = "\t" in line.strip() or bool(ANNOTATION_START.search(" ".join(tokens[:3])))
    return has_tag or has_punctuation or has_upper_case_headword(line)


def get_cell_texts(row: Cells) -> list[str]:
    """Return the non-empty cells of `row` as strings."""
    return [str(cell) for cell in row if cell != ""][:MAX_SCANNED_COLUMNS]


def get_columns(rows: Sequence[Cells]) -> list[list[Cell]]:
    """Return the non-empty cells of each column of `rows`."""
    columns = islice(zip_longest(*rows, fillvalue=""), MAX_SCANNED_COLUMNS)
    return [[cell for cell in column if cell != ""] for column in columns]


def is_numeric_column(cells: Sequence[Cell]) -> bool:
    return (
        compute_true_fraction(
            is_number(cell) for cell in cells if not column_names.is_missing_value(cell)
        )
        > 0.5
    )


def is_categorical(cells: Sequence[Cell]) -> bool:
    """Return whether `cells` are labels: a few repeated values, or tags."""
    texts = [str(cell).casefold().rstrip(".") for cell in cells]
    return len(set(texts)) <= max(len(texts) > 1, len(texts) / 3) or all(
        map(column_names.is_tag, texts)
    )


def is_all_words(rows: Sequence[Cells]) -> bool:
    """Return whether `rows` are mostly words, with no column of numbers, labels or other text."""
    columns = get_columns(rows)
    return compute_true_fraction(
        is_word(cell) for cells in columns for cell in cells
    ) > 0.5 and not any(
        is_numeric_column(column)
        or (len(column) > 2 and (is_categorical(column) or is_rare(map(is_word, column))))
        for column in columns
    )
