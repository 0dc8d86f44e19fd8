"""`TaskContext`: the inputs of a running task, and the outputs that it registers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from wordlore.core.reporting import Reporter
from wordlore.core.resources import ResourceLimits
from wordlore.dataset.database import Database
from wordlore.tasks.state import RelationKey

if TYPE_CHECKING:
    import typing_extensions

    Output = typing_extensions.TypeVar("Output", default=object, covariant=True)
else:
    Output = TypeVar("Output")  # Before Python 3.13, a TypeVar has no default at run time.


@dataclass
class TaskContext(Generic[Output]):
    """One run of a task on the working copy. `Output` is the type that the task returns."""

    #: The task's own connection, so its temporary tables are dropped when it finishes.
    db: Database
    reporter: Reporter
    #: DuckDB is already configured with these limits.
    resources: ResourceLimits
    #: For temporary files. It is shared by all tasks, and removed after the build.
    temp_directory: Path
    #: For the files to publish in the dataset directory. No other task writes here.
    staging_directory: Path
    #: The dataset directory, which still holds the previous build.
    dataset: Path
    #: The outputs of `Task.dependencies`, by task name.
    inputs: Mapping[str, Any] = field(default_factory=dict)
    #: The result of `Task.read_external_input`.
    external_input: Any = None
    #: The values of `Task.upstream_option_names`.
    upstream_options: Mapping[str, Any] = field(default_factory=dict)
    #: What the task returned in its previous run, which may have been under another release.
    previous_output: Output | None = None
    #: For an incremental task: only its inputs changed, and its previous outputs are intact.
    is_update: bool = False
    #: Whether --force forbids reusing anything.
    is_forced: bool = False
    #: A hash of the task's code and library versions, and another that also covers its options.
    code_hash: str = ""
    config_hash: str = ""
    #: The `Diff` that the checks computed from each baseline file.
    diffs: Mapping[Path, Any] = field(default_factory=dict)
    #: The database file of the last build that had a site.
    last_site: Path | None = None
    #: The keys of the task's existing persistent relations, by table name.
    stored_relation_keys: Mapping[str, RelationKey] = field(default_factory=dict)

    # The task sets the remaining fields.
    #: Extra rows for `settings`. An entry replaces an option of the same name.
    metadata: dict[str, object] = field(default_factory=dict)
    #: Why the next build must rerun the task even if its cache key is unchanged.
    retry_reason: str | None = None
    #: The persistent relations to retain. The task's others are dropped when it finishes.
    relation_keys: dict[str, RelationKey] = field(default_factory=dict)

    @property
    def update_base(self) -> Output | None:
        """The output to update incrementally, or None if the task must start from nothing."""
        return self.previous_output if self.is_update else None

    def cache_relation(self, name: str, parameters: str, create: Callable[[], None] | None) -> bool:
        """Retain the persistent table `internal.<name>`, calling `create` if it is stale.

        `parameters` is whatever determines its rows, besides `name` and the task's code. `create`
        is None if the source data is gone; a table that older code created is then reused.
        Return False if the table can be neither created nor reused.
        """
        key, stored_key = (
            RelationKey(parameters, self.code_hash),
            self.stored_relation_keys.get(name),
        )
        if create is None:
            if stored_key is None or stored_key.parameters != parameters:
                return False
            key = stored_key
        elif self.is_forced or key != stored_key:
            create()
        self.relation_keys[name] = key
        return True
