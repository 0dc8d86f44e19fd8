"""The differences between two datasets, as dataclasses and as the text of `wordlore diff`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any

from wordlore.core.options import format_flag
from wordlore.core.protocols import QueryRunner
from wordlore.games.registry import TABLE_STAGES
from wordlore.tasks.stage import AnyStage

#: Every `DiffCategory`, by the name that `Change.subject` holds.
DIFF_CATEGORIES = {
    category.name: category
    for stage in TABLE_STAGES
    for category in (*stage.diff_spec.categories, *stage.diff_spec.derived_categories)
}
#: The rows of `settings` that are results and not options, by stage and name. A metric whose
#: title is None is omitted from the summary.
METRIC_TITLES = {
    (stage.name, name): title for stage in TABLE_STAGES for name, title in stage.diff_spec.metrics
}


@dataclass(frozen=True)
class Change:
    """One kind of change in one category, such as the words that were gained."""

    #: The name of a `DiffCategory`.
    subject: str
    change: str
    count: int
    #: The first items, without offensive ones. A set is its words, separated by spaces.
    items: list[str]
    #: The shape, rule set or vocabulary of the items, if the category has several.
    scope: str = ""


@dataclass(frozen=True)
class SettingChange:
    """A changed row of the table `settings`: an option of a stage, or a metric of its results."""

    stage: str
    name: str
    old: str | None
    new: str | None
    #: The shape that a metric belongs to.
    scope: str = field(default="", compare=False)


@dataclass(frozen=True)
class Diff:
    #: Every kind of change in each compared category, even with a count of 0. A detail category
    #: is included only if it has changes.
    changes: list[Change]
    settings: list[SettingChange]
    #: The reason why each skipped game or shape was not compared.
    not_compared: dict[str, str]

    @property
    def is_different(self) -> bool:
        return bool(self.settings) or any(change.count for change in self.changes)

    def has_new_rules(self, stage: AnyStage) -> bool:
        """Return whether an option that affects the results of `stage` has changed."""
        return any(change.stage == stage.name for change in select_option_changes(self.settings))

    def format_summary(self) -> Iterator[str]:
        """Yield each category's counts and first items, and then the changed metrics."""
        for (subject, scope), group in groupby(self.changes, attrgetter("subject", "scope")):
            changes = list(group)
            counts = ", ".join(f"{change.count:,} {change.change}" for change in changes)
            counts = counts if any(change.count for change in changes) else "no change"
            yield f"{_append_scope(DIFF_CATEGORIES[subject].heading, scope)}: {counts}."
            for change in changes:
                yield from _format_items(change)
        for metric in self.settings:
            title = METRIC_TITLES.get((metric.stage, metric.name))
            if title and metric.old and metric.new:
                title = _append_scope(title, metric.scope)
                yield f"{title} changed from {metric.old} to {metric.new}."


def select_option_changes(changes: Sequence[SettingChange]) -> list[SettingChange]:
    """Return the `changes` that are of options and not of metrics."""
    return [change for change in changes if (change.stage, change.name) not in METRIC_TITLES]


def describe_option_change(change: SettingChange) -> str:
    """Return a clause such as "--min-length of the ghost stage changed from 4 to 6"."""
    return (
        f"{format_flag(change.name)} of the {change.stage} stage changed "
        f"from {change.old or '(unset)'} to {change.new or '(unset)'}"
    )


def fetch_headline_results(
    db: QueryRunner, stages: Sequence[AnyStage] = TABLE_STAGES
) -> dict[str, Any]:
    """Return the headline results of the built `stages` in the default database, by stage name."""
    results = {
        stage.name: stage.diff_spec.fetch_results(db)
        for stage in stages
        if db.is_stage_built(stage.name)
    }
    return {name: result for name, result in results.items() if result is not None}


def _append_scope(heading: str, scope: str) -> str:
    return f"{heading} ({scope})" if scope else heading


def _format_items(change: Change) -> list[str]:
    """Return the indented lines that list the items of `change`: one line, or one for each set."""
    items = [item or "(empty fragment)" for item in change.items]
    if not items:
        return []
    if change.count > len(items):
        items.append(f"and {change.count - len(items):,} more")
    if DIFF_CATEGORIES[change.subject].is_set:
        return [f"  {change.change}:", *(f"    {item}" for item in items)]
    return [f"  {change.change}: {', '.join(items)}"]
