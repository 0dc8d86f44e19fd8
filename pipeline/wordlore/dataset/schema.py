"""Create the dataset's schema, check its format version, and migrate older versions.

A dataset must open in every later release. When readers need more than the last release stored,
raise `FORMAT_VERSION` to N and write `sql/<stage>/upgrade_N.sql`, which migrates that stage's
tables from version N - 1. A build migrates its working copy; a reader migrates a temporary copy.
"""

from contextlib import suppress
from pathlib import Path

import duckdb

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.dataset.database import Database
from wordlore.dataset.errors import create_unreadable_error
from wordlore.dataset.storage import attach_file

FORMAT_VERSION = 4


def create(db: Database) -> None:
    for name in (
        "stages",
        "tasks",
        "checked_outputs",
        "persistent_relations",
        "files",
        "settings",
        "tier",
    ):
        db.run(f"dataset/{name}")
    _record_version(db)


def read_format_version(db: Database, path: Path) -> int:
    """Return the format version of `db`. Raise an error that names `path` if it is unsupported."""
    try:
        version = int(db.get_settings("dataset")["format_version"])
    except (duckdb.Error, KeyError, ValueError) as error:
        raise create_unreadable_error(path, error) from None
    if version > FORMAT_VERSION:
        raise WordloreError(
            f"{path} is in format version {version}, from a newer release of Wordlore; this one "
            f"reads up to version {FORMAT_VERSION}. Upgrade Wordlore, or choose another --dataset."
        )
    return version


def upgrade(db: Database, version: int) -> None:
    """Migrate `db` from `version` to `FORMAT_VERSION`."""
    for target_version in range(version + 1, FORMAT_VERSION + 1):
        built_stages = [stage for (stage,) in db.fetch_rows("dataset/settings:stages")]
        for directory in ("dataset", *built_stages):
            if (paths.SQL / directory / f"upgrade_{target_version}.sql").exists():
                db.run(f"{directory}/upgrade_{target_version}")
    if version < FORMAT_VERSION:
        _record_version(db)


def recover_options(db: Database, path: Path) -> bool:
    """Copy the readable options and stored files of the corrupt file at `path` into `db`.

    Return whether the options were readable.
    """
    try:
        attach_file(db, path, "damaged")
        entries = db.fetch_value("dataset/stages:recover")
        db.run("dataset/stages:replace", entries=entries)
    except duckdb.Error:
        return False
    with suppress(duckdb.Error):
        db.run("dataset/files:recover")
    return bool(entries)


def _record_version(db: Database) -> None:
    db.write_settings({"dataset": {"format_version": str(FORMAT_VERSION)}})
