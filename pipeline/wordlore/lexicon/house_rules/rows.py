"""Parse one row of a house-rule file that has no header to identify the word column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from wordlore.lexicon.detection import features
from wordlore.lexicon.house_rules import vocabulary
from wordlore.lexicon.io.models import BLANK_CHARACTERS, FormatError, strip_quotes

_WILDCARD = re.compile(r"[*?^\\\[\]{}()]|\$$|^%|%$|\.\.\.|…|\.\+")
_HEADER_HINT = "or add a header row such as `word,reason`"


@dataclass(frozen=True)
class RuleRow:
    """A line, a spreadsheet row or a JSON item, without its # comment."""

    line_number: int
    cells: list[str]
    #: The text between the cells, or None if the format has cells of its own.
    delimiter: str | None = None
    #: The text that follows the cells after a dash, a colon or a bracket.
    comment: str = ""

    @property
    def text(self) -> str:
        return (self.delimiter or ", ").join(self.cells)


class AmbiguousRuleError(Exception):
    """A row has two interpretations. The message gives the cause and how to rewrite the row."""

    def __init__(self, row: RuleRow, message: str) -> None:
        super().__init__(message)
        self.row = row

    def to_format_error(self, row_noun: str) -> FormatError:
        """Return this error as a FormatError. `row_noun` is "line", "row" or "item"."""
        return FormatError(
            f"is ambiguous at {row_noun} {self.row.line_number} ({self.row.text[:60]!r}): {self}"
        )


def create_disabled_row_error(row: RuleRow, evidence: str) -> AmbiguousRuleError:
    """Return the error for a `row` that may be disabled, as `evidence` describes."""
    return AmbiguousRuleError(
        row,
        f"{evidence}, so the row may be disabled. List only the words that apply, one per line, "
        "with any comment after a #.",
    )


def reject_wildcard(row: RuleRow, word: str) -> None:
    if _WILDCARD.search(word):
        raise AmbiguousRuleError(
            row,
            "it contains a wildcard, but this file accepts only whole words. Write one word per "
            "line, or use a regular expression, as in --exclude-pattern '^ghoul'.",
        )


def has_same_stem(word: str, other: str) -> bool:
    """Return whether `other` looks like a form or compound of `word`, as `ghouls` is of `ghoul`."""
    first_token = other.split()[0]
    contains_stem = word in first_token or (len(word) > 3 and first_token.startswith(word[:-1]))
    return len(word) > 2 and len(other) >= len(word) and contains_stem


def _is_single_word(cell: str) -> bool:
    return len(cell.split()) == 1 and any(map(str.isalpha, cell))


def _find_unrelated_words(row: RuleRow) -> list[str]:
    """Return the later words of `row` that do not share the first word's stem.

    Such a word may be a reason or a name instead of an entry.
    """
    first, *rest = [cell for cell in row.cells if any(map(str.isalpha, cell))] or [""]
    return [cell for cell in rest if _is_single_word(cell) and not has_same_stem(first, cell)]


def reject_unlabelled_columns(rows: Sequence[RuleRow]) -> None:
    """Raise AmbiguousRuleError if the `rows` with several words may be a table with no header."""
    multiword_rows = [row for row in rows if _find_unrelated_words(row)]
    word_counts = Counter(
        word.casefold() for row in multiword_rows for word in set(_find_unrelated_words(row))
    )
    is_table = len(multiword_rows) > 1 and 2 * len(multiword_rows) >= len(rows)
    for row in multiword_rows:
        first, unrelated_words = row.cells[0], _find_unrelated_words(row)
        is_long_list = len(unrelated_words) > 3 and not any(" " in cell for cell in row.cells)
        is_informal_list = row.delimiter == ", " or (row.delimiter == "," and len(rows) == 1)
        has_annotation = any(
            vocabulary.is_annotation(word)
            or features.classify_case(word) != features.classify_case(first)
            or word_counts[word.casefold()] > 1
            for word in unrelated_words
        )
        if not is_long_list and (is_table or has_annotation or not is_informal_list):
            raise _create_word_or_comment_error(row, first, unrelated_words[0])


def _create_word_or_comment_error(row: RuleRow, word: str, rest: str) -> AmbiguousRuleError:
    return AmbiguousRuleError(
        row,
        f"{rest[:40]!r} may be more words or a comment. Write one word per line and any comment "
        f"after a #, as in `{word[:40]} # {rest[:40]}`, {_HEADER_HINT}.",
    )


def split_words_and_comment(row: RuleRow) -> tuple[list[str], str]:
    """Return the words of `row` and its comment.

    Numbers are ignored, and a phrase in a later cell is part of the comment.
    """
    texts = [strip_quotes(cell) for cell in row.cells if any(map(str.isalpha, cell))]
    first, *rest = texts or row.cells[:1]
    words, comments = [first], [row.comment] * bool(row.comment)
    if vocabulary.FALSE_VALUE.fullmatch(row.comment):
        raise create_disabled_row_error(row, f"it is marked {row.comment!r}")
    reject_wildcard(row, first)
    if " " in first and (rest or row.delimiter):
        raise _create_word_or_comment_error(row, *first.split(maxsplit=1))
    for cell in rest:
        if _is_single_word(cell) or (row.delimiter == ", " and has_same_stem(first, cell)):
            reject_wildcard(row, cell)
            words.append(cell.removesuffix("."))
        elif row.delimiter == ", " or words[1:]:
            raise _create_word_or_comment_error(row, first, cell)
        elif vocabulary.FALSE_VALUE.fullmatch(cell):
            raise create_disabled_row_error(row, f"it is marked {cell!r}")
        else:
            comments.append(cell.strip(BLANK_CHARACTERS))
    return words, "; ".join(comments)
