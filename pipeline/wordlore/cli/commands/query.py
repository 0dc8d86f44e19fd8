"""`wordlore sql`, `export` and `diff`."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from wordlore.builder.stages import STAGES
from wordlore.cli.exit_codes import exit_after_printing
from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag
from wordlore.cli.terminal import TerminalReporter, format_columns, print_lines, use_utf8_for_pipes
from wordlore.core.encoding import decode_text
from wordlore.core.errors import FileAccessError, QueryError, UsageError
from wordlore.core.formatting import escape_control_characters
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.query.examples import find_example, list_examples
from wordlore.tasks.stage import RunSettings

app = typer.Typer()

RowFormat = Literal["table", "csv", "json", "jsonl", "markdown"]

_MAX_QUERY_BYTES = 16 * 2**20
_JSON_BUFFER_CHARACTERS = 16 * 2**20


@app.command(
    epilog=format_examples(
        "sql \"from ghost where prefix = 'gho'\"",
        "sql --example longest_isograms",
        "sql --file puzzle.sql --output result.csv",
        "sql 'from words where word = $w' --param w=ghost",
        "sql 'show tables'",
    ),
    context_settings={"ignore_unknown_options": True},  # A query may begin with a -- comment.
)
def sql(
    query: Annotated[
        str | None,
        typer.Argument(
            metavar="QUERY", help="DuckDB SQL. If omitted or -, read from standard input."
        ),
    ] = None,
    file: Annotated[
        str | None, typer.Option("--file", metavar="FILE", help="Read the query from a file.")
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Run one of the example queries.")
    ] = None,
    show_examples: Annotated[
        bool, typer.Option("--examples", help="List the examples; with --example, show its SQL.")
    ] = False,
    format: Annotated[
        Literal["table", "csv", "json", "jsonl", "markdown", "parquet"] | None,
        typer.Option(
            case_sensitive=False,
            help="Output format of the rows.",
            show_default="by the extension of --output, or table",
        ),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write the last result to this file, atomically."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Bind VALUE to the parameter $NAME. Repeatable."),
    ] = None,
    attach: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=DATASET", help="Attach another dataset, as in NAME.words."),
    ] = None,
    defuse: Annotated[
        bool, typer.Option(help="In CSV, escape text that a spreadsheet would run as a formula.")
    ] = True,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Query the dataset, read-only."""
    if show_examples:
        _print_examples(example)
        return
    script = _load_script(query, file, example)
    values = dict(map(_parse_parameter, param or ()))

    from wordlore.dataset.connect import attach_others
    from wordlore.query.output_file import infer_format, stage_output, validate_output_path
    from wordlore.query.script import run_script, write_last_result
    from wordlore.query.session import open_session

    attachments = [_parse_attachment(text) for text in attach or ()]
    output_path = None if output in (None, "-", "/dev/stdout") else Path(output).expanduser()
    output_format = format or (infer_format(output_path) if output_path else "table")
    if output_path:
        datasets = [dataset, *(path for _, path in attachments)]
        validate_output_path(output_path, datasets, Path(file) if file else None)
    elif output_format == "parquet" and sys.stdout.isatty():
        raise UsageError("--format parquet is binary. Pass --output FILE, or redirect the output.")

    with open_session(RunSettings(dataset, TerminalReporter()), "finish the query") as db:
        attach_others(db, attachments)
        if output is None and output_format != "parquet":
            batches = run_script(
                db, script, output_format, STAGES, parameters=values, escape_formulas=defuse
            )
            _print_batches(batches, output_format)
        else:
            with stage_output(output_path) as path:
                write_last_result(
                    db,
                    script,
                    output_format,
                    STAGES,
                    path,
                    parameters=values,
                    escape_formulas=defuse,
                )


def _parse_parameter(text: str) -> tuple[str, str]:
    """Return the name and value of the --param argument `text`."""
    match = re.fullmatch(r"\$?([^\W\d]\w*)=([^\0\ud800-\udfff]*)", text)
    if not match:
        raise UsageError(f"--param takes NAME=VALUE, as in --param word=ghost, not {text!r}.")
    return match[1], match[2]


def _parse_attachment(text: str) -> tuple[str, Path]:
    """Return the name and directory of the --attach argument `text`."""
    name, _, directory = text.partition("=")
    if not directory:
        raise UsageError(
            f"--attach takes NAME=DATASET, as in --attach old=last-year, not {text!r}."
        )
    return name, Path(directory).expanduser()


def _print_examples(name: str | None) -> None:
    """Print the SQL of the example `name` or, if `name` is None, every example's title."""
    if name is None:
        print_lines(format_columns([(item.name, f"{item.title}.") for item in list_examples()]))
    else:
        example = find_example(name)
        print_lines([f"-- {example.title}.", example.sql])


