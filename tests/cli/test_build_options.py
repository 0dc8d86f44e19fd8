"""The options of `build` and `status` that scripts use."""

import dataclasses
import json
import os

import pytest

import wordlore
from tests.dataset import toy
from tests.dataset.support import (
    OLD_WORDS,
    build,
    build_stage,
    edit_database,
    read_game_words,
    read_snapshot,
    use_game,
)
from tests.support import run_cli
from wordlore import WordloreError
from wordlore.core.reporting import Reporter
from wordlore.tasks.stage import RunSettings


def add_game_hook(monkeypatch, hook):
    """Call `hook` with the toy game task's arguments after that task runs."""

    def run_game(*arguments):
        toy.create_game_tables(*arguments)
        hook(*arguments)

    use_game(monkeypatch, dataclasses.replace(toy.GAME_TASK, run=run_game))


def test_status_reports_the_inputs_and_the_stale_stages(dataset):
    build_stage(dataset, "game", length=4)
    status = json.loads(run_cli("status", "--dataset", dataset, "--format", "json").stdout)
    assert status["version"] == wordlore.__version__
    assert [(file["option"], file["name"]) for file in status["files"]] == [("lists", "old.txt")]
    assert status["options"] == {"game-length": 4}
    assert "3 English words" in "".join(status["headlines"])
    assert [(stage["name"], stage["is_current"]) for stage in status["stages"][2:]] == [
        ("game", True),
        ("site", False),
    ]
    edit_database(dataset, "drop table game")
    assert (
        "game       out of date: its table game" in run_cli("status", "--dataset", dataset).stdout
    )
    build(dataset)
    assert wordlore.status(dataset).is_current
    assert isinstance(wordlore.status(dataset), wordlore.Status)


def test_dry_run_gives_reasons_and_changes_nothing(dataset):
    before = read_snapshot(dataset)
    assert run_cli(
        "build", "--dataset", dataset, "--dry-run", "--language", "fr"
    ).stdout.splitlines()[:3] == [
        "ingest: would be skipped.",
        "normalise: would run, as --language was not given and is now fr.",
        "game: would run, as it depends on normalise.",
    ]
    assert read_snapshot(dataset) == before


def test_no_site_defers_the_site_and_stores_its_options(dataset):
    assert build(dataset, site=False, site_name="Club").executed_stages == []
    assert "--site-name was Toy" in wordlore.status(dataset).stages[-1].reason
    run = build(dataset, site=False, game_length=5)
    assert (run.executed_stages, "out of date: site" in run.messages) == (["game"], True)
    assert (dataset / "site/index").read_text() == "Toy: " + " ".join(OLD_WORDS)
    build(dataset)
    assert (dataset / "site/index").read_text() == "Club: horse"


def test_quiet_prints_only_warnings(dataset, monkeypatch):
    add_game_hook(monkeypatch, lambda context, _: context.reporter.warn("Odd."))
    result = run_cli("build", "--dataset", dataset, "--force", "--quiet")
    assert (result.stdout, result.stderr) == ("", "Warning: Odd.\n")


def test_strict_fails_on_a_warning_even_from_a_cached_stage(dataset, monkeypatch):
    add_game_hook(
        monkeypatch, lambda context, options: options.length == 5 and context.reporter.warn("Odd.")
    )
    build(dataset, strict=True, game_length=4)
    with pytest.raises(WordloreError, match="--strict makes an error"):
        build(dataset, strict=True, game_length=5)
    assert read_game_words(dataset) == ["bear", "horse"]
    build(dataset, game_length=5)
    assert "Warning: Odd." in run_cli("build", "--dataset", dataset, "--strict", fails=True).stderr


def test_memory_limit_is_stored_and_applied_without_invalidating_tasks(dataset, monkeypatch):
    settings = []
    query = "select current_setting('memory_limit'), current_setting('threads')"
    add_game_hook(
        monkeypatch,
        lambda context, _: settings.extend(context.db.connection.execute(query).fetchall()),
    )
    build(dataset)
    assert build(dataset, memory_limit="48MiB").executed_stages == []
    build(dataset, game_length=4)
    assert settings == [("48.0 MiB", 1)]


def test_thread_count_is_capped_at_the_core_count(dataset):
    assert RunSettings(dataset, Reporter(), threads=1024).thread_count <= os.cpu_count()


def test_report_has_the_timing_of_each_task(dataset):
    result = run_cli("build", "--dataset", dataset, "--force", "--format", "json")
    assert all(not timing["is_cached"] for timing in json.loads(result.stdout)["timings"])
    timings = {
        timing.task: timing for timing in wordlore.check(dataset=dataset, game_length=5).timings
    }
    assert (timings["ingest"].is_cached, timings["ingest"].seconds) == (True, 0)
    assert not timings["game"].is_cached and timings["game"].seconds > 0


def test_verbose_lists_only_the_slowest_tasks_that_ran(dataset):
    stderr = run_cli("build", "--dataset", dataset, "--verbose", "--site-name", "Club").stderr
    assert stderr.partition("Slowest tasks:")[2].split()[1:] == ["s", "site"]
