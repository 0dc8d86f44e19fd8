"""A failed, interrupted or killed build leaves the last dataset and site intact."""

import errno
import os
import resource
import signal
import subprocess
import sys

import pytest

import wordlore
from tests.dataset.support import (
    NAMES_AFTER_CHANGE,
    NEW_WORDS,
    OLD_WORDS,
    PUBLISHED_NAMES,
    TOY_COMMAND,
    build,
    list_names,
    read_game_words,
    read_snapshot,
    start_paused_build,
)
from tests.support import ROOT, write_list
from wordlore import WordloreError
from wordlore.dataset import atomic_replace
from wordlore.dataset.temp_directories import create_temp_directory
from wordlore.site.preview import create_preview_server


def test_failed_build_changes_no_file_and_stores_no_option(dataset, new_list, monkeypatch):
    before = read_snapshot(dataset)
    monkeypatch.setenv("TOY_FAILURE_MODE", "fail")
    with pytest.raises(WordloreError, match="The toy broke"):
        build(dataset, new_list, game_length=5)
    assert (read_snapshot(dataset), list_names(dataset)) == (before, PUBLISHED_NAMES)
    assert build(dataset).executed_stages == []


def test_failed_first_build_leaves_no_directory(toy_stages, new_list, tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_FAILURE_MODE", "fail")
    with pytest.raises(WordloreError, match="The toy broke"):
        build(tmp_path / "data" / "build", new_list)
    assert list_names(tmp_path) == ["new.txt"]


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_interrupted_build_removes_its_temporary_files(dataset, new_list, signal_number):
    before = read_snapshot(dataset)
    with start_paused_build(dataset, new_list) as child:
        child.send_signal(signal_number)
        assert child.wait(30) == 130
        assert "Traceback" not in child.stderr.read()
    assert (read_snapshot(dataset), list_names(dataset)) == (before, PUBLISHED_NAMES)


def test_next_build_removes_orphaned_temporary_directories(dataset, new_list, tmp_path):
    before, temp = read_snapshot(dataset), tmp_path / "temp"
    temp.mkdir()
    (temp / "mine.txt").write_text("mine")
    with start_paused_build(dataset, new_list, "--temp-dir", temp):
        pass
    assert read_snapshot(dataset) == before
    assert len(list_names(dataset)) > len(PUBLISHED_NAMES)
    assert len(list_names(temp)) > 1
    assert build(dataset).executed_stages == []
    assert (list_names(dataset), list_names(temp)) == (PUBLISHED_NAMES, ["mine.txt"])


def test_locked_temporary_directory_is_not_removed(tmp_path):
    with create_temp_directory(tmp_path) as first, create_temp_directory(tmp_path) as second:
        assert first.is_dir()
        assert second.is_dir()
    assert list_names(tmp_path) == []


@pytest.mark.parametrize("size_factor", [0.5, 1.5], ids=["for the copy", "for new tables"])
def test_file_size_limit_is_reported(dataset, size_factor):
    before = read_snapshot(dataset)
    limit = int(len(before["wordlore.duckdb"]) * size_factor)
    result = subprocess.run(
        [*TOY_COMMAND, "build", "--padding-rows", "900000", "--dataset", dataset],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2
    assert "File too large. The last good build is untouched" in result.stderr.splitlines()[-1]
    assert (read_snapshot(dataset), list_names(dataset)) == (before, PUBLISHED_NAMES)


RENAMED = ["docs", "mkdocs.yml", "site", "wordlore.duckdb"]


@pytest.mark.parametrize("name", RENAMED)
@pytest.mark.parametrize("is_after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_error_at_any_rename_rolls_back_the_others(tmp_path, monkeypatch, name, is_after, error):
    for directory in ("ready", "live"):
        for path in ("docs/a", "site/a", "mkdocs.yml", "wordlore.duckdb"):
            write_list(tmp_path / directory / path, [directory])
    before, move = read_snapshot(tmp_path / "live"), atomic_replace._move_into_position

    def move_or_fail(new, destination):
        if is_after or destination.name != name:
            move(new, destination)
        if destination.name == name:
            raise error

    monkeypatch.setattr(atomic_replace, "_move_into_position", move_or_fail)
    with pytest.raises(type(error)):
        atomic_replace.publish(tmp_path / "ready", tmp_path / "live", RENAMED)
    assert (read_snapshot(tmp_path / "live"), list_names(tmp_path / "live")) == (before, RENAMED)


def test_full_disk_at_the_last_rename_is_reported(dataset, new_list, monkeypatch):
    before, move = read_snapshot(dataset), atomic_replace._move_into_position

    def move_or_fail(new, destination):
        if destination.name == "wordlore.duckdb":
            raise OSError(errno.ENOSPC, "No space left on device")
        move(new, destination)

    with monkeypatch.context() as patch, pytest.raises(WordloreError, match="No space left"):
        patch.setattr(atomic_replace, "_move_into_position", move_or_fail)
        build(dataset, new_list)
    assert read_snapshot(dataset) == before
    build(dataset, new_list)
    assert (read_game_words(dataset), list_names(dataset / "site/words"), list_names(dataset)) == (
        NEW_WORDS,
        NEW_WORDS,
        NAMES_AFTER_CHANGE,
    )


def test_sigint_during_the_renames_is_ignored(dataset, new_list):
    command = [*TOY_COMMAND, "build", new_list, "--dataset", dataset]
    env = os.environ | {"TOY_FAILURE_MODE": "late"}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (result.returncode, "Stopped" in result.stderr) == (0, False)
    assert read_game_words(dataset) == list_names(dataset / "site/words") == NEW_WORDS


def test_sigint_during_imports_prints_no_traceback():
    code = """
import signal, sys
sys.addaudithook(lambda e, a: e == "import" and a[0] == "typer" and signal.raise_signal(2))
import wordlore.__main__
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "Stopped.\n")


def test_kill_between_renames_is_detected_and_repaired(dataset, new_list):
    old_file = (dataset / "wordlore.duckdb").read_bytes()
    build(dataset, new_list)
    (dataset / "wordlore.duckdb").write_bytes(old_file)
    assert "is missing or modified" in wordlore.status(dataset).stages[-1].reason
    with pytest.raises(WordloreError, match="an interrupted build"):
        create_preview_server(dataset, 0)
    assert build(dataset).executed_stages == ["site"]
    assert list_names(dataset / "site/words") == OLD_WORDS


def test_kill_during_the_site_rename_preserves_user_files(dataset):
    write_list(dataset / "site/CNAME", ["mine"])
    (dataset / "site").rename(atomic_replace._get_backup_path(dataset / "site"))
    assert build(dataset).executed_stages == []
    assert ((dataset / "site/CNAME").read_text(), list_names(dataset)) == (
        "mine\n",
        PUBLISHED_NAMES,
    )
