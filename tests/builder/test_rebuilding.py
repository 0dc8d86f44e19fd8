"""Which tasks are cached, which are stale, and which options are stored."""

import dataclasses
import os
import shutil
from pathlib import Path

import pytest

import wordlore
from tests.dataset import toy
from tests.dataset.support import (
    ALL_STAGES,
    NEW_WORDS,
    OLD_WORDS,
    PUBLISHED_NAMES,
    build,
    build_stage,
    edit_database,
    list_names,
    read_game_words,
    read_snapshot,
    use_game,
)
from tests.support import get_setting, run_query, write_list
from wordlore import WordloreError
from wordlore.core import paths
from wordlore.dataset.connect import open_dataset
from wordlore.lexicon.stage import WORDS
from wordlore.tasks.task import Task


def test_an_unchanged_build_skips_every_stage_and_writes_nothing(dataset):
    build(dataset)  # Records the new path of the copied dataset.
    before, inode = read_snapshot(dataset), (dataset / "wordlore.duckdb").stat().st_ino
    assert "skipped" not in build(dataset).messages
    run = build(dataset, verbose=True)
    assert run.executed_stages == []
    assert "old.txt: plain" in run.messages
    assert all(f"{name}: skipped" in run.messages for name in ALL_STAGES)
    assert read_snapshot(dataset) == before
    assert (dataset / "wordlore.duckdb").stat().st_ino == inode
    assert list_names(dataset) == PUBLISHED_NAMES


def test_force_runs_every_stage_on_the_stored_list(dataset):
    assert build(dataset, force=True).executed_stages == ALL_STAGES
    assert read_game_words(dataset) == OLD_WORDS


def test_an_option_is_stored_and_reruns_its_stage_and_dependents(dataset):
    assert build(dataset, game_length=4).executed_stages == ["game", "site"]
    assert build(dataset, site_name="Club").executed_stages == ["site"]
    assert (dataset / "site/index").read_text() == "Club: bear horse"
    assert build(dataset).executed_stages == []
    assert build(dataset, forget=["--game-length"]).executed_stages == ["game", "site"]
    assert (dataset / "site/index").read_text() == "Club: ant bear horse"


def test_an_unchanged_output_does_not_rerun_dependents(dataset, tmp_path, monkeypatch):
    def list_words(context, options):
        return context.db.connection.execute("select list(word) from words").fetchall()

    words = Task("game_words", list_words, (WORDS,), option_names=())
    use_game(monkeypatch, words, dataclasses.replace(toy.GAME_TASK, dependencies=(words,)))
    build(dataset)
    run = build(dataset, write_list(tmp_path / "b.txt", [*OLD_WORDS, "it's"]), verbose=True)
    assert run.executed_stages == ["ingest", "normalise", "game"]
    assert "game: skipped" in run.messages


def test_changed_code_reruns_its_task(dataset, tmp_path, monkeypatch):
    for directory, text, ran in (("a", "1", True), ("b", "1", False), ("c", "2", True)):
        code = write_list(tmp_path / directory / "rules.sql", [text]).parent
        use_game(monkeypatch, dataclasses.replace(toy.GAME_TASK, code_directories=(code,)))
        assert build(dataset).executed_stages == ["game", "site"] * ran


def test_a_stage_command_stores_options_like_build(dataset):
    build(dataset, game_length=5, padding_rows=1)
    build_stage(dataset, "game", length=4)
    assert build(dataset).executed_stages == ["site"]
    assert (get_setting(dataset, "length"), get_setting(dataset, "padding_rows")) == ("4", "1")
    build_stage(dataset, "game", forget="length")
    assert (get_setting(dataset, "length"), get_setting(dataset, "padding_rows")) == ("3", "1")


def test_invalidated_stages_are_dropped_until_the_next_build(dataset, new_list):
    build(dataset, game_length=5)
    output = build_stage(dataset, "ingest", files=[new_list]).messages
    assert "out of date: normalise, game and site" in output
    assert run_query(dataset, "show tables") == [("settings",), ("sources",)]
    assert run_query(dataset, "select distinct stage from settings order by 1") == [
        ("dataset",),
        ("ingest",),
    ]
    with pytest.raises(WordloreError, match="Run `wordlore game` first"):
        open_dataset(dataset, toy.GAME)
    assert build_stage(dataset, "site").executed_stages == ["normalise", "game", "site"]
    assert read_game_words(dataset) == ["moose", "zebra"]


def test_a_new_list_forgets_only_the_options_that_describe_a_list(dataset, new_list):
    build(dataset, language="fr", capitalised="keep", site_name="Club")
    output = build(dataset, new_list, capitalised="drop").messages
    assert "does not inherit --language." in output
    assert (get_setting(dataset, "language"), get_setting(dataset, "capitalised")) == ("en", "drop")
    assert (dataset / "site/index").read_text() == "Club: " + " ".join(NEW_WORDS)
    assert list_names(dataset / "site/words") == NEW_WORDS


