"""The result of `build` or `check`. Its fields are the keys of `--format json`."""

from dataclasses import dataclass, field
from typing import Any, Literal

from wordlore.core.errors import WordloreError
from wordlore.games.puzzles.changes import ChangedPuzzle
from wordlore.query.check_result import CheckResult
from wordlore.query.diff.models import Diff

STRICT_WARNING_MESSAGE = "There is a warning, which --strict makes an error."


@dataclass(frozen=True)
class TaskTiming:
    task: str
    #: The elapsed time in this build, which is 0 if the task is cached. Tasks may overlap.
    seconds: float
    is_cached: bool


@dataclass(frozen=True)
class Rejection:
    """Why a build's results may not be published."""

    code: Literal["check_failed", "strict_warning"]
    message: str


@dataclass
class Report:
    dataset: str
    #: The headline results, as lines.
    headlines: list[str] = field(default_factory=list)
    #: The headline results as data, by stage.
    answers: dict[str, Any] = field(default_factory=dict)
    #: A summary of the changes since the last good build. Empty if no result changed.
    news: list[str] = field(default_factory=list)
    #: The changes as data, or None if there is no earlier build.
    changes: Diff | None = None
    #: The number of calendar rows, on any date, that differ from the last good build.
    changed_puzzle_count: int = 0
    #: Those within 30 days of today. No stored result may depend on this field.
    changed_puzzles: list[ChangedPuzzle] = field(default_factory=list)
    checks: list[CheckResult] = field(default_factory=list)
    #: The warnings of each stage's last run.
    warnings: list[str] = field(default_factory=list)
    #: No check failed and, under --strict, there was no warning.
    is_ok: bool = True
    #: None if `is_ok`.
    error: Rejection | None = None
    #: One for each task that the build reached, in the order of the stages.
    timings: list[TaskTiming] = field(default_factory=list)

    def get_blocking_checks(self, *, is_strict: bool) -> list[CheckResult]:
        """Return the checks that prevent publishing. If `is_strict`, a warning does too."""
        outcomes = ("failed", "error", "warned") if is_strict else ("failed", "error")
        return [check for check in self.checks if check.outcome in outcomes]

    def update_outcome(self, *, is_strict: bool) -> None:
        """Set `is_ok` and `error` from the checks and, if `is_strict`, the warnings."""
        if failed_checks := self.get_blocking_checks(is_strict=False):
            names = ", ".join(check.name for check in failed_checks)
            self.error = Rejection("check_failed", f"Checks failed: {names}.")
        elif is_strict and (self.warnings or self.get_blocking_checks(is_strict=True)):
            self.error = Rejection("strict_warning", STRICT_WARNING_MESSAGE)
        self.is_ok = self.error is None


class BuildRejectedError(WordloreError):
    """A check failed, or there was a warning under --strict, so nothing was published."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message, report)  # Both, so that it can be pickled.
        self.report = report
        assert report.error
        self.code = report.error.code

    def __str__(self) -> str:
        return str(self.args[0])
