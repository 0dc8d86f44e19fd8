"""The cache of persistent relations, and the migration of task state to format version 4."""

import lzma

import duckdb
import pytest

from tests.support import ROOT
from wordlore.dataset.connect import open_dataset
from wordlore.tasks.context import TaskContext
from wordlore.tasks.state import RelationKey, TaskState

CURRENT, OLD_CODE, OTHER = (
    RelationKey("en", "new"),
    RelationKey("en", "old"),
    RelationKey("fr", "new"),
)


@pytest.mark.parametrize(
    ("stored_key", "has_source", "is_forced", "expected_key", "expected_creations"),
    [
        (None, True, False, CURRENT, 1),
        (CURRENT, True, False, CURRENT, 0),
        (CURRENT, True, True, CURRENT, 1),
        (OLD_CODE, True, False, CURRENT, 1),
        (OTHER, True, False, CURRENT, 1),
        (OLD_CODE, False, True, OLD_CODE, 0),
        (OTHER, False, False, None, 0),
        (None, False, False, None, 0),
    ],
)
def test_cache_relation(stored_key, has_source, is_forced, expected_key, expected_creations):
    stored_keys, creations = {"senses": stored_key} if stored_key else {}, []
    context = TaskContext(
        *[None] * 6, code_hash="new", is_forced=is_forced, stored_relation_keys=stored_keys
    )
    create = (lambda: creations.append(1)) if has_source else None
    assert context.cache_relation("senses", "en", create) == bool(expected_key)
    assert context.relation_keys.get("senses") == expected_key
    assert len(creations) == expected_creations


def unpack_version_3(directory, sql):
    path = directory / "wordlore.duckdb"
    path.write_bytes(lzma.decompress((ROOT / "tests/dataset/released/0.4.duckdb.xz").read_bytes()))
    with duckdb.connect(path) as connection:
        connection.execute(sql)
    return path


def test_migration_keeps_the_checked_state_the_metadata_and_cached_senses(tmp_path):
    comment = "fr abcé ".encode().hex() + "20" * 16
    sql = (
        f"create table internal.senses_0 (a int); comment on table internal.senses_0 is '{comment}'"
    )
    with open_dataset(unpack_version_3(tmp_path, sql)) as db:
        state = TaskState(db)
        assert state.is_checked()
        assert "checks" not in state.records
        assert state.records["normalise"].metadata["words"] == db.get_settings("normalise")["words"]
        assert state.fetch_relation_keys("definitions_senses")["senses_0"].parameters == "fr abcé"
        assert db.is_stage_built("ghost")


def test_migration_keeps_a_dataset_unchecked_and_a_dropped_stage_unbuilt(tmp_path):
    sql = "delete from internal.tasks where task = 'checks';"
    sql += "delete from settings where stage = 'sets'"
    with open_dataset(unpack_version_3(tmp_path, sql)) as db:
        assert not TaskState(db).is_checked()
        assert not db.is_stage_built("sets")
