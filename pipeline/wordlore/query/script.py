"""Run a user's SQL script without letting it write to the dataset or to a file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import duckdb
from duckdb import Statement, StatementType

from wordlore.core.errors import QueryError
from wordlore.core.formatting import escape_control_characters
from wordlore.dataset.database import Database, quote_identifier
from wordlore.dataset.duckdb_errors import is_query_error, is_write_failure
from wordlore.query.errors import READ_ONLY_MESSAGE, translate_sql_error
from wordlore.query.formats import LineBatches, format_query_result, write_parquet
from wordlore.tasks.stage import AnyStage

#: Statements that may return rows but cannot be a subquery. DuckDB parses a PIVOT as MULTI.
_NON_SUBQUERY_TYPES = {
    StatementType.EXPLAIN,
    StatementType.PRAGMA,
    StatementType.CALL,
    StatementType.MULTI,
}
#: Statements that can change only temporary objects, because every attached database is read-only.
_SETUP_TYPES = {
    StatementType.CREATE,
    StatementType.CREATE_FUNC,
    StatementType.INSERT,
    StatementType.UPDATE,
    StatementType.DELETE,
    StatementType.MERGE_INTO,
    StatementType.ALTER,
    StatementType.DROP,
    StatementType.SET,
    StatementType.VARIABLE_SET,
    StatementType.TRANSACTION,
}


def run_script(
    db: Database,
    script: str,
    format: str,
    stages: Sequence[AnyStage],
    *,
    parameters: Mapping[str, str] | None = None,
    escape_formulas: bool = True,
) -> LineBatches:
    """Run the statements of `script`, and yield each result in `format` as batches of lines.

    The script reads each of `parameters` as `$name`. `stages` is used to explain a missing table.
    Results are separated by an empty line, except that several in JSON form one outer array.
    """
    with _parse_script(db, script, stages, parameters) as statements:
        result_types = {StatementType.SELECT, *_NON_SUBQUERY_TYPES}
        result_count = sum(statement.type in result_types for statement in statements)
        has_outer_array = format == "json" and result_count > 1
        next_separator = [","] if has_outer_array else [] if format.startswith("json") else [""]
        separator: list[str] = []
        yield from [["["]] if has_outer_array else []
        for statement in statements:
            for index, batch in enumerate(_run_statement(db, statement, format, escape_formulas)):
                yield batch if index else separator + batch
                separator = next_separator
        yield from [["]"]] if has_outer_array else []


def write_last_result(
    db: Database,
    script: str,
    format: str,
    stages: Sequence[AnyStage],
    path: Path,
    *,
    parameters: Mapping[str, str] | None = None,
    escape_formulas: bool = True,
) -> None:
    """Run `script` as `run_script` does, and leave its last result in the temporary file `path`.

    `format` may also be "parquet". Each result overwrites the previous one, because only running
    a PRAGMA or CALL shows whether it has a result.
    """
    with _parse_script(db, script, stages, parameters) as statements:
        for statement in statements:
            if format != "parquet":
                _write_lines(_run_statement(db, statement, format, escape_formulas), path)
            elif query := _prepare_result_query(db, statement):
                write_parquet(db, query, path)
    if not path.exists():
        raise QueryError("The script has no result to write. End it with a query.")


def lock_settings(db: Database) -> None:
    """Lock every setting of `db` that could make DuckDB write a file."""
    db.connection.execute("set allowed_configs = ?", [db.fetch_value("query/allowed_settings")])
    db.connection.execute("set lock_configuration = true")


def require_read_only(db: Database, statement: Statement) -> None:
    """Raise `WordloreError` if `statement` could write a file, as COPY and ATTACH can."""
    if statement.type not in {StatementType.SELECT, *_NON_SUBQUERY_TYPES, *_SETUP_TYPES}:
        raise QueryError(READ_ONLY_MESSAGE)
    if statement.type == StatementType.EXPLAIN:
        # EXPLAIN ANALYZE executes its inner statement: the longest suffix that parses.
        for byte_offset, _ in duckdb.tokenize(statement.query)[1:]:
            suffix = statement.query.encode()[byte_offset:].decode()
            try:
                (inner_statement,) = db.connection.extract_statements(suffix)
            except duckdb.ParserException:
                continue
            require_read_only(db, inner_statement)
            return


@contextmanager
def _parse_script(
    db: Database, script: str, stages: Sequence[AnyStage], parameters: Mapping[str, str] | None
) -> Iterator[list[Statement]]:
    """Yield the validated statements of `script`, and translate the SQL errors of the block."""
    for name, value in (parameters or {}).items():
        db.connection.execute(f"set variable {quote_identifier(name)} = ?", [value])
    db.use_decoded_relations()
    lock_settings(db)
    try:
        statements = db.connection.extract_statements(script)
        if not statements:
            raise QueryError("The query is empty. `wordlore sql --examples` lists examples.")
        for statement in statements:
            require_read_only(db, statement)
        yield statements
    except duckdb.Error as error:
        if is_write_failure(error) or not is_query_error(error):
            raise
        raise translate_sql_error(db, error, script, stages) from None


def _run_statement(
    db: Database, statement: Statement, format: str, escape_formulas: bool
) -> LineBatches:
    """Run `statement`. If it has a result, yield at least one batch of lines in `format`."""
    if statement.type == StatementType.EXPLAIN and format == "table":
        for _, plan in db.connection.execute(statement.query).fetchall():
            yield escape_control_characters(plan).splitlines()
    elif query := _prepare_result_query(db, statement):
        yield from format_query_result(db, query, format, escape_formulas=escape_formulas)


def _prepare_result_query(db: Database, statement: Statement) -> str | None:
    """Return a query for the result of `statement`. If it has none, run it and return None."""
    if statement.type == StatementType.SELECT:
        return statement.query
    if statement.type not in _NON_SUBQUERY_TYPES:
        db.connection.execute(statement.query)
        return None
    relation = db.connection.sql(statement.query)
    if relation is None or relation.columns == ["Success"]:
        return None
    db.connection.register("wordlore_result", relation)
    return "from wordlore_result"


def _write_lines(batches: LineBatches, path: Path) -> None:
    """Write `batches` to `path` in UTF-8. If there is no batch, leave `path` untouched."""
    if (first_batch := next(batches, None)) is not None:
        with path.open("w", encoding="utf-8", newline="") as file:
            for batch in chain([first_batch], batches):
                file.writelines(f"{line}\n" for line in batch)
