"""The process entry point: set up signals and streams, run one command, and exit."""

import gc
import io
import os
import sys
from contextlib import suppress

from wordlore.cli import signals
from wordlore.cli.exit_codes import report_failure


def main() -> None:
    signals.install_handlers()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Imports create many long-lived objects, which the cycle collector would scan repeatedly.
    gc.set_threshold(100_000)
    # Idle OpenBLAS threads would busy-wait on the cores that the searches need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from wordlore.cli.app import run_command_line  # Here, to handle Ctrl-C during the import.

        exit_code = run_command_line(sys.argv[1:])
        if sys.stdout and not exit_code:
            sys.stdout.flush()  # Buffered output can fail as late as this.
    except BaseException as error:
        exit_code = report_failure(error, sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # A stream may be closed, full or missing.
            stream.flush()
    os._exit(exit_code)  # All files are closed, and interpreter shutdown is slow.
