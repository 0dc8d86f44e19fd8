"""Trace a word to the input line that produced it, or to the rule that rejected it.

House rules are parsed again from the copies of their files in the dataset. No table stores their
comments, so none can be published on the site.
"""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from wordlore.core.alphabet import SEPARATOR
from wordlore.core.errors import WordloreError
from wordlore.core.reporting import Reporter
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database, escape_regex
from wordlore.lexicon.ingest.archives import ArchiveExtractor
from wordlore.lexicon.ingest.sources import read_sources
from wordlore.lexicon.io.comments import split_line_comment
from wordlore.lexicon.options import IngestOptions
from wordlore.lexicon.patterns import TimedPattern
from wordlore.lexicon.source_file import SourceFile
from wordlore.lexicon.stage import INGEST, NORMALISE
from wordlore.tasks.stage import AnyStage
from wordlore.tasks.state import TaskState

#: The reason for a word that is in no list. All other reasons are values of `rejects.reason`.
NOT_LISTED = "not listed"
EXCLUDED = "excluded"


@dataclass(frozen=True)
class Origin:
    #: A file name, or the --exclude-pattern that matched.
    source: str | None = None
    line: int | None = None
    #: The rejection reason, or None for an accepted word.
    reason: str | None = None
    remark: str | None = None


class OriginFinder:
    """Finds the `Origin` of words. Each `word` argument must already be normalised."""

    def __init__(self, db: Database, spelling: Spelling) -> None:
        self._db, self._spelling, self._task_state = db, spelling, TaskState(db)

    def trace_word(self, word: str, user_input: str) -> Origin:
        """Return the first entry that produced `word`, preferring one spelled like `user_input`."""
        entries = self._find_entries("normalise/lookup:accepted", word)

        if not entries:
            return self._added.get(word, Origin())
        source, line, *_ = min(entries, key=lambda entry: entry[2].lower() != user_input.lower())
        return Origin(source, line, remark=self._read_line_comment(source, line))

    def trace_non_word(self, word: str) -> Origin:
        """Return the reason why `word` is not in `words`, with the rule or entry responsible."""
        if ban := self._bans.get(word):
            return ban
        entries = self._find_entries("normalise/lookup:rejected", word)
        if not entries:
            return Origin(reason=NOT_LISTED)
        source, line, text, reason = entries[0]
        if reason == EXCLUDED:
            return Origin(self._find_exclude_pattern(word, text), reason=EXCLUDED)
        added = self._added.get(word, Origin())
        is_added = (added.source, added.line) == (source, line)
        remark = added.remark if is_added else self._read_line_comment(source, line)
        return Origin(source, line, reason, remark)

    def _find_entries(self, query: str, word: str) -> list[Any]:
        """Return the rows of `query` whose text folds to `word`.

        SQL preselects the few entries whose characters can occur in `word`; they are folded here.
        """
        text = self._spelling.alphabet.decode(word)
        symbols = {
            *text,
            SEPARATOR,
            *(symbol for symbol, letters in self._spelling.folds.items() if letters in text),
        }
        # An ASCII character of a matching entry is one of `symbols`, or the base letter of one.
        decomposed = unicodedata.normalize("NFD", "".join(symbols))
        self._db.run("normalise/lookup:macro")
        rows = self._db.fetch_rows(
            query,
            raw_pattern=f"([{escape_regex(decomposed)}]|[[:^ascii:]])+",
            pattern=f"[{escape_regex(symbols)}]+",
        )
        return [row for row in rows if self._spelling.fold(row[2]) == word]

    def _find_exclude_pattern(self, word: str, spelling: str) -> str | None:
        for pattern in self._get_option("exclude_pattern"):
            if any(
                map(
                    TimedPattern(pattern, "--exclude-pattern").matches,
                    (self._spelling.alphabet.decode(word), spelling, spelling.lower()),
                )
            ):
                return f"--exclude-pattern {pattern}"
        return None

    def _read_line_comment(self, source: str, line: int) -> str | None:
        file = self._commented_lists.get(source)
        lines = islice(file.read_raw_lines(), line - 1, line) if file else ()
        return next((split_line_comment(text)[1] for _, text in lines), "") or None

    @cached_property
    def _commented_lists(self) -> dict[str, SourceFile]:
        """The line-based lists that contain a `#`, by file name."""
        encodings = dict(self._db.fetch_rows("normalise/lookup:text_lists"))
        input_files = self._get_option("files", INGEST) if encodings else ()
        files = (
            file
            for input_file in input_files
            for file in ArchiveExtractor().extract(SourceFile(input_file.name, input_file.data))
        )
        return {
            file.name: replace(file, options=IngestOptions(encoding=encodings[file.name]))
            for file in files
            if file.name in encodings and b"#" in file.data
        }

    @cached_property
    def _added(self) -> dict[str, Origin]:
        return self._read_house_rules("add", "added", None)

    @cached_property
    def _bans(self) -> dict[str, Origin]:
        return self._read_house_rules("exclude", "excluded", EXCLUDED)

    def _read_house_rules(self, option: str, role: str, reason: str | None) -> dict[str, Origin]:
        """Return the first origin of each word in the files of `option`."""
        origins: dict[str, Origin] = {}
        flags = IngestOptions(count_column="none")
        for input_file in self._get_option(option):
            with suppress(WordloreError):  # An earlier release may have accepted an invalid file.
                for file, parsed in read_sources((input_file,), flags, role, Reporter()):
                    for line, text, _, error in parsed.entries:
                        if not error:
                            origin = Origin(file.name, line, reason, parsed.comments.get(line))
                            origins.setdefault(self._spelling.fold(text), origin)
        return origins

    def _get_option(self, name: str, stage: AnyStage = NORMALISE) -> Any:
        return self._task_state.load_used_option(stage, name)
