"""Readers for house-rule files: the user's own choice of words, such as the file of --exclude.

Every line yields the intended words, a warning or an error, so these readers infer less than those
for word lists. `rows` parses one line or row, and `tables` an entire file.
`ingest.sources.read_sources` uses them when `SourceFile.is_house_rules` is true.
"""

from collections import defaultdict
from collections.abc import Sequence

from wordlore.core.formatting import format_list
from wordlore.core.reporting import Reporter
from wordlore.lexicon.io.models import Entry, Line, ParsedFile

#: A warning quotes the text of the first lines, and lists only the numbers of the next.
_MAX_QUOTED_LINES, _MAX_LISTED_LINES = 10, 200
_SKIP_EXPLANATIONS = {"heading": "it was detected as a heading", "blank": "it has no word"}


def format_unused_lines(source: str, explanation: str, lines: Sequence[Line]) -> str:
    """Return a warning that `lines` of `source` were not used, because of `explanation`.

    For example: "--exclude no.txt: not used, as it is in no list: line 3 ('gohst')."
    """
    labels = [f"line {number} ({text[:60]!r})" for number, text in lines[:_MAX_QUOTED_LINES]]
    labels += [f"line {number}" for number, _ in lines[_MAX_QUOTED_LINES:_MAX_LISTED_LINES]]
    labels += [f"{len(lines) - _MAX_LISTED_LINES:,} more"] * (len(lines) > _MAX_LISTED_LINES)
    return f"{source}: not used, as {explanation}: {format_list(labels)}."


def collect_entries(parsed_file: ParsedFile, source: str, reporter: Reporter) -> list[Entry]:
    """Return the entries of `parsed_file`, and warn about the lines that the reader skipped."""
    entries: list[Entry] = []
    skipped_lines: dict[str, list[Line]] = defaultdict(list)
    for entry in parsed_file.entries:
        line, text, _, reason = entry
        if reason in _SKIP_EXPLANATIONS:
            skipped_lines[_SKIP_EXPLANATIONS[reason]].append((line, text))
        else:
            entries.append(entry)
    for explanation, lines in skipped_lines.items():
        reporter.warn(format_unused_lines(source, explanation, lines))
    return entries
