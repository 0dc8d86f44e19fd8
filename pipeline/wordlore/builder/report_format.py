"""Format a `Report` as text for a terminal, or as Markdown for a CI job summary."""

import shlex
from collections.abc import Iterator, Sequence

from wordlore.builder.check_files import get_short_name
from wordlore.builder.executor import TaskResult
from wordlore.builder.report import Report
from wordlore.core.formatting import format_count
from wordlore.games.puzzles.changes import REPORTED_DAYS, format_changed_puzzles
from wordlore.query.check_result import CheckResult
from wordlore.tasks.stage import AnyStage

#: The change summary is never truncated to fewer lines than this.
_MIN_SUMMARY_LINES = 5
_MAX_SLOWEST_TASKS = 5


def format_changes(report: Report, max_lines: int | None = None) -> list[str]:
    """Return the change summary under its heading, truncated to `max_lines`.

    The calendar's lines come last, and are never truncated.
    """
    calendar_lines = [f"  {line}" for line in _format_calendar_changes(report)]
    if not (report.news or calendar_lines):
        return ["No result has changed since the last build."] if report.changes else []
    lines = ["Since the last build:", *(f"  {line}" for line in report.news)]
    if max_lines is not None:
        max_lines = max(max_lines - len(calendar_lines), _MIN_SUMMARY_LINES)
    if max_lines is not None and len(lines) > max_lines:
        omitted = format_count(len(lines) - max_lines + 1, "more line")
        lines[max_lines - 1 :] = [f"  ({omitted}; `wordlore diff` lists every change.)"]
    return lines + calendar_lines


def _format_calendar_changes(report: Report) -> list[str]:
    """Return the changed dates near today or, if nothing else changed, a count of the others."""
    if report.changed_puzzle_count and not (report.changed_puzzles or report.news):
        count = format_count(report.changed_puzzle_count, "puzzle")
        return [f"Calendar: {count} changed, none within {REPORTED_DAYS} days of today."]
    return list(format_changed_puzzles(report.changed_puzzles))


def format_cache_use(
    stage: AnyStage, results: Sequence[TaskResult], *, is_verbose: bool
) -> Iterator[str]:
    """Yield how much of `stage` was cached and, if `is_verbose`, the cached tasks' notes."""
    # A task with no tables or files only computes a hash for early cutoff.
    producers = [result for result in results if result.record.relations or result.record.files]
    cached_count = sum(result.is_cached for result in producers)
    if cached_count == len(producers):
        yield f"{stage.name}: skipped, as nothing has changed (--force runs it)."
    elif cached_count and is_verbose:
        yield f"{stage.name}: {cached_count} of {len(producers)} tasks were cached."
    if is_verbose:
        yield from (note for result in results if result.is_cached for note in result.record.notes)


def format_slowest_tasks(report: Report) -> list[str]:
    """Return a table of the slowest tasks that ran, or no lines if all were cached."""
    timings = [timing for timing in report.timings if not timing.is_cached]
    slowest = sorted(timings, key=lambda timing: -timing.seconds)[:_MAX_SLOWEST_TASKS]
    rows = [f"{timing.seconds:8.2f} s  {timing.task}" for timing in slowest]
    return ["Slowest tasks:", *rows] if rows else []


def format_failure(report: Report, is_strict: bool) -> Iterator[str]:
    """Yield why nothing is published. The rows of a check that warns were already printed."""
    blocking_checks = report.get_blocking_checks(is_strict=is_strict)
    for check in blocking_checks:
        if check.outcome == "warned":
            yield f"Check {check.name} has a warning, which --strict makes an error."
        else:
            yield from format_check(check)
    yield from format_changes(report)
    yield f"The last good build is untouched.{_format_accept_hint(blocking_checks)}"


def format_check(check: CheckResult) -> list[str]:
    """Return the outcome of `check`, followed by its rows."""
    rows = [f"  {line}" for line in _format_rows(check, is_markdown=False)]
    return [_format_outcome(check), *rows]


def format_text(report: Report) -> Iterator[str]:
    """Yield the lines of the report of `check`."""
    no_baseline_lines = ["There is no earlier build to compare with.", *report.headlines]
    yield from format_changes(report) or no_baseline_lines
    for check in report.checks:
        yield from format_check(check)
    yield _format_conclusion(report)


def format_markdown(report: Report) -> Iterator[str]:
    """Yield the lines of the report of `check`, as Markdown."""
    from wordlore.query.formats import escape_markdown

    yield from ["## Wordlore", "", _format_conclusion(report), "", "### Changes", ""]
    changes = [*report.news, *_format_calendar_changes(report)]
    for line in changes or format_changes(report) or report.headlines:
        yield f"{'  ' * line.startswith(' ')}- {escape_markdown(line.strip())}"
    if report.warnings:
        yield from ["", "### Warnings", ""]
        yield from (f"- {escape_markdown(warning)}" for warning in report.warnings)
    if report.checks:
        yield from ["", "### Checks"]
    for check in report.checks:
        yield from ["", escape_markdown(_format_outcome(check))]
        yield from ["", *_format_rows(check, is_markdown=True)] if check.rows else []


def _format_accept_hint(checks: Sequence[CheckResult]) -> str:
    names = [get_short_name(check.name) for check in checks if check.outcome != "error"]
    flags = " ".join(f"--accept {shlex.quote(name)}" for name in names)
    return f" If the change is intended, pass {flags}." if flags else ""


def _format_outcome(check: CheckResult) -> str:
    if check.outcome == "error":
        subject = "The site" if check.name == "site" else f"Check {check.name}"
        return f"{subject} has an error. {check.error}"
    row_count = f", with {format_count(check.count, 'row')}" if check.count else ""
    description = f": {check.description}" if check.description and check.count else "."
    outcome = "is accepted for this build" if check.outcome == "accepted" else check.outcome
    return f"Check {check.name} {outcome}{row_count}{description}"


def _format_rows(check: CheckResult, *, is_markdown: bool) -> list[str]:
    from wordlore.query.formats import format_text_table  # Most builds print no table.

    return (
        format_text_table(check.columns, check.rows, is_markdown=is_markdown) if check.rows else []
    )


def _format_conclusion(report: Report) -> str:
    outcome = "A build would pass." if report.is_ok else "A build would fail."
    return f"{outcome} Nothing was published."