def test_a_list_keeps_its_options_while_a_file_keeps_its_name_or_contents(dataset, new_list):
    build(dataset, language="fr")
    first, renamed = new_list.with_name("old.txt"), new_list.with_name("renamed.txt")
    assert build(dataset, write_list(first, OLD_WORDS)).executed_stages == []
    for files in ([write_list(first, ["élan"]), new_list], [write_list(renamed, NEW_WORDS)]):
        build(dataset, *files)
        assert get_setting(dataset, "language") == "fr"


def test_the_copy_of_a_deleted_file_is_used_until_forgotten(dataset, tmp_path):
    build(dataset, exclude=write_list(tmp_path / "no.txt", ["bear"]))
    (tmp_path / "no.txt").unlink()
    assert (
        "Cannot find old.txt and no.txt; using the copy stored"
        in build(dataset, force=True).messages
    )
    assert read_game_words(dataset) == ["ant", "horse"]
    with pytest.raises(WordloreError, match="Cannot read"):
        build(dataset, exclude=tmp_path / "no.txt")
    build(dataset, forget=["exclude,site-name"])
    assert read_game_words(dataset) == OLD_WORDS
    assert run_query(dataset, "select count(*) from internal.files") == [(1,)]


def test_every_build_rereads_its_files_from_any_working_directory(dataset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_list(Path("club.txt"), OLD_WORDS)
    write_list(Path("bans/a.txt"), ["ant"])
    build(dataset, "club.txt", exclude="bans/*.txt")
    write_list(Path("club.txt"), [*OLD_WORDS, *NEW_WORDS])
    write_list(Path("bans/b.txt"), ["moose"])
    monkeypatch.chdir(dataset)
    assert wordlore.status(dataset).stages[0].reason == "club.txt changed"
    build(dataset)
    assert read_game_words(dataset) == ["bear", "horse", "zebra"]


def test_a_copied_directory_reads_its_own_list(toy_stages, tmp_path):
    build(tmp_path / "a/data", write_list(tmp_path / "a/club.txt", OLD_WORDS))
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    write_list(tmp_path / "b/club.txt", NEW_WORDS)
    build(tmp_path / "b/data")
    assert read_game_words(tmp_path / "b/data") == NEW_WORDS


def test_a_foreign_database_reads_no_local_file(dataset, tmp_path):
    foreign_database, local_dataset = dataset / "wordlore.duckdb", tmp_path / "ours"
    build(local_dataset, write_list(tmp_path / "private/old.txt", NEW_WORDS))
    assert b"private" not in (local_dataset / "wordlore.duckdb").read_bytes()
    shutil.copy(foreign_database, local_dataset)
    assert "The path of old.txt is unknown" in build(local_dataset).messages
    assert read_game_words(local_dataset) == OLD_WORDS


def test_reset_and_a_new_dataset_take_the_default_list(dataset, tmp_path, monkeypatch):
    default = write_list(tmp_path / "default.txt", {"plum": "common", "quince": "rare"})
    monkeypatch.setattr(paths, "DEFAULT_LIST", default)
    build(dataset, game_length=5, site_name="Club")
    build(dataset, reset=True)
    build(tmp_path / "fresh")
    for directory in (dataset, tmp_path / "fresh"):
        assert (directory / "site/index").read_text() == "Toy: plum quince"


@pytest.mark.parametrize("name", ["site/words/ant", "docs/index", "mkdocs.yml"])
def test_a_deleted_or_modified_output_file_is_rebuilt(dataset, name):
    file = dataset / name
    original_bytes = file.read_bytes()
    file.unlink()
    assert (build(dataset).executed_stages, file.read_bytes()) == (["site"], original_bytes)
    original_stat = file.stat()
    file.write_bytes(original_bytes[:-1] + b"?")
    os.utime(file, ns=(original_stat.st_atime_ns, original_stat.st_mtime_ns))
    assert (build(dataset).executed_stages, file.read_bytes()) == (["site"], original_bytes)


def test_a_dropped_table_is_rebuilt(dataset):
    edit_database(dataset, "drop table game")
    assert build(dataset).executed_stages == ["game"]
    assert read_game_words(dataset) == OLD_WORDS


def test_the_database_reuses_free_blocks_and_is_compacted(dataset):
    def get_file_size():
        return (dataset / "wordlore.duckdb").stat().st_size

    small = get_file_size()
    edit_database(
        dataset, "create table mine as select 'rare'::tier as t; create view my_view as from mine"
    )
    build_stage(dataset, "game", padding_rows=900_000)
    big = get_file_size()
    assert big > small + 12 * 2**20
    for length in (4, 5):
        build_stage(dataset, "game", padding_rows=900_000, length=length)
        assert get_file_size() < big * 1.2
    edit_database(dataset, "create table at_the_end as select md5(range::text) from range(200_000)")
    build_stage(dataset, "game", forget="padding_rows")
    assert get_file_size() < small + 6 * 2**20
    assert run_query(dataset, "select shout(t::text) from my_view") == [("RARE",)]
    comments = "select comment from duckdb_columns() where table_name = 'game'"
    assert run_query(dataset, comments) == [("A word that counts.",)]
    assert build(dataset).executed_stages == ["site"]
