"""The build state that a dataset stores: task records, options and copies of input files."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile, Option, StoredFile
from wordlore.core.version import __version__
from wordlore.dataset.database import Database, quote_literal
from wordlore.tasks.stage import AnyOptionSet, AnyStage


class RelationKey(NamedTuple):
    """The cache key of a persistent relation. See `TaskContext.cache_relation`."""

    parameters: str
    code_hash: str


@dataclass(frozen=True)
class TaskRecord:
    """The last run of a task. The field names are stored, so renaming one needs a migration."""

    stage: str

    # The cache key.
    code_hash: str = ""
    #: The version of each declared library, or None if it was not installed.
    libraries: dict[str, str | None] = field(default_factory=dict)
    #: The task's options that were not at their defaults.
    options: dict[str, Any] = field(default_factory=dict)
    #: A hash of the output of each dependency, by task name.
    inputs: dict[str, str] = field(default_factory=dict)
    #: A hash of the external input and the upstream options.
    external_hash: str = ""

    # The outputs.
    output: Any = None
    #: The kind (table, view or macro) of each relation that it created, by "schema.name".
    relations: dict[str, str] = field(default_factory=dict)
    #: A hash of each file that it wrote, by its path in the dataset directory.
    files: dict[str, str] = field(default_factory=dict)
    #: Its rows of `settings`.
    metadata: dict[str, str | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    retry_reason: str | None = None
    seconds: float = 0.0
    #: The release of Wordlore that ran it.
    version: str = __version__


class TaskState:
    """The state of the connection's default database. Only the `save_*` methods write to it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        #: By task name.
        self.records = {
            name: TaskRecord(**json.loads(text))
            for name, text in db.fetch_rows("dataset/tasks:read")
        }
        #: The options that are not at their defaults, by the name of their option set.
        self.stored_options: dict[str, dict[str, Any]] = {
            name: json.loads(text) for name, text in db.fetch_rows("dataset/stages:read")
        }
        self._saved_records = dict(self.records)

    def get_stage_records(self, stage: AnyStage) -> list[TaskRecord]:
        return [record for record in self.records.values() if record.stage == stage.name]

    def get_used_options(self, stage: AnyStage) -> dict[str, Any]:
        """Return the serialised non-default options that the results of `stage` were built with."""
        records = self.get_stage_records(stage)
        return {name: value for record in records for name, value in record.options.items()}

    def load_used_option(self, stage: AnyStage, name: str) -> Any:
        """Return the value that option `name` had for those results, with any files loaded."""
        (option,) = (option for option in stage.declared_options if option.name == name)
        value = _deserialise(option, self.get_used_options(stage).get(name, option.default))
        return tuple(map(self.read_stored_file, value)) if option.load else value

    def get_stored_values(self, option_sets: Iterable[AnyOptionSet]) -> dict[str, Any]:
        """Return the stored options by their names in `build`. Each file is a `StoredFile`."""
        return {
            option.build_name: _deserialise(option, values[option.name])
            for option_set in option_sets
            if (values := self.stored_options.get(option_set.name))
            for option in option_set.declared_options
            if option.name in values
        }

    def read_stored_file(self, file: StoredFile) -> InputFile:
        data = self._db.fetch_value("dataset/files:read", sha256=file.sha256)
        if data is None:
            raise WordloreError(
                f"The dataset's copy of {file.name} is corrupt or missing. Pass that file again."
            )
        return InputFile(file.name, zlib.decompress(data))

    def save_records(self) -> None:
        """Write the changes to `records` in one transaction, as running tasks may read them."""
        changed_names = [
            name
            for name in self.records | self._saved_records
            if self.records.get(name) is not self._saved_records.get(name)
        ]
        rows = [
            {"task": name, "record": json.dumps(vars(self.records[name]))}
            for name in changed_names
            if name in self.records
        ]
        if changed_names:
            self._db.run("dataset/tasks:replace", names=changed_names, entries=json.dumps(rows))
        self._saved_records = dict(self.records)

    def save_options(self, options: dict[str, dict[str, Any]], files: Iterable[InputFile]) -> None:
        """Store `options` and a copy of each of `files`, and delete the unreferenced copies."""
        db, self.stored_options = self._db, options
        rows = [{"stage": name, "options": json.dumps(values)} for name, values in options.items()]
        entries = json.dumps(rows)
        db.run("dataset/stages:replace", entries=entries)
        db.connection.execute(f"comment on table internal.stages is {quote_literal(entries)}")
        stored_hashes = {sha256 for (sha256,) in db.fetch_rows("dataset/files:hashes")}
        references = json.dumps([rows, [record.options for record in self.records.values()]])
        if unused_hashes := [sha256 for sha256 in stored_hashes if sha256 not in references]:
            db.run("dataset/files:drop", unused=unused_hashes)
        for sha256, file in {file.sha256: file for file in files}.items():
            if sha256 not in stored_hashes:
                db.run("dataset/files:add", sha256=sha256, data=zlib.compress(file.data, 1))

    def is_checked(self) -> bool:
        """Return whether the saved outputs of the table tasks are those that passed the checks."""
        return bool(self._db.fetch_value("dataset/checked_outputs:is_current"))

    def save_checked_hash(self) -> None:
        """Record that the saved outputs of the table tasks passed the checks."""
        self._db.run("dataset/checked_outputs:replace")

    def fetch_relation_keys(self, task_name: str) -> dict[str, RelationKey]:
        """Return the keys of the persistent relations of `task_name` that still exist."""
        rows = self._db.fetch_rows("dataset/persistent_relations:read", task=task_name)
        return {name: RelationKey(*key) for name, *key in rows}

    def save_relation_keys(self, task_name: str, keys: dict[str, RelationKey]) -> None:
        entries = json.dumps([{"name": name, **key._asdict()} for name, key in keys.items()])
        self._db.run("dataset/persistent_relations:replace", task=task_name, entries=entries)


def _deserialise(option: Option, stored_value: Any) -> Any:
    if option.load:
        return tuple(StoredFile(**file) for file in stored_value)
    return tuple(stored_value) if option.is_repeatable else stored_value
