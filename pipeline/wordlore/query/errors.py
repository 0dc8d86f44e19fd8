"""Translate DuckDB's errors in a user's SQL into short messages."""

import difflib
import re
from collections.abc import Sequence

import duckdb

from wordlore.core.errors import OutOfMemoryError, QueryError, StageNotBuiltError, WordloreError
from wordlore.core.formatting import format_list
from wordlore.dataset.catalog import list_public_tables
from wordlore.dataset.connect import create_missing_stage_error
from wordlore.dataset.database import Database
from wordlore.tasks.stage import AnyStage

READ_ONLY_MESSAGE = (
    "The dataset is read-only in this query. Use a temporary table, save a result with "
    "`wordlore sql --output FILE`, or open the dataset in a DuckDB client."
)
_MISSING_OBJECT_PATTERN = re.compile(r'(Table|Function) with name "?([^\s"]+)"? does not exist')
_LINE_NUMBER_PATTERN = re.compile(r"^LINE (\d+):", re.MULTILINE)
_MAX_CAUSE_LENGTH = 300


def translate_sql_error(
    db: Database, error: duckdb.Error, script: str, stages: Sequence[AnyStage]
) -> WordloreError:
    """Return an error of at most two lines with the cause of `error` and a hint.

    If `script` has several lines, a syntax error names its line number. A missing relation is
    attributed to the one of `stages` that would create it.
    """
    message = str(error)
    if "read-only mode" in message:
        return QueryError(READ_ONLY_MESSAGE)
    if "configuration has been locked" in message:
        return QueryError(
            f"That setting is locked because it could write a file. {READ_ONLY_MESSAGE}"
        )
    if re.search("not provided for the following param|Not all parameters were bound", message):
        return QueryError("The query has a $NAME parameter with no value. Pass --param NAME=VALUE.")
    if isinstance(error, duckdb.OutOfMemoryException):
        return OutOfMemoryError(
            "The query ran out of memory, or of disk space in TMPDIR. To raise the memory limit, "
            "begin the query with: set memory_limit = '8GB';"
        )
    if isinstance(error, duckdb.CatalogException) and (
        translated := _translate_missing_object(db, message, stages)
    ):
        return translated
    cause, *details = re.sub(r"^[\w ]+ Error: ", "", message).partition("\n\n")[0].split("\n")
    if len(cause) > _MAX_CAUSE_LENGTH:
        cause = cause[:_MAX_CAUSE_LENGTH] + "…"
    cause = cause[:1].upper() + cause[1:].rstrip(".!")
    if isinstance(error, duckdb.ParserException):
        match = _LINE_NUMBER_PATTERN.search(message)
        location = f" on line {match[1]}" if match and "\n" in script.strip() else ""
        return QueryError(
            f"{cause}{location}. Check the syntax; `wordlore sql --examples` lists example queries."
        )
    return QueryError(f"{cause}.\n{_choose_hint(message, details)}")


def find_error_line(script: str, start: int, error: Exception) -> int:
    """Return the 1-based line in `script` of `error`, raised by the statement at offset `start`.

    If DuckDB names no line, return the line of the statement's first token.
    """
    preceding_line_count = script.count("\n", 0, start)
    if match := _LINE_NUMBER_PATTERN.search(str(error)):
        return preceding_line_count + int(match[1])
    statement = script[start:]
    byte_offsets = [
        offset
        for offset, token_type in duckdb.tokenize(statement)
        if token_type != duckdb.token_type.comment
    ]
    first_offset = min(byte_offsets, default=0)
    return preceding_line_count + statement.encode().count(b"\n", 0, first_offset) + 1


def _translate_missing_object(
    db: Database, message: str, stages: Sequence[AnyStage]
) -> WordloreError | None:
    """Return an error for the missing table or macro in `message`, or None to keep DuckDB's."""
    if not (match := _MISSING_OBJECT_PATTERN.search(message)):
        return None
    object_type, name = match[1], match[2].lower()
    with Database(db.connection.cursor()) as cursor:  # The script's transaction may be aborted.
        for stage in stages:
            is_stage_output = name in stage.public_relations or name.startswith(
                f"{stage.work_schema}."
            )
            if is_stage_output and not cursor.is_stage_built(stage.name):
                return StageNotBuiltError(
                    f"{name} does not exist. {create_missing_stage_error(stage)}"
                )
        if object_type != "Table":
            return None
        table_names = [table.name for table in list_public_tables(cursor, stages)]
    if name not in table_names and any(name in stage.public_relations for stage in stages):
        return QueryError(f"The dataset has no table {name} yet. Run `wordlore build` to add it.")
    if close_names := difflib.get_close_matches(name, table_names, n=1, cutoff=0.75):
        return QueryError(f"Table {match[2]} does not exist. Did you mean {close_names[0]}?")
    return QueryError(
        f"Table {match[2]} does not exist. The tables are {format_list(table_names)}."
    )


def _choose_hint(message: str, details: list[str]) -> str:
    """Return DuckDB's suggestion among the lines `details`, or else a hint for `message`."""
    for detail in details:
        if detail.startswith("Did you mean"):
            return detail
        if detail.startswith("Candidate bindings: "):
            names = detail.partition(": ")[2].split(", ")
            return f"Did you mean {format_list(names, 'or')}? String literals take 'single quotes'."
    if "No files found" in message:
        return "Check the file's path."
    return "Check the query; `wordlore sql 'describe TABLE'` shows a table's columns and types."
