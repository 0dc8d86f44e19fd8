"""Format a query's result as lines of text, one batch of rows at a time, or as Parquet.

DuckDB converts each value to text, which is fast and exact for every type: see
`sql/query/format_rows.sql`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from wordlore.core.formatting import escape_control_characters, measure_column_widths, pad_cells
from wordlore.core.version import __version__
from wordlore.dataset.database import Database, quote_identifier, quote_literal

#: The first batch determines a table's column widths. Later values are never truncated.
_BATCH_SIZE = 2048
_NUMERIC_TYPE_PATTERN = re.compile(r"FLOAT|DOUBLE|DECIMAL\(.*\)|[A-Z]*INT(EGER)?|BIGNUM")
#: A quoted name or enum value (group 1) in a DuckDB type, or a 128-bit integer type outside one.
_QUOTED_OR_HUGEINT_PATTERN = re.compile(r"""("[^"]*"|'[^']*')|\bU?HUGEINT(?=[,)\[]|$)""")
#: A JSON string (group 1), or a non-finite number outside a string.
_STRING_OR_NON_FINITE_PATTERN = re.compile(r'("(?:[^"\\]|\\.)*+")|-?Infinity|NaN')
#: The control characters and line separators that DuckDB's `to_json` does not escape.
_UNESCAPED_CONTROL_PATTERN = re.compile("[\x7f-\x9f\u2028\u2029]")
_MARKDOWN_SYNTAX_PATTERN = re.compile(r"[\\`*<|~&$]|(?<!\w)_|_(?!\w)|^_|_$|\](?=[(\[])")
#: Not every Markdown dialect has a backslash escape for these characters.
_HTML_ENTITIES = {"<": "&lt;", "&": "&amp;", "~": "&#126;", "$": "&#36;"}

LineBatches = Iterator[list[str]]


def format_query_result(
    db: Database, query: str, format: str, *, escape_formulas: bool = True
) -> LineBatches:
    """Return the result of `query` in `format`, as batches of lines.

    Nothing is yielded, not even a header, until the query has produced its first rows.
    `escape_formulas` applies only to CSV.
    """
    if format == "csv":
        return _format_csv(db, query, escape_formulas)
    if format.startswith("json"):
        batches = _fetch_batches(db.run("query/format_rows:json", wordlore_query=query))
        objects = ([_sanitise_json(line) for (line,) in batch] for batch in batches)
        return objects if format == "jsonl" else _format_json_array(objects)
    columns = _describe_columns(db, query)
    alignments = [">" if _NUMERIC_TYPE_PATTERN.fullmatch(type) else "<" for _, type in columns]
    batches = _fetch_batches(db.run("query/format_rows:text", wordlore_query=query))
    return _format_table([name for name, _ in columns], alignments, batches, format == "markdown")


def write_parquet(db: Database, query: str, path: Path) -> None:
    """Stream the result of `query` to the Parquet file `path`.

    Parquet has no 128-bit integer, which `sum` returns. DuckDB would round it to a double, so it is
    cast to an exact decimal.
    """
    source = f"from query({quote_literal(query)})"  # It renames duplicate columns.
    expressions = []
    for name, type in _describe_columns(db, source):
        column = quote_identifier(name)
        new_type = _QUOTED_OR_HUGEINT_PATTERN.sub(lambda match: match[1] or "DECIMAL(38, 0)", type)
        expressions.append(column if new_type == type else f"{column}::{new_type} as {column}")
    variables = {
        "path": quote_literal(path.resolve().as_posix()),
        "version": quote_literal(__version__),
    }
    db.run(
        "query/write_parquet", variables, wordlore_query=f"select {', '.join(expressions)} {source}"
    )


def format_text_table(
    column_names: list[str], rows: list[list[str | None]], *, is_markdown: bool
) -> list[str]:
    """Return the lines of a left-aligned table of `rows`, whose values are already text."""
    return next(_format_table(column_names, ["<"] * len(column_names), [rows], is_markdown))


def escape_markdown(text: str) -> str:
    """Return `text` as one line of Markdown that renders literally."""
    text = escape_control_characters(text.replace("\r\n", "\n"))
    text = _MARKDOWN_SYNTAX_PATTERN.sub(
        lambda match: _HTML_ENTITIES.get(match[0], "\\" + match[0]), text
    )
    return text.replace("\n", "<br>")


def _escape_plain_text(text: str) -> str:
    """Return `text` as one line, with escape sequences for its control characters."""
    return text if text.isprintable() else escape_control_characters(text).replace("\n", "\\n")


def _describe_columns(db: Database, query: str) -> list[tuple[str, str]]:
    """Return the name and type of each column of `query`."""
    rows = db.connection.execute(f"describe {query}").fetchall()
    return [(name, type) for name, type, *_ in rows]


def _fetch_batches(result: DuckDBPyConnection) -> Iterator[list[Any]]:
    """Return the rows of `result` in batches. There is always a first batch, even if empty."""
    return chain([result.fetchmany(_BATCH_SIZE)], iter(lambda: result.fetchmany(_BATCH_SIZE), []))


def _format_csv(db: Database, query: str, escape_formulas: bool) -> LineBatches:
    db.run("query/escape_formula")
    part = "query/format_rows:csv"
    variables = {"escape_macro": "escape_formula" if escape_formulas else ""}
    names = ", ".join(quote_literal(name) for name, _ in _describe_columns(db, query))
    header = [db.fetch_value(part, variables, wordlore_query=f"values ({names})")]
    for batch in _fetch_batches(db.run(part, variables, wordlore_query=query)):
        yield header + [line for (line,) in batch]
        header = []


def _sanitise_json(line: str) -> str:
    """Return `line` with null for NaN and infinity, which JSON lacks, and no control character."""
    if "NaN" in line or "Infinity" in line:
        line = _STRING_OR_NON_FINITE_PATTERN.sub(lambda match: match[1] or "null", line)
    return _UNESCAPED_CONTROL_PATTERN.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def _format_json_array(object_batches: LineBatches) -> LineBatches:
    """Yield the lines of one JSON array that contains the objects in `object_batches`."""
    prefix = ["["]
    pending: list[str] = []  # The latest object, which needs a comma only if another follows.
    for objects in filter(None, object_batches):
        *ready, latest = pending + objects
        yield prefix + [f"  {line}," for line in ready]
        prefix, pending = [], [latest]
    yield [f"  {pending[0]}", "]"] if pending else ["[]"]


def _format_table(
    column_names: list[str], alignments: list[str], batches: Iterable[list[Any]], is_markdown: bool
) -> LineBatches:
    """Yield a header, a separator line and the rows of `batches`. An alignment is "<" or ">"."""
    escape: Callable[[str], str] = escape_markdown if is_markdown else _escape_plain_text
    widths: list[int] = []
    for batch in batches:
        rows = [["NULL" if cell is None else escape(cell) for cell in row] for row in batch]
        if not widths:
            header = [escape(name) for name in column_names]
            widths = measure_column_widths([header, *rows], min_width=3 if is_markdown else 1)
            separator = [
                (":" if is_markdown and alignment == ">" else "").rjust(width, "-")
                for alignment, width in zip(alignments, widths, strict=True)
            ]
            rows = [header, separator, *rows]
        padded_rows = (pad_cells(row, widths, alignments) for row in rows)
        yield [
            f"| {' | '.join(cells)} |" if is_markdown else "  ".join(cells).rstrip(" ")
            for cells in padded_rows
        ]
