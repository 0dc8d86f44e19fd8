"""Exit codes, and how a failure is reported: as text on stderr and, on request, JSON on stdout."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum

from wordlore.cli import signals
from wordlore.cli.terminal import print_json
from wordlore.core.errors import FileAccessError, OutOfMemoryError, UsageError, WordloreError
from wordlore.core.formatting import escape_control_characters


class ExitCode(IntEnum):
    SUCCESS = 0
    #: The command ran, and its result is negative: a failed check, a difference, a stale stage.
    NEGATIVE = 1
    #: The command could not run.
    ERROR = 2
    INTERRUPTED = 130


@contextmanager
def exit_after_printing(*, is_negative: bool) -> Iterator[None]:
    """Exit with `NEGATIVE` after the block if `is_negative`, even if it meets a closed pipe."""
    import typer  # Not at the top: `main` imports this module before it handles signals.

    with suppress(BrokenPipeError):
        yield
    if is_negative:
        raise typer.Exit(ExitCode.NEGATIVE)


def print_error(message: str) -> None:
    with suppress(OSError):
        print(escape_control_characters(message), file=sys.stderr, flush=True)


def report_failure(error: BaseException, arguments: Sequence[str]) -> ExitCode:
    """Report `error`, which ended the command line `arguments`, and return the exit code."""
    # DuckDB and Numba each wrap KeyboardInterrupt in their own exception.
    if signals.was_stopped or isinstance(error, KeyboardInterrupt):
        print_error("Stopped.")
        _print_error_document("interrupted", "The command was interrupted.", arguments)
        return ExitCode.INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return ExitCode.SUCCESS
    code, message = _classify_error(error)
    print_error(f"Error: {message}")
    _print_error_document(code, message, arguments)
    return ExitCode.ERROR


def report_usage_error(message: str, arguments: Sequence[str]) -> ExitCode:
    """Complete the report of a usage error, whose `message` Typer has printed to stderr."""
    _print_error_document(UsageError.code, message, arguments)
    return ExitCode.ERROR


def _classify_error(error: BaseException) -> tuple[str, str]:
    """Return the error code and the message for `error`. Print the traceback of a bug."""
    match error:
        case WordloreError():
            return error.code, str(error)
        case OSError():
            filename = f" ({error.filename})" if error.filename else ""
            cause = f"{error.strerror or error}{filename}"
            return FileAccessError.code, f"I/O operation failed: {cause}."
        case MemoryError():
            return OutOfMemoryError.code, "Out of memory. Try a lower --memory-limit."
    print_error("".join(traceback.format_exception(error)).rstrip())
    return "internal", f"Internal error: {error!r}"


def _print_error_document(code: str, message: str, arguments: Sequence[str]) -> None:
    if _is_json_requested(arguments):
        with suppress(OSError):
            print_json({"is_ok": False, "error": {"code": code, "message": message}})


def _is_json_requested(arguments: Sequence[str]) -> bool:
    """Return whether the output format is JSON. This must work if `arguments` do not parse."""
    output_format = _find_option_value(arguments, "--format")
    if output_format is None and "build" in arguments[:1]:
        from wordlore.project.config import find_config

        with suppress(WordloreError):
            config = find_config(_find_option_value(arguments, "--config"))
            output_format = config.values.get("format") if config else None
    return str(output_format).lower() == "json"


def _find_option_value(arguments: Sequence[str], flag: str) -> str | None:
    """Return the value of the last `flag VALUE` or `flag=VALUE` before any `--`."""
    value, previous_argument = None, ""
    for argument in arguments:
        if argument == "--":
            break
        if previous_argument == flag:
            value = argument
        elif argument.startswith(f"{flag}="):
            value = argument.partition("=")[2]
        previous_argument = argument
    return value
