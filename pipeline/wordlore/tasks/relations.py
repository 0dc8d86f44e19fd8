"""List and drop the relations that tasks declare."""

from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase

from wordlore.dataset.database import ENCODED_SCHEMA, Database, quote_identifier
from wordlore.dataset.decoding_views import create_decoding_view
from wordlore.tasks.stage import AnyStage
from wordlore.tasks.state import TaskState
from wordlore.tasks.task import Task


def list_relations(db: Database) -> dict[str, str]:
    """Return the kind of each table and view, by "schema.name". Macros are too slow to list."""
    return dict(db.fetch_rows("dataset/relations"))


def find_declared_relations(db: Database, stage: AnyStage, task: Task) -> dict[str, str]:
    """Return the kind of each relation that `task` declares, with its patterns expanded."""
    public_names = [f"main.{name}" for name in task.public_relations]
    patterns = public_names + [f"{stage.work_schema}.{name}" for name in task.work_relations]
    patterns += [f"{ENCODED_SCHEMA}.{name}" for name in task.public_relations]
    return dict.fromkeys(public_names, "macro") | _match_relations(db, patterns)


def create_decoding_views(db: Database, task: Task) -> None:
    """Create a view in `main` for each public relation that `task` created in encoded form."""
    if db.alphabet.is_encoded:
        patterns = [f"{ENCODED_SCHEMA}.{name}" for name in task.public_relations]
        for name in _match_relations(db, patterns):
            create_decoding_view(db, name.partition(".")[2])


def drop_unused_persistent_relations(db: Database, task: Task, used_names: Collection[str]) -> None:
    relations = _match_relations(db, [f"internal.{name}" for name in task.persistent_relations])
    for name in used_names:
        del relations[f"internal.{name}"]
    drop_relations(db, relations)


def _match_relations(db: Database, patterns: Collection[str]) -> dict[str, str]:
    if not patterns:
        return {}
    return {
        name: kind
        for name, kind in list_relations(db).items()
        if any(fnmatchcase(name, pattern) for pattern in patterns)
    }


def drop_relations(db: Database, relations: Mapping[str, str]) -> None:
    """Drop `relations`, which maps "schema.name" to the relation's kind."""
    for name, kind in relations.items():
        quoted_name = ".".join(map(quote_identifier, name.split(".", 1)))
        db.connection.execute(f"drop {kind} if exists {quoted_name} cascade")


def drop_stage(db: Database, state: TaskState, stage: AnyStage) -> None:
    """Drop the relations that any release created for `stage`, and mark it as not built.

    Tasks with no relations keep their records, so that their files and outputs can be reused.
    """
    db.connection.execute(f"drop schema if exists {quote_identifier(stage.work_schema)} cascade")
    for task_name, record in list(state.records.items()):
        if record.stage == stage.name and (record.relations or task_name == stage.final_task.name):
            relations, prefixes = record.relations.items(), ("main.", f"{ENCODED_SCHEMA}.")
            drop_relations(
                db, {name: kind for name, kind in relations if name.startswith(prefixes)}
            )
            del state.records[task_name]
    state.save_records()
    db.write_settings({stage.name: {}})
