"""Read non-tabular text: a word per line, a word and its definition, or many words per line."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise, takewhile

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.layout import HEADWORD_END, LAYOUT, LayoutFeatures
from wordlore.lexicon.detection.titles import count_title_lines
from wordlore.lexicon.house_rules.vocabulary import is_annotation
from wordlore.lexicon.io.comments import split_line_comment
from wordlore.lexicon.io.models import (
    BLANK_CHARACTERS,
    AmbiguousFormatError,
    Entry,
    Line,
    ParsedFile,
    strip_quotes,
)
from wordlore.lexicon.source_file import SourceFile

_SURROUNDING_PUNCTUATION = BLANK_CHARACTERS + '"‘“”„«»`.!?:()[]{}'


def read_lines(file: SourceFile) -> ParsedFile:
    """Return the entries of `file`, in the requested or detected layout."""
    explanations: list[str] = []
    title_count = count_title_lines(file.sample, explanations)
    body = [line.rstrip(BLANK_CHARACTERS) for _, line in file.sample[title_count:]]
    requested_layout = "definitions" if file.role == "definitions" else file.options.input_format
    layout = requested_layout or LAYOUT.decide(LayoutFeatures(body), explanations)
    multiword_lines = [line for line in body if len(line.split()) > 1]
    lines = islice(file.read_lines(), title_count, None)
    if layout == "plain":
        entries = _read_whole_lines(lines)
    elif layout == "words":
        entries = _read_all_tokens(lines)
    elif layout == "definitions":
        headword_end = HEADWORD_END.decide(
            [line for line in multiword_lines if not line[0].isspace()], explanations
        )
        definitions = file.definitions if file.role == "definitions" else None
        entries = _read_headwords(
            lines, headword_end, bool(body) and not body[0][0].isspace(), definitions
        )
    else:
        raise AmbiguousFormatError(
            f"has several words per line, such as {multiword_lines[0].strip()[:60]!r}. "
            f"{explanations[-1]} Pass --input-format words to read every word, --input-format "
            "definitions to read the first of each line, or --column or --pattern."
        )
    headings = [
        (line_number, line.strip(BLANK_CHARACTERS), None, "heading")
        for line_number, line in file.sample[:title_count]
    ]
    return ParsedFile(layout, chain(headings, entries), explanations=explanations)


def is_running_text(file: SourceFile) -> bool:
    """Return whether `file` has headwords on their own lines, above unindented paragraphs."""
    lines = _drop_paragraph_endings(file.sample[:200])
    pairs = [
        (line, next_line)
        for line, next_line in pairwise(lines)
        if len(line) > 1 and features.is_word(line)
    ]
    repeating_lines = [next_line for line, next_line in pairs if _repeats_headword(next_line, line)]
    paragraph_lines = [
        next_line
        for _, next_line in pairs
        if (len(next_line.split()) > 2 or next_line in repeating_lines)
        and not next_line[0].isspace()
    ]
    if (
        file.options.input_format
        or file.options.column
        or len(paragraph_lines) < max(2, 0.6 * len(pairs))
    ):
        return False
    headwords = [line for line, _ in pairs]
    first_tokens = [line.split()[0] for pair in pairs for line in pair]
    is_out_of_order = features.is_alphabetical(headwords) and not features.is_alphabetical(
        first_tokens
    )
    are_entries = features.is_majority(
        line not in repeating_lines and _starts_glossary_entry(line, headwords)
        for line in paragraph_lines
    )
    return not are_entries or (len(headwords) > 5 and is_out_of_order)


def _drop_paragraph_endings(sample: list[Line]) -> list[str]:
    """Return the lines of `sample`, without single words that end a wrapped paragraph."""
    texts = {line_number: line.rstrip(BLANK_CHARACTERS) for line_number, line in sample}

    def is_paragraph_ending(line_number: int) -> bool:
        previous, following = texts.get(line_number - 1, ""), texts.get(line_number + 1, "")
        is_last = not following or (features.is_word(following) and not following.islower())
        is_single_word = texts[line_number].islower() and features.is_word(texts[line_number])
        return is_single_word and is_last and len(previous.split()) > 3

    return [text for line_number, text in texts.items() if not is_paragraph_ending(line_number)]


def _repeats_headword(line: str, headword: str) -> bool:
    """Return whether `line` restates `headword`, as "Brick, n." does below "BRICK"."""
    first, *rest = line.split()
    letters = "".join(filter(str.isalpha, first))
    return bool(rest) and first != headword and letters.casefold() == headword.casefold()


def _starts_glossary_entry(line: str, headwords: list[str]) -> bool:
    """Return whether `line` starts with a word in the case of `headwords`, then defines it."""
    first, second, *_ = line.split()
    word = re.split("[,;|:]", first)[0]
    resembles_headwords = features.is_word(word) and not features.has_different_case(
        word, headwords
    )
    is_defined = (
        features.has_definition_marker(line) or second in ("a", "an", "the", "to") or word != first
    )
    return (
        resembles_headwords
        and is_defined
        and word.casefold() not in column_names.DEFINITION_STARTERS
    )


def reject_running_text(file: SourceFile) -> ParsedFile:
    raise AmbiguousFormatError(
        "looks like a dictionary in running text, with each headword above its paragraphs. "
        "Pass a --pattern whose first group is the headword, such as '^(\\w+)$'."
    )


def is_informal_list(file: SourceFile) -> bool:
    """Return whether most lines of `file` have one word, and the rest comma-separated words."""
    if file.role != "words" or file.options.input_format or file.options.column:
        return False
    rows = [_split_informal_line(line) for _, line in file.sample]
    multiword_rows = [row for row in rows if row[1:]]
    are_words = all(
        features.is_word(word)
        and features.classify_case(word) == features.classify_case(row[0])
        and not is_annotation(word)
        for row in multiword_rows
        for word in row[1:]
    )
    are_single_words = (features.is_word(row[0]) for row in rows if not row[1:])
    return 0 < 2 * len(multiword_rows) <= len(rows) and are_words and all(are_single_words)


def read_informal_list(file: SourceFile) -> ParsedFile:
    entries = (
        (line_number, word, None, None)
        for line_number, line in file.read_lines()
        for word in _split_informal_line(line)
    )
    return ParsedFile("words", entries, ["one word per line, or several separated by commas"])


def _split_informal_line(line: str) -> list[str]:
    return [
        word.strip(BLANK_CHARACTERS)
        for word in split_line_comment(line.strip(BLANK_CHARACTERS))[0].split(", ")
    ]


def read_raw_lines(file: SourceFile) -> ParsedFile:
    """Return each non-blank line of `file` as an entry, unchanged, for --pattern to match."""
    lines = (line for line in file.read_raw_lines() if line[1].strip(BLANK_CHARACTERS))
    return ParsedFile(
        "pattern", ((line_number, line.rstrip("\n"), None, None) for line_number, line in lines)
    )


def _strip_annotation(entry: str) -> str:
    return features.ANNOTATION_START.split(entry, 1)[0].rstrip(BLANK_CHARACTERS) or entry


def _read_whole_lines(lines: Iterator[Line]) -> Iterator[Entry]:
    for line_number, line in lines:
        entry = line if line.isalpha() else _strip_annotation(line.strip(BLANK_CHARACTERS))
        yield line_number, entry, None, None


def _read_all_tokens(lines: Iterator[Line]) -> Iterator[Entry]:
    for line_number, line in lines:
        for token in features.TOKEN.finditer(line):
            if word := token[0].strip(_SURROUNDING_PUNCTUATION):
                yield line_number, strip_quotes(word), None, None


def _read_headwords(
    lines: Iterator[Line],
    headword_end: str | None,
    has_continuation_lines: bool,
    definitions: list[tuple[str, str, str]] | None,
) -> Iterator[Entry]:
    """Yield the headword of each of `lines`, and append its definition to `definitions`, if given.

    `headword_end` is the outcome of `HEADWORD_END`. If `has_continuation_lines`, an indented line
    continues the previous definition.
    """
    for line_number, line in lines:
        if has_continuation_lines and line[0].isspace() and len(line.split(maxsplit=1)) > 1:
            if definitions:
                word, part_of_speech, definition = definitions[-1]
                definition += " " + line.strip(BLANK_CHARACTERS)
                definitions[-1] = word, part_of_speech, definition
            continue
        entry = _strip_annotation(line.strip(BLANK_CHARACTERS).split("\t")[0])
        first, *rest = entry.split(maxsplit=8)
        if headword_end == "double_space":
            entry = entry.split("  ")[0]
        elif headword_end == "upper_case" and features.classify_case(first) == "upper":
            entry = " ".join([first, *takewhile(_is_upper_case_word, rest)])
        elif headword_end is None:
            entry = first
        word = strip_quotes(entry.rstrip(":,;") or entry)
        if definitions is not None:
            remainder = line.strip(BLANK_CHARACTERS)[len(entry) :]
            definitions.append((word, "", remainder.lstrip(BLANK_CHARACTERS + ":,;-–—")))
        yield line_number, word, None, None


def _is_upper_case_word(token: str) -> bool:
    return len(token) > 1 and token.isalpha() and features.classify_case(token) == "upper"
