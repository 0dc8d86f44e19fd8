"""Run a function in a subprocess, to use another core or to release its memory on exit.

`multiprocessing` is avoided: it re-imports the caller's script and starts a resource tracker.
"""

import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Generic, TypeVar, cast

from wordlore.core.cancellation import on_cancel
from wordlore.core.errors import WordloreError
from wordlore.core.reporting import Advance, Reporter

Result = TypeVar("Result")


class WorkerProcess(Generic[Result]):
    """A subprocess that calls `function(reporter)`. The function and its outcome are pickled."""

    def __init__(self, function: Callable[[Reporter], Result]) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        with suppress(BrokenPipeError), self._process.stdin as request:
            pickle.dump(function, request)

    def __enter__(self) -> "WorkerProcess[Result]":
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            self._process.kill()

    def result(self, reporter: Reporter) -> Result:
        """Wait for the function's result, forwarding its messages to `reporter`."""
        assert self._process.stdout
        on_cancel(self._process.kill)
        try:
            return cast(
                Result, _forward_messages(self._process.stdout, reporter, lambda amount: None)
            )
        except (EOFError, pickle.UnpicklingError):
            self._process.kill()  # No effect if it has already exited.
            raise WordloreError(
                f"Worker process {self._process.pid} exited with code {self._process.wait()} "
                "before returning a result. It may have run out of memory."
            ) from None


def run_in_subprocess(function: Callable[[Reporter], Result], reporter: Reporter) -> Result:
    with WorkerProcess(function) as child:
        return child.result(reporter)


def _forward_messages(messages: IO[bytes], reporter: Reporter, advance: Advance) -> Any:
    """Forward `messages` to `reporter` until the current progress step or the function ends."""
    while True:
        match pickle.load(messages):
            case "note", message:
                reporter.note(message)
            case "warn", message:
                reporter.warn(message)
            case "task", description, total:
                with reporter.track_progress(description, total) as advance_step:
                    _forward_messages(messages, reporter, advance_step)
            case "advance", amount:
                advance(amount)
            case "failed", error:
                raise error
            case "done", result:
                return result


class _PipeReporter(Reporter):
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def send(self, *message: object) -> None:
        with self._lock:
            self._pipe.write(pickle.dumps(message))
            self._pipe.flush()

    def note(self, message: str) -> None:
        self.send("note", message)

    def warn(self, message: str) -> None:
        self.send("warn", message)

    @contextmanager
    def track_progress(self, description: str, total: float | None = None) -> Iterator[Advance]:
        self.send("task", description, total)
        yield lambda amount: self.send("advance", amount)
        self.send("done", None)


def _run_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C and kills this.
    parent = _PipeReporter(sys.stdout.buffer)
    sys.stdout = sys.stderr
    with suppress(BrokenPipeError):
        try:
            parent.send("done", pickle.load(sys.stdin.buffer)(parent))
        except Exception as error:
            error.add_note(traceback.format_exc())
            parent.send("failed", error)


if __name__ == "__main__":
    _run_worker()
