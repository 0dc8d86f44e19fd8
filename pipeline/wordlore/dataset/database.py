"""Run the files in `sql/` on a DuckDB connection."""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from wordlore.core import paths
from wordlore.core.alphabet import OUTPUT_ALPHABET, Alphabet
from wordlore.core.cancellation import on_cancel
from wordlore.core.resources import MEGABYTE, ResourceLimits

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, Statement
    from jinja2 import Environment

Variables = Mapping[str, object]

#: If the alphabet is encoded, this schema has the public relations, and `main` has views of them.
ENCODED_SCHEMA = "encoded"

_PART_HEADER = re.compile(r"^-- name: (\w+)$", re.MULTILINE)
#: SQL files write the parameter `$name` in this form, because sqlfluff cannot parse `$name`.
_PARAMETER = re.compile(r"getvariable\('(\w+)'\)")
#: Parsed statements by SQL text. Parsing is a sixth of a small query's time.
_STATEMENT_CACHE: dict[str, list[Statement]] = {}
_DATABASES: WeakSet[Database] = WeakSet()
_DATABASES_LOCK = threading.Lock()


def interrupt_all_queries() -> None:
    """Interrupt the running query of every `Database`. Any thread may call this."""
    with _DATABASES_LOCK:
        databases = list(_DATABASES)
    for database in databases:
        from duckdb import ConnectionException  # Already loaded, since a connection exists.

        with suppress(ConnectionException):  # The connection is closed.
            database.connection.interrupt()


@cache
def _load_parts(file: str) -> dict[str, str]:
    first, *rest = _PART_HEADER.split((paths.SQL / f"{file}.sql").read_text(encoding="utf-8"))
    return {"": first, **dict(zip(rest[::2], rest[1::2], strict=True))}


def _get_source(name: str) -> str:
    file, _, part = name.partition(":")
    return _load_parts(file.removesuffix(".sql"))[part]


@cache
def _get_template_environment() -> Environment:
    import jinja2  # Imported lazily: most commands render no template.

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_get_source),
        undefined=jinja2.StrictUndefined,
        bytecode_cache=jinja2.FileSystemBytecodeCache(),
    )
    environment.globals.update(quote_literal=quote_literal)
    return environment


def quote_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quote_literal(text: object) -> str:
    """Return `text` as a SQL string, for statements such as ATTACH that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def escape_regex(characters: Iterable[str]) -> str:
    """Return `characters` as hexadecimal escapes for DuckDB's regular expressions."""
    return "".join(rf"\x{{{ord(character):x}}}" for character in characters)


def render_standalone_sql(name: str, **values: object) -> str:
    """Return the SQL file `name` with `values` inlined, so that another client can run it."""
    texts = {key: str(v) if isinstance(v, int) else quote_literal(v) for key, v in values.items()}
    return _PARAMETER.sub(lambda match: texts[match[1]], _get_source(name))


