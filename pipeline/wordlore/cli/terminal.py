"""Results go to standard output; notes, warnings and progress go to standard error."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

from wordlore.cli import signals
from wordlore.cli.progress_log import ProgressLog
from wordlore.core.alphabet import decode_output
from wordlore.core.formatting import escape_control_characters
from wordlore.core.reporting import Advance, Reporter

if TYPE_CHECKING:
    from rich.progress import Progress


def use_utf8_for_pipes() -> None:
    """Encode standard output as UTF-8 if it is a file or a pipe, whatever the code page."""
    if not sys.stdout.isatty() and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def print_lines(lines: str | Iterable[str]) -> None:
    """Print `lines` to standard output, with control characters escaped."""
    for line in [lines] if isinstance(lines, str) else lines:
        print(escape_control_characters(decode_output(line)), flush=True)


def print_json(document: object, *, indent: int | None = 2) -> None:
    """Print `document` as JSON. Dataclasses become objects."""
    use_utf8_for_pipes()
    document = decode_output(document)
    print(json.dumps(document, ensure_ascii=False, indent=indent, default=asdict), flush=True)


def format_columns(
    rows: Sequence[Sequence[object]], alignments: str = "", indent: str = ""
) -> list[str]:
    """Return `rows` as lines, aligned by display width (for wide and combining characters).

    `alignments` has a < or a > for each column. The default is left alignment.
    """
    from wordlore.core.formatting import measure_column_widths, pad_cells

    cells = [[decode_output(str(cell)) for cell in row] for row in rows]
    widths = measure_column_widths(cells)
    alignments = alignments or "<" * len(widths)
    return [indent + "  ".join(pad_cells(row, widths, alignments)).rstrip() for row in cells]


def read_input_line(prompt: str) -> str:
    """Return a line of input, or raise EOFError. Piped input is echoed, for a full transcript."""
    while sys.stdin:
        try:
            line = input(escape_control_characters(decode_output(prompt))).strip()
        except UnicodeDecodeError:
            print_lines("The input is not valid in the terminal's encoding.")
            continue
        if not sys.stdin.isatty():
            print_lines(line)
        return line
    raise EOFError


class TerminalReporter(Reporter):
    """Prints to standard error. Only a terminal gets progress bars, as rich is slow to import."""

    def __init__(
        self, *, is_quiet: bool = False, format_message: Callable[[str], str] = str
    ) -> None:
        """`is_quiet` suppresses all but warnings. `format_message` is applied to each message."""
        self._is_quiet, self._format_message = is_quiet, format_message
        self._progress: Progress | None = None
        self._log = ProgressLog(self.note)
        self.lines_printed = 0

    def note(self, message: str) -> None:
        if not self._is_quiet:
            self._print(self._format_message(message))

    def warn(self, message: str) -> None:
        self._print(f"Warning: {self._format_message(message)}")

    def _print(self, text: str) -> None:
        self.lines_printed += 1 + text.count("\n")
        with suppress(BrokenPipeError):  # A closed log must not abort the build.
            print(escape_control_characters(decode_output(text)), file=sys.stderr, flush=True)

    def begin_commit(self) -> None:
        signals.defer_signals()

    def track_progress(
        self, description: str, total: float | None = None
    ) -> AbstractContextManager[Advance]:
        if sys.stderr.isatty() and not self._is_quiet:
            return self._show_progress_bar(description, total)
        return self._log.track_progress(description, total)

    @contextmanager
    def _show_progress_bar(self, description: str, total: float | None) -> Iterator[Advance]:
        progress = self._progress = self._progress or _create_progress_display()
        task = progress.add_task(description, total=total)
        progress.start()
        try:
            yield lambda amount: progress.advance(task, amount)
        finally:
            progress.remove_task(task)
            if not progress.tasks:
                progress.stop()
                self._progress = None


def _create_progress_display() -> Progress:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
