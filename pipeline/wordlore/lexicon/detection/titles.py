"""Detect the title lines that precede the words of a text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.features import (
    DIVIDER,
    classify_case,
    is_majority,
    is_nearly_all,
    is_rare,
)
from wordlore.lexicon.detection.rules import DecisionList
from wordlore.lexicon.io.models import BLANK_CHARACTERS, Line


class TitleCandidate:
    """Features of the line at `index` in `sample`, compared with the lines below it."""

    def __init__(self, sample: Sequence[Line], index: int) -> None:
        lines = [line.strip(BLANK_CHARACTERS) for _, line in sample]
        gaps = [b > a + 1 for (a, _), (b, _) in pairwise(sample)]
        start = max(index + 1, min(5, len(lines) // 2))
        self.index, self.lines, self.body = index, lines[index:], lines[start:]
        self.line, self.words = lines[index], lines[index].split()
        self.rows = [line.split() for line in self.body]
        self.precedes_blank_line = gaps[index] and is_rare(gaps[start:])
        self.has_different_case = features.has_different_case(
            self.words[0], [row[0] for row in self.rows]
        )
        self.is_phrase = len(self.words) > 1
        self.is_sentence = self.is_phrase and not features.has_upper_case_headword(self.line)
        has_article = (
            self.is_phrase and self.words[1].casefold() in column_names.DEFINITION_STARTERS
        )
        self.is_short = len(self.words) < 8 and not has_article

    def find_dividers(self) -> Iterator[tuple[int, list[str]]]:
        """Yield, for each divider line, the line count up to it and the text lines above it."""
        for count, line in enumerate(self.lines[:-1], 1):
            if DIVIDER.fullmatch(line):
                yield count, [text for text in self.lines[:count] if not DIVIDER.fullmatch(text)]

    def has_different_length(self) -> bool:
        if is_rare(len(row) > 1 for row in self.rows):
            return self.is_sentence
        is_shorter = is_rare(len(row) <= len(self.words) + 1 for row in self.rows)
        return self.is_phrase and self.is_short and is_shorter

    def is_title_case(self) -> bool:
        return (
            self.is_phrase and self.line.istitle() and is_rare(line.istitle() for line in self.body)
        )

    def is_only_line_with_digits(self) -> bool:
        first, *rest = (bool(re.search(r"\d", line)) for line in [self.line, *self.body])
        return self.is_short and first and is_rare(rest)

    def differs_from_body(self) -> bool:
        return (
            self.precedes_blank_line
            or self.has_different_case
            or self.has_different_length()
            or self.is_title_case()
        )


#: The outcome is the number of lines to skip.
TITLES = DecisionList[TitleCandidate, int]()


def count_title_lines(sample: Sequence[Line], explanations: list[str]) -> int:
    """Return the number of leading lines of `sample` that belong to titles (five at most)."""
    line_count, first_lines = 0, sample[:100]
    for _ in range(5):
        if line_count >= len(first_lines) - 1:
            break
        title_length = TITLES.decide(TitleCandidate(first_lines, line_count), explanations)
        if not title_length:
            break
        line_count += title_length
    return line_count


@TITLES.register_rule("/* Ours,\nall new */\nbrick")
def match_block_comment(candidate: TitleCandidate) -> int | None:
    """Skipped a comment: leading text between /* and */."""
    ends = (count for count, line in enumerate(candidate.lines, 1) if line.endswith("*/"))
    return next(ends, None) if candidate.line.startswith("/*") else None


@TITLES.register_rule("Animals\n=======\ncrane")
def match_underlined_title(candidate: TitleCandidate) -> int | None:
    """Skipped a title: an underlined first line that contains a capital."""
    line_counts = (
        line_count
        for line_count, text in candidate.find_dividers()
        if len(text) == 1 and classify_case(text[0]) != "lower"
    )
    return None if candidate.index else next(line_counts, None)


@TITLES.register_rule("use it freely\n---\nbrick")
def match_notice(candidate: TitleCandidate) -> int | None:
    """Skipped a notice: sentences above a divider line."""
    line_counts = (
        line_count
        for line_count, text in candidate.find_dividers()
        if is_majority(" " in line for line in text)
    )
    return next(
        (
            line_count
            for line_count in line_counts
            if " " not in candidate.lines[line_count] or candidate.index + line_count <= 3
        ),
        None,
    )


@TITLES.register_rule("nouns:\nbrick\ncrane", 1)
def is_label(candidate: TitleCandidate) -> bool:
    """Skipped a title: a first line that ends in a colon, unlike most lines."""
    return candidate.line.endswith(":") and not is_majority(
        line.endswith(":") for line in candidate.body
    )


@TITLES.register_rule("Brick - a block of clay\ncrane - a bird\nghost - a spirit", 0)
def is_first_definition(candidate: TitleCandidate) -> bool:
    """The first line is not a title: it defines a word, as the other lines do."""
    return (
        not candidate.precedes_blank_line
        and features.has_definition_marker(candidate.line)
        and is_nearly_all(map(features.has_definition_marker, candidate.body))
    )


@TITLES.register_rule("word meaning\nbrick a block\ncrane a bird", 1)
def is_column_header(candidate: TitleCandidate) -> bool:
    """Skipped a title: a first line of several column names."""
    return candidate.is_sentence and column_names.is_header(candidate.words)


@TITLES.register_rule("WORDLIST\nbrick\ncrane", 1)
def has_title_keyword(candidate: TitleCandidate) -> bool:
    """Skipped a title: a first line that differs from the rest and has a word such as "list"."""
    has_keyword = column_names.is_header(candidate.words) or (
        candidate.is_short and column_names.TITLE_KEYWORD.search(candidate.line)
    )
    return bool(has_keyword) and (
        candidate.differs_from_body() or candidate.is_only_line_with_digits()
    )


@TITLES.register_rule("spring 2024\nbrick\ncrane", 1)
def is_dated_title(candidate: TitleCandidate) -> bool:
    """Skipped a title: a short first line that differs from the rest and has the only digits."""
    return candidate.is_only_line_with_digits() and candidate.differs_from_body()


@TITLES.register_rule("Animals\n\ncrane", 1)
def is_separated_title(candidate: TitleCandidate) -> bool:
    """Skipped a title: a first line in a different case, followed by the only blank line."""
    return candidate.precedes_blank_line and candidate.has_different_case


@TITLES.register_rule("For the club\nbrick\ncrane", 1)
def is_atypical_phrase(candidate: TitleCandidate) -> bool:
    """Skipped a title: a phrase unlike the next line, in a different case or above a blank line."""
    is_prose = candidate.is_sentence and classify_case(candidate.line) == "mixed"
    differs_from_next_line = is_prose and len(candidate.rows[0]) != len(candidate.words)
    is_atypical = (
        differs_from_next_line or candidate.has_different_length() or candidate.is_title_case()
    )
    return is_atypical and (candidate.precedes_blank_line or candidate.has_different_case)


@TITLES.register_rule("Spelling Bee\nBrick a block of clay\nCrane a very tall bird", 1)
def is_title_case_phrase(candidate: TitleCandidate) -> bool:
    """Skipped a title: a phrase in Title Case with a different length from the other lines."""
    return candidate.is_title_case() and candidate.has_different_length()
