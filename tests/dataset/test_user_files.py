"""Nothing that Wordlore did not write is overwritten or deleted."""

import os
import shutil
from pathlib import Path

import pytest

from tests.dataset.support import (
    NEW_WORDS,
    build,
    build_stage,
    edit_database,
    list_names,
    read_game_words,
    read_snapshot,
)
from tests.support import run_query, write_list
from wordlore import WordloreError
from wordlore.dataset.manifest import SITE_MANIFEST


@pytest.mark.parametrize("name", ["site/index", "docs/a/b.md", "mkdocs.yml", "site", "docs/.git/x"])
def test_user_site_at_the_output_path_stops_the_build(toy_stages, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    write_list(Path(name), ["mine"])
    words = write_list(Path("words.txt"), NEW_WORDS)
    before = read_snapshot(tmp_path)
    with pytest.raises(WordloreError, match="Wordlore did not generate it"):
        build(Path(), words, force=True, reset=True)
    assert read_snapshot(tmp_path) == before


def test_dataset_can_share_a_directory_with_other_files(toy_stages, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("notes.txt", "tmp/a", ".tmp/a", "spill/a", "site.old/a", "words.txt"):
        write_list(Path(name), NEW_WORDS)
    before = read_snapshot(tmp_path)
    build(Path(), "words.txt", temp_dir=Path())
    build(Path(), force=True)
    assert before.items() < read_snapshot(tmp_path).items()


def test_symlink_at_the_site_path_is_not_followed(dataset, tmp_path):
    (dataset / "site").rename(tmp_path / "www")
    (dataset / "site").symlink_to(tmp_path / "www")
    with pytest.raises(WordloreError, match="already exists"):
        build(dataset, force=True)


@pytest.mark.parametrize("has_manifest", [True, False], ids=["ours", "rebuilt by another tool"])
def test_user_files_in_the_site_survive_rebuilds(dataset, new_list, has_manifest):
    site = dataset / "site"
    write_list(site / "CNAME", ["mine"])
    write_list(site / "words/mine", ["mine"])
    (site / ".git/refs").mkdir(parents=True)
    (site / "link").symlink_to("nowhere")
    if not has_manifest:
        (site / SITE_MANIFEST).unlink()
    build(dataset, new_list)
    build(dataset, site_name="Club")
    assert (site / "CNAME").read_text() == (site / "words/mine").read_text() == "mine\n"
    assert (site / ".git/refs").is_dir()
    assert (site / "link").readlink() == Path("nowhere")
    assert (site / "index").read_text() == "Club: bear moose zebra"


def test_a_new_page_does_not_replace_the_users_file_of_that_name(dataset, new_list):
    write_list(dataset / "site/words/zebra", ["mine"])
    before = read_snapshot(dataset)
    with pytest.raises(WordloreError, match="zebra already exists"):
        build(dataset, new_list)
    assert read_snapshot(dataset) == before


def test_user_tables_and_file_permissions_survive_a_reset(dataset, new_list):
    edit_database(
        dataset,
        "create table mine as from words; create schema notes; "
        "create view notes.counted as select count(*) from main.game; create macro my(a) as a + 1",
    )
    (dataset / "wordlore.duckdb").chmod(0o600)
    build(dataset, new_list, reset=True, game_length=5)
    assert run_query(dataset, "select my(count(*)), (from notes.counted) from mine") == [(4, 2)]
    assert (dataset / "wordlore.duckdb").stat().st_mode & 0o777 == 0o600


def test_the_users_table_with_a_stages_name_is_not_dropped(dataset, new_list):
    build_stage(dataset, "ingest", files=[new_list])
    edit_database(dataset, "create table Game as select 42")
    with pytest.raises(WordloreError, match="a table named game that Wordlore did not create"):
        build(dataset)
    assert run_query(dataset, "from game") == [(42,)]


@pytest.mark.parametrize(
    "name", ['~ it\'s "a" [b]*#é;%20{{c}}\n:memory:', "why?", "a\\b", os.fsdecode(b"caf\xe9")]
)
def test_paths_may_contain_special_characters(toy_stages, tmp_path, new_list, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    path = Path(name)
    build(path, new_list, temp_dir=path / path)
    build(path, game_length=5)
    assert read_game_words(path) == ["moose", "zebra"]
    assert list_names(tmp_path) == sorted(["new.txt", name])


def test_non_directory_path_is_an_error(dataset, new_list):
    for path, message in (
        (new_list, "is not a directory"),
        (new_list / "below", "Not a directory"),
    ):
        with pytest.raises(WordloreError, match=message):
            build(path, new_list)
        with pytest.raises(WordloreError, match=message):
            build(dataset, temp_dir=path)


def test_a_dataset_can_be_moved(dataset, tmp_path):
    assert build(shutil.move(dataset, tmp_path / "moved")).executed_stages == []
