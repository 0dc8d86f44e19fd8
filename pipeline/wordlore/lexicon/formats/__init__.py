"""The supported file formats, each with its detector and its reader."""

import re
from collections.abc import Callable
from dataclasses import replace

from wordlore.lexicon import limits
from wordlore.lexicon.formats import delimited, hunspell, lines, nested, rule_text, spreadsheets
from wordlore.lexicon.io.models import FormatError, NoWordsError, ParsedFile
from wordlore.lexicon.source_file import SourceFile

#: Each format's values of --input-format, its detector and its reader. The first match is used.
BINARY_FORMATS: list[tuple[str, tuple[bytes, ...], Callable[[SourceFile], list[ParsedFile]]]] = [
    ("xlsx", spreadsheets.WORKBOOK_MAGIC_NUMBERS, spreadsheets.read_workbook),
    ("parquet", (b"PAR1\x15",), spreadsheets.read_parquet),
]
TEXT_FORMATS: list[
    tuple[tuple[str, ...], Callable[[SourceFile], object], Callable[[SourceFile], ParsedFile]]
] = [
    ((), lambda file: file.options.pattern and not file.options.column, lines.read_raw_lines),
    (("hunspell",), hunspell.is_hunspell, hunspell.read_hunspell),
    (("json", "jsonl"), nested.is_nested, nested.read_nested),
    ((), lambda file: file.is_house_rules, rule_text.read_rule_text),
    ((), lines.is_running_text, lines.reject_running_text),
    ((), lines.is_informal_list, lines.read_informal_list),
    (("csv", "tsv"), delimited.is_delimited, delimited.read_delimited),
    ((), delimited.is_space_delimited, delimited.read_space_delimited),
    (("plain", "definitions"), lambda file: True, lines.read_lines),
]

_SAVE_AS_TEXT = "Save the words as plain text or CSV"
_UNSUPPORTED_BINARY_FORMATS = {
    rb"%PDF-": f"a PDF. {_SAVE_AS_TEXT}",
    rb"\{\\rtf": f"rich text (RTF). {_SAVE_AS_TEXT}",
    rb"SQLite format 3\0|.{8}DUCK.\0": "a database. Export the words as CSV",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "an unsupported archive type. Extract it first",
    rb"\x89PNG|\xff\xd8\xff[\xe0-\xee]|GIF8[79]a": f"an image. {_SAVE_AS_TEXT}",
    rb"PK\x03\x04.*?(word/document\.xml|opendocument\.text)": f"a document. {_SAVE_AS_TEXT}",
}
_UNSUPPORTED_TEXT_FORMATS = {
    r"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?"
    r"<(!doctype html|html|head|body|meta|div|table|ul|p)\b": (
        "an HTML page, not a word list. Download the list itself (on GitHub, the Raw button), "
        "or pass --pattern"
    ),
    r"<\?xml|<(?!s>|unk>|pad>)\w+[^>]*>[\s\S]*</\w+>": (f"XML. {_SAVE_AS_TEXT}, or pass --pattern"),
    r"version https://git-lfs": "a Git LFS pointer. Fetch the real file with `git lfs pull`",
    r"40[034]: [A-Z][\w ]+\s*$": "a web server's error message. Download the list again",
}
_TOKEN_BOUNDARY = re.compile(rb"[\s,;|\x85\xa8]")


def parse_file(file: SourceFile) -> list[ParsedFile]:
    """Return one ParsedFile for `file`, or one for each sheet of a workbook.

    `--input-format words` selects no reader, because it combines with any format.
    """
    requested_format = file.options.input_format
    for magic, description in _UNSUPPORTED_BINARY_FORMATS.items():
        if re.match(magic, file.data, re.DOTALL):
            raise FormatError(f"is {description}.")
    for name, magic_numbers, read_sheets in BINARY_FORMATS:
        if requested_format == name or file.data.startswith(magic_numbers):
            return read_sheets(file)
    _validate_text(file)
    requested_readers = (read for names, _, read in TEXT_FORMATS if requested_format in names)
    read = next(requested_readers, None) or next(
        read for _, is_match, read in TEXT_FORMATS if is_match(file)
    )
    return [replace(read(file), encoding=file.encoding)]


def _validate_text(file: SourceFile) -> None:
    """Raise FormatError if `file` is empty, has an oversized token, or is HTML, XML or similar."""
    chunk_size, has_explicit_format = (
        limits.MAX_TOKEN_BYTES,
        file.options.input_format or file.options.pattern,
    )
    if not all(
        _TOKEN_BOUNDARY.search(file.data, end - chunk_size, end)
        for end in range(chunk_size, len(file.data), chunk_size)
    ):
        raise FormatError(
            limits.format_limit_error(
                f"{chunk_size // 10**6} MB of text without whitespace or a delimiter"
            )
        )
    for pattern, description in _UNSUPPORTED_TEXT_FORMATS.items():
        if not has_explicit_format and re.match(pattern, file.head):
            raise FormatError(f"is {description}.")
    if not file.sample and not (file.options.pattern and file.head):
        state = "contains only comments" if file.head else "is empty"
        raise NoWordsError(f"{state}. Check that it is the right file and is not truncated.")
