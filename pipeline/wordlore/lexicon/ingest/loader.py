"""Insert sources and their entries into the database, in batches."""

import json
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import count, islice

from wordlore.core.formatting import format_count
from wordlore.core.options import Files
from wordlore.lexicon import limits
from wordlore.lexicon.ingest.sources import FLAG_BY_ROLE, read_sources, translate_format_errors
from wordlore.lexicon.io.files import is_default_list
from wordlore.lexicon.io.models import FormatError, ParsedFile
from wordlore.lexicon.options import IngestOptions
from wordlore.lexicon.source_file import SourceFile
from wordlore.tasks.context import TaskContext

_BATCH_SIZE = 15_360  # One eighth of a DuckDB row group.
#: Further sources are described only in the table `sources`.
_MAX_REPORTED_SOURCES = 20


class EntryLoader:
    """Inserts into tables with the columns of `ingest_work.parts` and `ingest_work.entries`."""

    def __init__(
        self,
        context: TaskContext,
        parts_table: str,
        entries_table: str,
        reserved_names: Iterable[str] = (),
    ) -> None:
        """`reserved_names` are the names of the sources that `parts_table` already contains."""
        self._context, self._parts_table, self._entries_table = context, parts_table, entries_table
        self._source_names = set(reserved_names)
        self._remaining_entries = limits.MAX_ENTRIES

    def load(self, files: Files, options: IngestOptions, role: str) -> list[ParsedFile]:
        """Store `files` and report how each was read. Return those that have usable entries."""
        reporter, parsed_files = self._context.reporter, []
        for index, (file, parsed_file) in enumerate(read_sources(files, options, role, reporter)):
            with translate_format_errors(file), reporter.track_progress(file.name):
                row_count, entry_count = self.add(file, parsed_file)
            format_name = " in ".join([parsed_file.format, *reversed(file.containers)])
            is_detected = parsed_file.encoding and file.is_encoding_guessed
            encoding = f"{parsed_file.encoding} (detected)" if is_detected else parsed_file.encoding
            description = ", ".join(filter(None, [format_name, encoding, *parsed_file.details]))
            if index < _MAX_REPORTED_SOURCES:
                name = f"{FLAG_BY_ROLE.get(role, '')} {file.name}".strip()
                reporter.note(
                    f"{name}: {description}; {format_count(row_count, 'entry', 'entries')}."
                )
                for explanation in dict.fromkeys(parsed_file.explanations):
                    reporter.note(f"  {explanation}")
            elif index == _MAX_REPORTED_SOURCES:
                reporter.note("The table `sources` lists the formats of the remaining files.")
            for note in parsed_file.notes:
                reporter.note(f"{file.name} {note}")
            for warning in parsed_file.warnings:
                reporter.warn(f"{file.name} {warning}")
            parsed_files += [parsed_file] * bool(entry_count)
        return parsed_files

    def add(self, file: SourceFile, parsed_file: ParsedFile) -> tuple[int, int]:
        """Store `parsed_file` under a unique source name.

        Return the number of rows stored, and the number of those that the reader did not reject.
        """
        candidate_names = (
            f"{file.name} ({suffix})" if suffix > 1 else file.name for suffix in count(1)
        )
        name = next(name for name in candidate_names if name not in self._source_names)
        self._source_names.add(name)
        db, part = self._context.db, len(self._source_names)
        remaining_entries, row_count, entry_count = iter(parsed_file.entries), 0, 0
        insert_batch = partial(
            db.run, "ingest/entries:add", {"table": self._entries_table}, part=part
        )
        with ThreadPoolExecutor(1) as pool:  # DuckDB inserts a batch while the next is parsed.
            pending_insert: Future[object] = pool.submit(object)
            while batch := list(islice(remaining_entries, _BATCH_SIZE)):
                lines, texts, numbers, reject_reasons = zip(*batch, strict=True)
                if not row_count and reject_reasons[0] == "heading":
                    parsed_file.details.append(f"skipped the heading {str(texts[0])[:40]!r}")
                if (row_count := row_count + len(batch)) > self._remaining_entries:
                    raise FormatError(limits.format_entry_limit_error(parsed_file.format))
                entry_count += reject_reasons.count(None)
                columns = encode_json_columns(
                    lines=lines,
                    texts=_truncate_texts([*map(str, texts)]),
                    numbers=_omit_if_null(numbers),
                    reasons=_omit_if_null(reject_reasons),
                )
                pending_insert.result()
                pending_insert = pool.submit(
                    insert_batch, first_index=row_count - len(batch), **columns
                )
            pending_insert.result()
        self._remaining_entries -= row_count
        details = {
            "part": part,
            "source": name,
            "sha256": file.sha256,
            "encoding": parsed_file.encoding,
            "format": parsed_file.format,
            "role": file.role,
            "measure": parsed_file.measure,
            "entries": entry_count,
            "is_default": is_default_list(file.sha256),
            "is_encoding_guessed": bool(parsed_file.encoding) and file.is_encoding_guessed,
            "is_form_guessed": not (file.options.input_format or file.options.pattern),
        }
        db.run("ingest/parts:add", {"table": self._parts_table}, details=details)
        return row_count, entry_count


def encode_json_columns(**columns: Sequence[object]) -> dict[str, str]:
    """Return each of `columns` as a JSON array, to pass as an SQL variable.

    JSON loads as fast as Arrow, and avoids the 50 MB that importing pyarrow costs.
    """
    return {name: _encode_json(column) for name, column in columns.items()}


def _encode_json(column: Sequence[object]) -> str:
    text = json.dumps(column, ensure_ascii=False, separators=(",", ":"))
    # JSON input can contain a lone surrogate, which is not a valid character.
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _truncate_texts(texts: Sequence[str]) -> Sequence[str]:
    """Keep more than the limit, so that normalise can reject an entry as too long."""
    max_length = 2 * limits.MAX_WORD_LENGTH
    return [text[:max_length] for text in texts] if max(map(len, texts)) > max_length else texts


def _omit_if_null(column: Sequence[object]) -> Sequence[object]:
    """Return an empty column if `column` has only None. `unnest` pads a short column with NULL."""
    return () if column.count(None) == len(column) else column
