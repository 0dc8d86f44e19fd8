"""`wordlore serve --watch`: rebuild in this process whenever an input file is saved."""

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from wordlore.builder.build import build
from wordlore.builder.command import Command
from wordlore.builder.report import Report
from wordlore.builder.status import get_status
from wordlore.cli import signals
from wordlore.cli.building import format_report_lines
from wordlore.cli.exit_codes import print_error
from wordlore.cli.terminal import TerminalReporter, print_lines
from wordlore.core.errors import DatasetLockedError, WordloreError
from wordlore.core.formatting import escape_control_characters
from wordlore.core.reporting import Reporter
from wordlore.project.config import find_config
from wordlore.project.watcher import snapshot_inputs, wait_for_change
from wordlore.site.live_preview import LiveServer
from wordlore.site.stage import DOWNLOADS
from wordlore.tasks.task import Task

_LOCK_RETRY_SECONDS = 0.25
_SHUTDOWN_POLL_SECONDS = 0.05


def serve_and_watch(dataset: Path, config_path: Path | None, port: int, host: str) -> None:
    """Serve the site until Ctrl-C, and rebuild it on each change. Downloads are built on demand."""
    session = _WatchSession(dataset, config_path, port, host)
    take_snapshot = partial(snapshot_inputs, dataset, config_path)
    with session.server as server:
        threading.Thread(
            target=server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True
        ).start()
        with _suppress_interrupt():
            snapshot = take_snapshot()
            session.build_if_stale()
            _preload_modules()
            print_lines(f"The site is at {server.url}, and reloads on edits (Ctrl-C stops it).")
            while not signals.was_stopped:
                snapshot = wait_for_change(snapshot, take_snapshot)
                session.rebuild()
        server.shutdown()
    with session.build_lock:
        if session.lacks_downloads:
            print_lines("The site's downloads are not built. Run `wordlore build` to publish it.")


def _preload_modules() -> None:
    """Import the slowest modules that a rebuild needs, before the user is waiting for one."""
    import mkdocs.commands.build  # noqa: F401

    import wordlore.builder.review
    import wordlore.games.ghost.solver.tasks
    import wordlore.lexicon.normalise.bans
    import wordlore.site.pages.build  # noqa: F401


@contextmanager
def _suppress_interrupt() -> Iterator[None]:
    """Suppress KeyboardInterrupt, and the errors in which DuckDB and Numba wrap it."""
    try:
        yield
    except BaseException:
        if not signals.was_stopped:
            raise


class _WatchSession:
    """A live-reloading server, and the builds that keep its site current."""

    def __init__(self, dataset: Path, config_path: Path | None, port: int, host: str) -> None:
        self._dataset, self._config_path = dataset, config_path
        self.server = LiveServer(dataset / "site", port, host, self._build_downloads)
        #: A request for a download starts a build too, on one of the server's threads.
        self.build_lock = threading.Lock()
        self.lacks_downloads = False

    def build_if_stale(self) -> None:
        """Run the first build. A current site is served as it is, so it keeps its downloads."""
        with suppress(WordloreError):
            if get_status(self._create_command(), Reporter()).is_current:
                self._reload_browsers()
        if not self.server.version:
            self.rebuild()

    def rebuild(self) -> None:
        with self.build_lock:
            if lines := self._run_build(skipped_tasks=DOWNLOADS):
                self._reload_browsers()
                print_lines(lines)

    def _reload_browsers(self) -> None:
        self.server.load_base_path(self._dataset)
        self.server.trigger_reload()

    def _build_downloads(self) -> None:
        with self.build_lock, _suppress_interrupt():
            if self.lacks_downloads:
                self._run_build(skipped_tasks=())

    def _run_build(self, skipped_tasks: Collection[Task]) -> list[str]:
        """Return the report's lines. On failure, print the error and return none."""
        reporter = TerminalReporter()
        try:
            command, report = self._build_when_unlocked(reporter, skipped_tasks)
            site = self._dataset / "site"
            has_database = (site / "downloads/wordlore.duckdb").exists()
            self.lacks_downloads = (site / "sql").exists() and not has_database
        except WordloreError as error:
            signals.raise_if_stopped()
            self.server.error = escape_control_characters(f"Error: {error}")
            print_error(f"Error: {error}")
            return []
        finally:
            signals.resume_signals()
        lines = format_report_lines(report, command, reporter, has_site=False)
        return lines or ["The site is built."]

    def _build_when_unlocked(
        self, reporter: Reporter, skipped_tasks: Collection[Task]
    ) -> tuple[Command, Report]:
        """Build, retrying for as long as another process holds the dataset lock."""
        is_first_attempt = True
        while True:
            signals.raise_if_stopped()
            command = self._create_command()
            with suppress(DatasetLockedError):
                return command, build(command, reporter, is_brief=True, skipped_tasks=skipped_tasks)
            if is_first_attempt:
                reporter.note(f"Waiting for another build in {self._dataset} to finish.")
            is_first_attempt = False
            time.sleep(_LOCK_RETRY_SECONDS)

    def _create_command(self) -> Command:
        """Return a full build. The project file is reread, because it may have been edited."""
        flags = {"site": True, "force": False, "dry_run": False}
        return Command.parse_build(self._dataset, flags, find_config(self._config_path))
