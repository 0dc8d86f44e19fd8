"""Extract each input file, detect its format and parse it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_truncated_list
from wordlore.core.options import Files
from wordlore.core.reporting import Reporter
from wordlore.lexicon.detection import features
from wordlore.lexicon.formats import hunspell, parse_file
from wordlore.lexicon.house_rules import collect_entries
from wordlore.lexicon.ingest.archives import ArchiveExtractor
from wordlore.lexicon.io.models import (
    BLANK_CHARACTERS,
    AmbiguousFormatError,
    Entry,
    FormatError,
    NoWordsError,
    ParsedFile,
)
from wordlore.lexicon.options import IngestOptions
from wordlore.lexicon.patterns import TimedPattern
from wordlore.lexicon.source_file import SourceFile

#: The option that supplies the files of each role. The word lists are positional arguments.
FLAG_BY_ROLE = {
    "frequencies": "--frequencies",
    "definitions": "--definitions",
    "added": "--add",
    "excluded": "--exclude",
    "offensive": "--offensive",
    "never secret": "--never-secret",
    "targets": "--targets-file",
}


@contextmanager
def translate_format_errors(file: SourceFile) -> Iterator[None]:
    """Convert a FormatError to a WordloreError whose message starts with the name of `file`.

    Options such as --column apply only to the word lists, so for other roles the hint of an
    AmbiguousFormatError is replaced.
    """
    try:
        yield
    except FormatError as error:
        message = str(error)
        if file.role in FLAG_BY_ROLE and isinstance(error, AmbiguousFormatError):
            hint = "one word per line, or a table with a column named 'word'"
            if file.role == "definitions":
                hint = "a table with columns named 'word' and 'definition'"
            message = f"{message.rpartition('. ')[0]}. Pass {FLAG_BY_ROLE[file.role]} {hint}."
        raise WordloreError(f"{file.name} {message}") from None


def read_sources(
    input_files: Files, options: IngestOptions, role: str, reporter: Reporter
) -> Iterator[tuple[SourceFile, ParsedFile]]:
    """Yield each file, archive member or sheet in `input_files` that has words, with its entries.

    `role` is "words" or a key of `FLAG_BY_ROLE`. Skipped files are reported to `reporter`.
    """
    extractor, files = ArchiveExtractor(), []
    for input_file in input_files:
        file = SourceFile(input_file.name, input_file.data, options, role, input_file.sha256)
        with translate_format_errors(file):
            files += extractor.extract(file)
    if extractor.skipped_names:
        reporter.note(
            f"Skipped {format_truncated_list(extractor.skipped_names)}: the file name does not "
            "indicate a word list."
        )
    affix_data_by_stem = {
        _get_stem(file, "aff"): file.data for file in files if _get_stem(file, "aff")
    }
    word_lists = [file for file in files if not _get_stem(file, "aff")]
    if affix_data_by_stem and not word_lists:
        raise WordloreError(
            f"{input_files[0].name} is a Hunspell affix file, not a word list. Pass the .dic file."
        )
    for file in word_lists:
        if (stem := _get_stem(file, "dic")) in affix_data_by_stem:
            file = hunspell.attach_affix_file(file, affix_data_by_stem[stem])
        with translate_format_errors(file):
            try:
                parsed_files = [
                    _postprocess_entries(parsed_file, file) for parsed_file in parse_file(file)
                ]
            except NoWordsError:
                if len(word_lists) == 1 and not file.is_house_rules:
                    raise
                # An empty house-rule file is normal in a new project.
                report = reporter.note if file.is_house_rules else reporter.warn
                report(f"{file.name} contains no words.")
                continue
        for parsed_file in parsed_files:
            source = (
                replace(file, name=f"{file.name}/{parsed_file.sheet}") if parsed_files[1:] else file
            )
            if file.is_house_rules:
                with translate_format_errors(source):
                    parsed_file.entries = collect_entries(
                        parsed_file, f"{FLAG_BY_ROLE[role]} {source.name}", reporter
                    )
                parsed_file.comments = file.comments
            yield source, parsed_file


def _get_stem(file: SourceFile, suffix: str) -> str | None:
    """Return the part of `file.name` before `.suffix`, or None if it has another extension."""
    match = re.fullmatch(rf"(?is)(.*)\.{suffix}(\.\w+)?", file.name)
    return match[1] if match else None


def _postprocess_entries(parsed_file: ParsedFile, file: SourceFile) -> ParsedFile:
    """Return `parsed_file` with --pattern applied, and with ranks if it needs frequencies."""
    if file.options.pattern:
        parsed_file.entries = _extract_matches(
            parsed_file.entries, TimedPattern(file.options.pattern, "--pattern")
        )
    if file.role == "frequencies" and not parsed_file.measure:
        return _rank_by_file_order(parsed_file)
    return parsed_file


def _extract_matches(entries: Iterable[Entry], pattern: TimedPattern) -> Iterator[Entry]:
    """Yield an entry for each match of `pattern`, and a reject for each entry with no match."""
    for line, text, number, reason in entries:
        groups = [] if reason else pattern.extract_matches(text)
        matches = [group.strip(BLANK_CHARACTERS) for group in groups if group]
        yield from ((line, match, number, None) for match in matches)
        if not matches:
            yield line, text, None, reason or "not matched"


def _rank_by_file_order(parsed_file: ParsedFile) -> ParsedFile:
    """Return `parsed_file`, a frequency file with no numbers, with its line order as the ranks."""
    entries = (entry for entry in parsed_file.entries if not entry[3])
    first_entries = list(islice(entries, 1000))
    if len(first_entries) > 3 and features.is_alphabetical([entry[1] for entry in first_entries]):
        raise FormatError(
            "has no counts or ranks, and is in alphabetical order. Pass --frequencies a list "
            "with a count for each word, or with the most frequent words first."
        )
    ranked_entries = (
        (entry[0], entry[1], rank, None)
        for rank, entry in enumerate(chain(first_entries, entries), 1)
    )
    details = [*parsed_file.details, "most frequent first"]
    return replace(parsed_file, entries=ranked_entries, measure="rank", details=details)
