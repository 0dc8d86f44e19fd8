"""Run checks: SQL queries that are expected to return no rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import duckdb

from wordlore.core import paths
from wordlore.core.encoding import decode_text
from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile
from wordlore.dataset.database import Database
from wordlore.dataset.duckdb_errors import is_query_error
from wordlore.games.registry import TABLE_STAGES
from wordlore.query.check_result import CheckResult
from wordlore.query.errors import find_error_line, translate_sql_error
from wordlore.query.script import lock_settings, require_read_only
from wordlore.query.timeout import enforce_timeout

MAX_DISPLAYED_ROWS = 10
_FETCH_BATCH_SIZE = 2048
#: Consecutive line comments (group 1), or the text of one block comment (group 2).
_COMMENT_PATTERN = re.compile(r"((?:--.*\n?[ \t]*)+)|/\*((?s:.*?))\*/")


def run_checks(
    db: Database, user_checks: Sequence[InputFile], *, is_same_list: bool
) -> list[CheckResult]:
    """Return the results of the bundled checks, followed by those of `user_checks`.

    `db` is a read-only dataset with the baseline attached as `previous`. The bundled checks detect
    suspicious edits of a word list, so they run only if `is_same_list` is set.
    """
    db.use_decoded_relations()
    lock_settings(db)
    bundled_paths = sorted((paths.SQL / "checks").glob("*.sql")) if is_same_list else []
    bundled_checks = [InputFile(path.stem, path.read_bytes()) for path in bundled_paths]
    return [
        *(_run_check(db, file, "warned") for file in bundled_checks),
        *(_run_check(db, file, "failed") for file in user_checks),
    ]


def is_query(statement: duckdb.Statement) -> bool:
    """Return whether `statement` is a SELECT or a PIVOT, which DuckDB parses as MULTI."""
    return statement.type in (duckdb.StatementType.SELECT, duckdb.StatementType.MULTI)


def _run_check(
    db: Database, file: InputFile, outcome_with_rows: Literal["warned", "failed"]
) -> CheckResult:
    """Run the statements in `file`, and stop at the first query that returns rows."""
    try:
        script = decode_text(file.data) if file.data else ""
    except UnicodeError:
        return CheckResult(file.name, "error", "", error=f"{file.name} is not a text file.")
    result = CheckResult(file.name, "passed", _extract_first_comment(script))
    start = end = 0  # The offsets in `script` of the current statement.
    with db.open_cursor() as cursor:  # Closing it drops the check's temporary tables.
        try:
            statements = cursor.connection.extract_statements(script)
            with enforce_timeout(cursor):
                for statement in statements:
                    start = max(end, script.find(statement.query, end))
                    end = start + len(statement.query)
                    require_read_only(cursor, statement)
                    cursor.connection.execute(statement.query)
                    if is_query(statement):
                        with_rows = _fetch_rows_into(result, cursor.connection)
                        if with_rows.count:
                            return replace(with_rows, outcome=outcome_with_rows)
            if not any(map(is_query, statements)):
                raise WordloreError("The check contains no query, so it can never fail.")
            return result
        except duckdb.Error as error:
            if not is_query_error(error):
                raise
            line = find_error_line(script, start, error)
            cause = translate_sql_error(cursor, error, "", TABLE_STAGES)
        except WordloreError as error:
            line, cause = find_error_line(script, start, error), error
    return replace(result, outcome="error", error=f"{file.name}, line {line}: {cause}")


def _fetch_rows_into(result: CheckResult, connection: duckdb.DuckDBPyConnection) -> CheckResult:
    """Return `result` with the columns, first rows and row count of the query on `connection`."""
    first_rows = connection.fetchmany(MAX_DISPLAYED_ROWS)
    remaining_batches = iter(lambda: connection.fetchmany(_FETCH_BATCH_SIZE), [])
    return replace(
        result,
        columns=[column[0] for column in connection.description],
        rows=[[None if value is None else str(value) for value in row] for row in first_rows],
        count=len(first_rows) + sum(map(len, remaining_batches)),
    )


def _extract_first_comment(script: str) -> str:
    """Return the first comment in `script` as one line, or "" if there is none."""
    if not (match := _COMMENT_PATTERN.search(script)):
        return ""
    return " ".join(re.sub(r"(?m)^\s*--+", "", match[1] or match[2] or "").split())
