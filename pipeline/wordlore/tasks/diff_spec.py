"""What `diff` compares for a stage. The queries are the parts of `sql/<stage>/diff.sql`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from wordlore.core.protocols import QueryRunner

#: A changed headline result: a sentence with no full stop, and the words that could have caused
#: the change. Those of them that were edited are reported as its cause.
HeadlineChange = tuple[str, list[str]]
#: If more edits than this could have caused a change, none is reported as its cause.
MAX_CAUSES = 3


@dataclass(frozen=True)
class DiffCategory:
    """One kind of result. The SQL part `name` fills the temporary table `items`.

    An item may start with its scope, such as a shape or a rule set: "4x5: waltz".
    """

    name: str
    heading: str
    #: Words are shown in their display spelling, fragments shortest first, and anagram classes
    #: (sorted letters) as their most frequent words. A count stands for that many unlisted changes.
    item_type: Literal["words", "fragments", "classes", "counts"] = "words"
    #: An item is several values of `item_type`, separated by spaces.
    is_set: bool = False
    #: If empty, an item is either gained or lost. Otherwise, the labels for an item whose `state`
    #: differs and whose `level` fell, rose or stayed the same.
    transitions: tuple[str, ...] = ()
    #: The category is mentioned only if it has changes.
    is_detail: bool = False
    #: The name of the task whose output determines it, if not the stage's final task. The
    #: comparison is skipped if that output is the same in both datasets.
    source_task: str | None = None
    #: The comparison is also skipped if a dataset lacks `source_task`, which a later release added.
    requires_source_task: bool = False

    @property
    def change_kinds(self) -> tuple[str, ...]:
        return self.transitions or ("gained", "lost")


@dataclass(frozen=True)
class DiffSpec:
    categories: tuple[DiffCategory, ...] = ()
    #: The names in `settings` that are results, each with its label in a summary, if it has one.
    metrics: tuple[tuple[str, str | None], ...] = ()
    #: An option that has separate results for each value. A part of diff.sql gives each
    #: partition's name, size, metrics, and any reason why it cannot be compared.
    partition_option: str | None = None
    #: Categories that have no SQL part.
    derived_categories: tuple[DiffCategory, ...] = ()
    #: Adds their rows to the temporary table `changes`, given the `Database` and the names of the
    #: partitions that were compared item by item.
    add_derived_changes: Callable[[Any, list[str]], None] = lambda db, partitions: None
    #: Given the final task's old and new outputs, returns the variables of the parts' templates.
    get_template_variables: Callable[[Any, Any], dict[str, object] | None] = lambda old, new: None
    #: Returns the headline results as JSON-serialisable data.
    fetch_results: Callable[[QueryRunner], Any] = lambda db: None
    #: Yields the changes from the old results to the new. The old dataset is attached as
    #: `previous`, and the temporary table `edits` has each word that differs.
    describe_changes: Callable[[QueryRunner, Any, Any], Iterable[HeadlineChange]] = (
        lambda db, old, new: ()
    )
