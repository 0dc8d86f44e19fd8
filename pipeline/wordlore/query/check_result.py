"""The result of one check. Separate from `checks`, so that a report does not import DuckDB."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal


@dataclass(frozen=True)
class CheckResult:
    name: str
    #: A check that returns rows is "warned" if it is bundled, and "failed" if it is the user's.
    #: "error" means that it could not run.
    outcome: Literal["passed", "warned", "failed", "accepted", "error"]
    #: The first comment in the check's file.
    description: str
    #: The number of rows that the check returned.
    count: int = 0
    columns: list[str] = field(default_factory=list)
    #: The first rows, with each value as text.
    rows: list[list[str | None]] = field(default_factory=list)
    #: The error message, prefixed with the file name and line number.
    error: str | None = None

    def accept_if_named(self, accepted_names: Collection[str]) -> "CheckResult":
        """Return this result as "accepted" if it has rows and its name is in `accepted_names`.

        An "error" result cannot be accepted, because that check has not examined the data.
        """
        is_accepted = self.name in accepted_names and self.outcome in ("warned", "failed")
        return replace(self, outcome="accepted") if is_accepted else self
