"""Replace each `sql run` fenced block in a user's page with the table that its query returns."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import duckdb

from wordlore.core.errors import WordloreError
from wordlore.core.options import Files, InputFile
from wordlore.dataset.database import Database
from wordlore.dataset.duckdb_errors import is_query_error
from wordlore.games.registry import TABLE_STAGES
from wordlore.query.checks import is_query
from wordlore.query.errors import find_error_line, translate_sql_error
from wordlore.query.timeout import enforce_timeout
from wordlore.site.downloads.summary import DatabaseDownload
from wordlore.site.extras import list_custom_pages
from wordlore.site.language import Language
from wordlore.site.pages.queries import format_sql_command
from wordlore.site.pages.templating import create_environment
from wordlore.site.redaction import open_redacted_connection

MAX_DISPLAYED_ROWS = 200
#: Column names and rows.
QueryResult = tuple[list[str], list[Any]]
#: Matches every fenced block, so that a `sql run` example nested in another block is skipped.
_FENCED_BLOCK_PATTERN = re.compile(
    r"^(?P<indent>[ \t]*)(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*)\n"
    r"(?P<sql>.*?)^[ \t]*(?P=fence)[ \t\r]*$",
    re.MULTILINE | re.DOTALL,
)


def run_sql_blocks(db: Database, extras: Files) -> dict[str, list[QueryResult]]:
    """Run the blocks of each page in `extras`, and return their results by page name."""
    page_names = set(list_custom_pages(extras))
    return {
        page.name: [
            _run_query(db, block["sql"], page.name, block.string.count("\n", 0, block.start("sql")))
            for block in filter(_is_sql_block, _FENCED_BLOCK_PATTERN.finditer(_decode_page(page)))
        ]
        for page in extras
        if page.name in page_names
    }


def render_sql_blocks(
    extras: Files,
    results_by_page: Mapping[str, list[QueryResult]],
    language: Language,
    downloads: DatabaseDownload | None,
) -> Files:
    """Return `extras` with each block replaced by an HTML table from `results_by_page`."""
    template = create_environment(language).get_template("sql_block.jinja")

    def render_block(page_name: str, results: Iterator[QueryResult], block: re.Match[str]) -> str:
        if not _is_sql_block(block):
            return block[0]
        columns, rows = next(results)
        html = template.render(
            root="../" * _get_url_depth(page_name),
            downloads=downloads,
            format_sql_command=format_sql_command,
            sql=textwrap.dedent(block["sql"]).strip(),
            columns=columns,
            rows=rows[:MAX_DISPLAYED_ROWS],
            is_truncated=len(rows) > MAX_DISPLAYED_ROWS,
        )
        return textwrap.indent(f"\n{html}", block["indent"])

    def render_page(page: InputFile) -> InputFile:
        replace_block = partial(render_block, page.name, iter(results_by_page[page.name]))
        text = _FENCED_BLOCK_PATTERN.sub(replace_block, _decode_page(page))
        return replace(page, data=text.encode("utf-8", "surrogateescape"))

    return tuple(render_page(file) if file.name in results_by_page else file for file in extras)


def _decode_page(page: InputFile) -> str:
    return page.data.decode("utf-8-sig", "surrogateescape")  # MkDocs reports invalid bytes.


def _is_sql_block(block: re.Match[str]) -> bool:
    return block["info"].lower().split() == ["sql", "run"]


def _get_url_depth(page_name: str) -> int:
    """Return the number of path segments in the URL of `page_name`: club.md is at club/, so 1."""
    return page_name.count("/") + (page_name.rpartition("/")[2] not in ("index.md", "README.md"))


def _run_query(db: Database, sql: str, page_name: str, fence_line: int) -> QueryResult:
    """Return the result of `sql`, with one row more than is displayed, to detect truncation.

    An error names `page_name` and the line in it; the block opens on `fence_line`.
    """
    with open_redacted_connection(db) as cursor:
        cursor.use_decoded_relations()
        try:
            statements = cursor.connection.extract_statements(sql)
            if len(statements) != 1 or not is_query(statements[0]):
                raise WordloreError("A `sql run` block must be one query, and is read-only.")
            cursor.connection.execute("begin transaction read only")
            with enforce_timeout(cursor):
                # Errors from the relational API have no line number; those from EXPLAIN do.
                cursor.connection.execute(f"explain {sql}")
                relation = cursor.connection.sql(sql).limit(MAX_DISPLAYED_ROWS + 1)
                expressions = (
                    _get_display_expression(position, str(column_type))
                    for position, column_type in enumerate(relation.types, 1)
                )
                return relation.columns, relation.project(", ".join(expressions)).fetchall()
        except duckdb.Error as error:
            if not is_query_error(error):
                raise
            query_line = find_error_line(sql, 0, error)
            cause = translate_sql_error(cursor, error, "", TABLE_STAGES)
        except WordloreError as error:
            query_line, cause = find_error_line(sql, 0, error), error
    raise WordloreError(f"{page_name}, line {fence_line + query_line}: {cause}")


def _get_display_expression(position: int, column_type: str) -> str:
    """Return SQL that selects column `position` for display.

    Text, numbers and lists of them are formatted in Python, like the site's other tables. DuckDB
    casts every other `column_type` to text.
    """
    is_native = re.fullmatch(r"(VARCHAR|DOUBLE|FLOAT|\w*INT\w*)(\[\])*", column_type)
    cast = "" if is_native and "INTERVAL" not in column_type else "::varchar"
    return f"#{position}{cast}"