class Database:
    """A connection that runs SQL files by name, such as "ghost/ghost_positions".

    A line `-- name: add` starts a part of a file, which is addressed as "ingest/entries:add".
    A file reads the caller's keyword values with `getvariable('name')`. They are bound to its
    statements as parameters, so none outlives the call, and they must match the file's exactly.
    A statement whose text must vary, or that takes no parameters (a view, a macro), is a Jinja
    template, and `variables` fills it.
    """

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.connection = connection
        #: The limits from the last call of `set_resource_limits`.
        self.resources = ResourceLimits()
        self._session_limits: dict[str, int] = {}
        #: The alphabet of each attached dataset, by its database name.
        self.alphabets: dict[str, Alphabet] = {}
        #: Whether unqualified names refer to the decoded relations, as they do for users.
        self.is_decoded = False
        with _DATABASES_LOCK:
            _DATABASES.add(self)

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def open_cursor(self) -> Database:
        """Return another connection to the dataset, with its own temporary tables."""
        cursor = Database(self.connection.cursor())
        on_cancel(cursor.connection.interrupt)
        cursor.resources = self.resources
        cursor.alphabets, cursor.is_decoded = dict(self.alphabets), self.is_decoded
        cursor.connection.execute("set enable_progress_bar = false")
        cursor.use_database("wordlore")
        cursor.set_session_limits(**self._session_limits)
        return cursor

    def reconnect(self, connection: DuckDBPyConnection) -> None:
        self.connection, self._session_limits = connection, {}

    @property
    def alphabet(self) -> Alphabet:
        """The dataset's alphabet. It is empty until the normalise stage has stored one."""
        return self.alphabets.get("wordlore", Alphabet())

    def load_alphabet(self, name: str = "wordlore") -> None:
        """Read the alphabet of the default database, whose name is `name`."""
        from duckdb import CatalogException  # Already loaded, since a connection exists.

        alphabet = Alphabet.parse(self.get_settings("normalise").get("alphabet", ""))
        if alphabet.is_encoded:
            table = f"{quote_identifier(name)}.normalise_work.encoding"
            try:
                rows = self.fetch_rows("normalise/alphabet:read_encoding", table=table)
                alphabet = Alphabet(*map(tuple, rows[0]))
            except CatalogException:  # It is not stored yet, or this is a site's decoded download.
                alphabet = Alphabet()
        self.alphabets[name] = alphabet
        self.use_database(name)

    def use_database(self, name: str) -> None:
        """Make the attached database `name` the default.

        Unless `is_decoded` is set, names such as `words` and `previous.words` then refer to the
        encoded relations of each dataset that has them.
        """
        OUTPUT_ALPHABET.set(self.alphabet)
        encoded_names = [other for other, alphabet in self.alphabets.items() if alphabet.is_encoded]
        if self.is_decoded or not encoded_names:
            self.connection.execute(f"use {quote_identifier(name)}.main")
            return
        search_path = ",".join(
            f"{quote_identifier(database)}.{schema}"
            for database in dict.fromkeys([name, *encoded_names])
            for schema in ([ENCODED_SCHEMA, "main"] if database in encoded_names else ["main"])
        )
        self.connection.execute(f"set search_path = {quote_literal(search_path)}")

    def use_decoded_relations(self) -> None:
        """From now on, see the dataset as its users do: for their SQL, and for exported files."""
        self.is_decoded = True
        if self.alphabets:
            self.use_database("wordlore")

    def detach_database(self, name: str) -> None:
        """Detach the database `name` if it is attached, and make the dataset the default."""
        self.alphabets.pop(name, None)
        self.use_database("wordlore")
        self.connection.execute(f"detach database if exists {quote_identifier(name)}")

    def set_session_limits(self, **limits: int) -> None:
        """Set session-level `limits`, in bytes. New cursors inherit them."""
        self._session_limits |= limits
        for name, size in limits.items():
            self.connection.execute(f"set {name} = '{size}B'")

    def run(
        self, name: str, variables: Variables | None = None, /, **values: object
    ) -> DuckDBPyConnection:
        """Run the SQL file `name`. The returned connection holds the last result."""
        text = (
            _get_source(name)
            if variables is None
            else _get_template_environment().get_template(name).render(variables)
        )
        if mismatched := (set(_PARAMETER.findall(text)) - values.keys()) or (
            values.keys() - set(_PARAMETER.findall(_get_source(name)))
        ):
            raise TypeError(
                f"sql/{name} and its caller disagree on {', '.join(sorted(mismatched))}"
            )
        if text not in _STATEMENT_CACHE:
            _STATEMENT_CACHE[text] = self.connection.extract_statements(
                _PARAMETER.sub(r"$\1", text)
            )
        for statement in _STATEMENT_CACHE[text]:
            self.connection.execute(statement, {k: values[k] for k in statement.named_parameters})
        return self.connection

    def fetch_rows(
        self, name: str, variables: Variables | None = None, /, **values: object
    ) -> list[Any]:
        return self.run(name, variables, **values).fetchall()

    def fetch_dicts(
        self, name: str, variables: Variables | None = None, /, **values: object
    ) -> list[dict[str, Any]]:
        """Run the SQL file `name` and return its rows as dictionaries."""
        result = self.run(name, variables, **values)
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]

    def fetch_value(
        self, name: str, variables: Variables | None = None, /, **values: object
    ) -> Any:
        """Run the SQL file `name` and return the first column of the first row, or None."""
        rows = self.fetch_rows(name, variables, **values)
        return rows[0][0] if rows else None

    def get_settings(self, stage: str) -> dict[str, str]:
        """Return the non-null options and metadata that `settings` stores for `stage`."""
        rows = self.fetch_rows("dataset/settings:read")
        return dict(
            sorted((name, v) for owner, name, v in rows if owner == stage and v is not None)
        )

    def write_settings(self, settings: Mapping[str, Mapping[str, str | None]]) -> None:
        """Replace the rows of the table `settings` for each stage name in `settings`."""
        rows = [(stage, *item) for stage, items in settings.items() for item in items.items()]
        self.run("dataset/settings:replace", stages=list(settings), entries=json.dumps(rows))

    def is_stage_built(self, stage: str) -> bool:
        """Return whether the dataset holds the results of `stage`: its final task has a record."""
        from duckdb import CatalogException  # Already loaded, since a connection exists.

        try:
            return bool(self.fetch_value("dataset/tasks:exists", task=stage))
        except CatalogException:  # A site's download has no task state, and every stage's tables.
            return bool(self.get_settings(stage))

    @contextmanager
    def use_single_thread(self) -> Iterator[None]:
        ((thread_count,),) = self.connection.execute("select current_setting('threads')").fetchall()
        if thread_count > 1:
            self.connection.execute("set threads = 1")
        yield
        if thread_count > 1:
            self.connection.execute(f"set threads = {thread_count}")

    def set_resource_limits(self, resources: ResourceLimits, spill_directory: Path) -> None:
        """Apply `resources`. DuckDB cannot change `spill_directory` once it has been used.

        DuckDB's settings are instance-wide, so they stay as they are if other tasks may be running.
        """
        self.resources = resources
        if resources.concurrent_tasks > 1:
            return
        self.connection.execute(
            f"set threads = {resources.threads}; set memory_limit = '{resources.memory}B'"
        )
        if resources.is_low_memory:
            self.run("dataset/low_memory", {"bytes": resources.reusable})
            # The streaming buffer holds unfetched rows, and `memory_limit` does not count it.
            self.set_session_limits(max_streaming_buffer_size=MEGABYTE)
            self.set_session_limits(operator_memory_limit=resources.sort_memory)
        directory = spill_directory.as_posix()
        current = self.connection.execute("select current_setting('temp_directory')").fetchall()
        if current != [(directory,)]:
            self.connection.execute(f"set temp_directory = {quote_literal(directory)}")
