"""Decode a file's bytes, and read its text as numbered lines."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from wordlore.core.encoding import detect_encoding
from wordlore.core.errors import WordloreError
from wordlore.lexicon.detection import features
from wordlore.lexicon.io.comments import split_cell_comment, split_line_comment
from wordlore.lexicon.io.models import BLANK_CHARACTERS, FormatError, Line
from wordlore.lexicon.options import IngestOptions

_UNICODE_LINE_BREAK = re.compile("[\x0b\x85\u2028\u2029]")
#: The number of characters, of a file or of a line, that format detection examines.
_SNIFF_LENGTH = 20_000

CommentSplitter = Callable[[str], tuple[str, str]]


@dataclass
class SourceFile:
    """An extracted input file. It is decoded as a stream, so its text is never stored."""

    name: str
    data: bytes = field(default=b"", repr=False)
    #: The user's options for this file. Those that are None are detected.
    options: IngestOptions = field(default_factory=IngestOptions)
    #: What the file provides: words, frequencies, definitions, or a kind of house rule.
    role: str = "words"
    #: The hash of the file that the user passed, before extraction.
    sha256: str = ""
    #: The formats of the containers that it was extracted from, outermost first.
    containers: tuple[str, ...] = ()
    #: The content of the .aff file, if this is a Hunspell .dic file.
    affix_data: bytes | None = None
    #: The comments of a house-rule file, by line number. Filled during reading.
    comments: dict[int, str] = field(default_factory=dict, init=False, repr=False)

    #: For a glossary: each word, part of speech and definition. Filled during reading.
    definitions: list[tuple[str, str, str]] = field(default_factory=list, repr=False)

    @property
    def is_house_rules(self) -> bool:
        """Whether this is a house-rule file, of which no line may be skipped silently."""
        return self.role not in ("words", "frequencies", "definitions")

    def strip_comment(
        self, line_number: int, text: str, split: CommentSplitter = split_cell_comment
    ) -> str:
        """Return `text` without its comment, and record the comment under `line_number`."""
        text, comment = split(text)
        if comment:
            self.comments[line_number] = comment
        return text

    @cached_property
    def encoding(self) -> str:
        """The value of --encoding, or else the detected encoding."""
        try:
            return resolve_codec_name(self.options.encoding or detect_encoding(self.data))
        except UnicodeError:
            raise FormatError(
                "is not text or any other supported format. Save the words as plain text or CSV, "
                "or pass --encoding."
            ) from None

    @property
    def is_encoding_guessed(self) -> bool:
        """Whether detection was heuristic. Only UTF-8, or UTF-16 or 32 with a BOM, is certain."""
        return not self.options.encoding and self.encoding not in ("utf-8", "utf-16", "utf-32")

    def open_text(self, errors: str = "replace") -> io.TextIOWrapper:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        return io.TextIOWrapper(io.BytesIO(self.data), encoding, errors)

    @cached_property
    def head(self) -> str:
        """The start of the text, for format detection."""
        return self.open_text().read(_SNIFF_LENGTH).lstrip(BLANK_CHARACTERS)

    @cached_property
    def line_count(self) -> int:
        """An estimate of the number of lines."""
        return max(self.data.count(b"\n"), self.data.count(b"\r")) + 1

    def read_raw_lines(self) -> Iterator[Line]:
        """Return every line. In a house-rule file, trailing comments are stripped and recorded."""
        has_unicode_breaks = len(_UNICODE_LINE_BREAK.findall(self.head)) > self.head.count("\n")
        lines = enumerate(
            self.open_text().read().splitlines() if has_unicode_breaks else self.open_text(), 1
        )
        if self.is_house_rules:
            return (
                (line_number, self.strip_comment(line_number, line, split_line_comment))
                for line_number, line in lines
            )
        return lines

    def read_lines(self) -> Iterator[Line]:
        """Return the lines that are not blank or comments, without line ends or list markers."""
        return self._strip_list_markers(_filter_content_lines(self.read_raw_lines()))

    @cached_property
    def sample(self) -> list[Line]:
        """A sample of `read_lines()`, for format detection."""
        return list(self._strip_list_markers(self._raw_sample))

    @cached_property
    def _raw_sample(self) -> list[Line]:
        lines = features.take_sample(self.read_raw_lines(), self.line_count, _filter_content_lines)
        return [(line_number, line[:_SNIFF_LENGTH]) for line_number, line in lines]

    def _strip_list_markers(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Return `lines` without their numbers or bullets, if most sampled lines have one."""
        if not features.is_majority(
            features.LIST_MARKER.match(line.lstrip()) for _, line in self._raw_sample
        ):
            return iter(lines)
        return (
            (
                line_number,
                features.LIST_MARKER.sub("", line.lstrip(BLANK_CHARACTERS)).rstrip(BLANK_CHARACTERS)
                or line,
            )
            for line_number, line in lines
        )


def is_content_line(line: str) -> bool:
    """Return whether `line` is neither blank nor a comment."""
    stripped = line.strip(BLANK_CHARACTERS)
    return stripped != "" and not features.COMMENT_LINE.match(stripped)


def _filter_content_lines(lines: Iterable[Line]) -> Iterator[Line]:
    return (
        (line_number, line.rstrip("\n"))
        for line_number, line in lines
        if line[:1].isalnum() or is_content_line(line)
    )


def resolve_codec_name(encoding: str) -> str:
    """Return Python's canonical name for `encoding`, from --encoding or a Hunspell SET line."""
    name = encoding.strip().lower().removeprefix("microsoft-").removesuffix("-2533")
    try:
        b"\xff".decode(name, "replace")  # Raises for codecs that are not text encodings.
        return codecs.lookup(name).name.removesuffix("-sig").replace("ascii", "utf-8")
    except (LookupError, ValueError):
        raise WordloreError(
            f"Unknown encoding {encoding!r}. Pass --encoding a name such as utf-8 or cp1252."
        ) from None