def _load_script(query: str | None, file: str | None, example: str | None) -> str:
    """Return the SQL from whichever of the arguments is set, or else from standard input."""
    if sum(source is not None for source in (query, file, example)) > 1:
        raise UsageError("Pass only one of QUERY, --file and --example. Put a query in quotes.")
    if example is not None:
        return find_example(example).sql
    if query is not None and query != "-":
        if query.startswith("-") and "\n" not in query:
            raise UsageError(f"No such option: {query}. See `wordlore sql --help`.")
        if re.search("[\ud800-\udfff]", query):
            raise UsageError("QUERY is not valid in the terminal's encoding. Use --file.")
        if query.endswith(".sql") and len(query.split()) == 1:
            raise UsageError(f"{query} looks like a file. Use `wordlore sql --file {query}`.")
        return query
    if file is None and query is None and (not sys.stdin or sys.stdin.isatty()):
        raise UsageError(
            "Missing QUERY, as in: wordlore sql 'from words limit 5'. "
            "`wordlore sql --examples` lists examples."
        )
    return _read_script(None if file in (None, "-") else Path(file))


def _read_script(path: Path | None) -> str:
    """Return the text of `path`, or of standard input if it is None."""
    name = path or "standard input"
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            data = stream.read(_MAX_QUERY_BYTES + 1)
    except OSError as error:
        raise FileAccessError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    if len(data) > _MAX_QUERY_BYTES:
        raise QueryError(f"The query in {name} is over 16 MB. Check that it is the right file.")
    try:
        return decode_text(data)
    except UnicodeError:
        raise QueryError(f"The query in {name} is not text. Save it as UTF-8.") from None


def _buffer_start(batches: Iterable[list[str]]) -> Iterator[list[str]]:
    """Yield `batches`, but only once they end or exceed `_JSON_BUFFER_CHARACTERS`.

    If the query fails before that, the error is the only JSON document on standard output.
    """
    iterator, buffer, size = iter(batches), [], 0
    for batch in iterator:
        buffer += batch
        if (size := size + sum(map(len, batch))) > _JSON_BUFFER_CHARACTERS:
            break
    yield buffer
    yield from iterator


def _print_batches(batches: Iterable[list[str]], format: str) -> None:
    """Print the lines in `batches` verbatim, but escape control characters in CSV on a terminal."""
    is_terminal = sys.stdout.isatty()
    if format != "table":
        use_utf8_for_pipes()
    if format == "json":
        batches = _buffer_start(batches)
    for batch in batches:
        if batch:
            text = "\n".join(batch)
            print(
                escape_control_characters(text) if is_terminal and format == "csv" else text,
                flush=True,
            )


@app.command(
    epilog=format_examples(
        "export tables", "export tables --format csv --table words --table rejects"
    )
)
def export(
    output_directory: Annotated[Path, typer.Argument(metavar="DIR", help="Output directory.")],
    format: Annotated[
        Literal["parquet", "csv"], typer.Option(case_sensitive=False, help="File format.")
    ] = "parquet",
    table: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Export only this table. Repeatable.")
    ] = None,
    defuse: Annotated[
        bool, typer.Option(help="In CSV files, escape text that a spreadsheet would run.")
    ] = True,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Write the public tables as Parquet or CSV files."""
    from wordlore.query.export import export_tables

    settings = RunSettings(dataset, TerminalReporter())
    paths = export_tables(
        settings, STAGES, output_directory, format, table or (), escape_formulas=defuse
    )
    print_lines(map(str, paths))


@app.command(
    epilog=format_examples("diff", "diff old --dataset new --limit 50", "diff old --format csv")
)
def diff(
    other: Annotated[
        Path | None,
        typer.Argument(
            metavar="OTHER",
            help="Directory of the earlier dataset.",
            show_default="the build before the last change of results",
        ),
    ] = None,
    limit: Annotated[
        int, typer.Option(min=0, max=10**9, metavar="N", help="Maximum items listed per change.")
    ] = 10,
    format: Annotated[
        RowFormat | None,
        typer.Option(case_sensitive=False, help="Print every change as a row, not a summary."),
    ] = None,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if they differ.")
    ] = False,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Show what changed from an earlier build, or another dataset, to this one."""
    from wordlore.query.diff.comparison import open_comparison

    with open_comparison(RunSettings(dataset, TerminalReporter()), other) as comparison:
        result = comparison.create_diff(0 if format else limit)
        with exit_after_printing(is_negative=exit_code and result.is_different):
            if format:
                _print_batches(comparison.format_rows(format), format)
            else:
                print_lines(
                    [f"From {comparison.old_dataset} to {dataset}:", *result.format_summary()]
                )
