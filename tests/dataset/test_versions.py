"""Files from other releases, and files that are not datasets."""

import shutil

import duckdb
import pytest

from tests.dataset.support import OLD_WORDS, build, edit_database, read_game_words, read_snapshot
from tests.support import get_setting, run_query
from wordlore import WordloreError
from wordlore.core import paths
from wordlore.dataset import schema


def assert_rejected(dataset, message):
    before = read_snapshot(dataset)
    for attempt in (
        read_game_words,
        build,
        lambda directory: build(directory, reset=True, force=True),
    ):
        with pytest.raises(WordloreError, match=message):
            attempt(dataset)
    assert read_snapshot(dataset) == before


def test_newer_format_is_rejected_and_unmodified(dataset):
    assert get_setting(dataset, "format_version") == str(schema.FORMAT_VERSION)
    edit_database(dataset, "update settings set value = 99 where name = 'format_version'")
    assert_rejected(dataset, "version 99, from a newer release.*Upgrade Wordlore")


def test_foreign_database_is_rejected_and_unmodified(dataset):
    (dataset / "wordlore.duckdb").unlink()
    duckdb.connect(dataset / "wordlore.duckdb").execute("create table words (a int)").close()
    assert_rejected(dataset, "not a Wordlore dataset")


def test_reader_migrates_a_copy_and_build_migrates_the_file(dataset, tmp_path, monkeypatch):
    later = schema.FORMAT_VERSION + 1
    directory = shutil.copytree(paths.SQL, tmp_path / "later" / "sql")
    (directory / "game").mkdir()
    (directory / f"game/upgrade_{later}.sql").write_text("create table novelty as select 42;")
    monkeypatch.setattr(paths, "SQL", directory)
    monkeypatch.setattr(schema, "FORMAT_VERSION", later)
    before = read_snapshot(dataset)
    assert (run_query(dataset, "from novelty"), read_game_words(dataset)) == ([(42,)], OLD_WORDS)
    assert read_snapshot(dataset) == before
    build(dataset)
    with duckdb.connect(dataset / "wordlore.duckdb", read_only=True) as plain:
        stored = "select value, (from novelty) from settings where name = 'format_version'"
        assert plain.execute(stored).fetchall() == [(str(later), 42)]
