"""`Stage`: a named group of tasks with shared options. Also the settings of one command."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from wordlore.core.options import Option, get_declared_options
from wordlore.core.reporting import Reporter
from wordlore.tasks.diff_spec import DiffSpec
from wordlore.tasks.task import Task

Options = TypeVar("Options")


@dataclass(frozen=True)
class RunSettings:
    """How one command runs. None of these fields changes a result."""

    dataset: Path
    reporter: Reporter
    threads: int | None = None
    temp_dir: Path | None = None

    @property
    def thread_count(self) -> int:
        """`threads`, capped at the number of cores available to this process."""
        core_count = os.cpu_count() or 1
        if sys.platform == "linux":
            core_count = len(os.sched_getaffinity(0))
        return min(self.threads or core_count, core_count)


class LookupResult(Protocol):
    """A game's results for one word: a dataclass whose fields are the JSON keys."""

    def describe(self, format_word: Callable[[str], str], /) -> Iterator[str]:
        """Yield sentences. `format_word` returns a word's display spelling."""


@dataclass(frozen=True, eq=False)
class OptionSet(Generic[Options]):
    """Options that are parsed and stored together."""

    name: str
    #: A frozen dataclass of `declare_option` fields.
    options_class: type[Options]

    @cached_property
    def declared_options(self) -> tuple[Option, ...]:
        return get_declared_options(self.options_class)


@dataclass(frozen=True, eq=False)
class Stage(OptionSet[Options]):
    """A group of tasks that share their options and have a command of the stage's name."""

    #: In topological order, which is also their priority. One has the stage's name: `final_task`.
    tasks: tuple[Task, ...]
    #: Raises `WordloreError` for invalid options, before any task runs. It is given the stage's
    #: options, and every stage's by name. A cheap check can go in `__post_init__` instead.
    validate_options: Callable[[Any, Mapping[str, Any]], None] = lambda options, all_options: None
    #: Given the `Database`, returns the headline results as lines.
    format_summary: Callable[[Any], list[str]] = lambda db: []
    #: Given the `Database`, returns warnings for a user who exports the stage's tables.
    get_export_warnings: Callable[[Any], list[str]] = lambda db: []
    #: Given the `Database`, a word or fragment, and whether it is a word, returns what `lookup`
    #: reports about it, if anything.
    look_up: Callable[[Any, str, bool], LookupResult | None] = lambda db, text, is_word: None
    diff_spec: DiffSpec = field(default_factory=DiffSpec)
    #: The approximate CPU seconds to export its tables for the default list.
    export_seconds: float = 0.5
    #: It renders the tables, so checks and diffs ignore its outputs and `--no-site` omits it.
    is_site: bool = False
    #: The files and directories that its tasks write in the dataset directory.
    output_paths: tuple[str, ...] = ()
    #: Given valid options, returns whether a task can still fail. If not, `check` skips a site.
    can_fail: Callable[[Any], bool] = lambda options: True

    @property
    def final_task(self) -> Task:
        """The task that completes the stage. The stage is built while this task has a record."""
        return next(task for task in self.tasks if task.name == self.name)

    @property
    def public_relations(self) -> tuple[str, ...]:
        """The names of its public tables, views and macros."""
        return tuple(name for task in self.tasks for name in task.public_relations)

    @property
    def work_schema(self) -> str:
        return f"{self.name}_work"

    def get_task_options(self, task: Task) -> list[Option]:
        """Return the options of this stage that are in the cache key of `task`."""
        names = task.option_names
        return [option for option in self.declared_options if names is None or option.name in names]


AnyOptionSet = OptionSet[Any]
AnyStage = Stage[Any]
