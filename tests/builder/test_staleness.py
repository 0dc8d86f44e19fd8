"""Neither a kill during publication nor a library upgrade leaves stale results undetected."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

import wordlore
from tests.dataset.support import OLD_WORDS, build, read_game_words
from tests.support import ROOT, write_list
from wordlore.builder.stages import STAGES
from wordlore.dataset import atomic_replace
from wordlore.lexicon.definitions import sources
from wordlore.site.data_files import DataFiles
from wordlore.tasks import task

#: Dependencies that cannot change a stored result.
INFRASTRUCTURE_LIBRARIES = {
    "humanfriendly",
    "platformdirs",
    "portalocker",
    "rich",
    "tomli-w",
    "typer",
    "watchfiles",
    "xxhash",
}


def simulate_upgrade(monkeypatch, library):
    read_version = task.read_version
    monkeypatch.setattr(
        task, "read_version", lambda name: "99.0" if name == library else read_version(name)
    )


@pytest.mark.parametrize("last_renamed", ["wordlore-paths.json", "wordlore.duckdb"])
def test_edits_are_detected_after_a_kill_during_publication(
    toy_stages, tmp_path, monkeypatch, last_renamed
):
    dataset, killed_dataset = tmp_path / "dataset", tmp_path / "killed"
    ban_file = write_list(tmp_path / "ban.txt", ["ant"])
    build(dataset, write_list(tmp_path / "words.txt", OLD_WORDS), exclude=ban_file)
    rename = atomic_replace._move_into_position

    def rename_and_snapshot(source, destination):
        """Copy the directory in the state in which SIGKILL would leave it."""
        rename(source, destination)
        if destination == dataset / last_renamed:
            shutil.copytree(dataset, killed_dataset)

    monkeypatch.setattr(atomic_replace, "_move_into_position", rename_and_snapshot)
    write_list(ban_file, ["bear"])
    build(dataset)

    write_list(ban_file, ["horse"])
    assert not wordlore.status(killed_dataset).is_current
    build(killed_dataset)
    assert read_game_words(killed_dataset) == ["ant", "bear"]
    assert not list(killed_dataset.glob(".wordlore-old-*"))


def test_a_library_upgrade_reruns_only_the_stages_that_depend_on_it(dataset, monkeypatch):
    simulate_upgrade(monkeypatch, "simplemma")
    ingest, normalise, *_ = wordlore.status(dataset).stages
    assert ingest.is_current
    assert re.fullmatch(r"simplemma was \S+ and is now 99.0", normalise.reason)
    assert build(dataset).executed_stages == ["normalise", "game", "site"]
    assert wordlore.status(dataset).is_current


def test_a_library_upgrade_invalidates_cached_definitions_and_site_files(tmp_path, monkeypatch):
    glossary = write_list(tmp_path / "glossary.tsv", ["word\tmeaning", "brick\tA block of clay."])
    dataset = tmp_path / "dataset"
    wordlore.build(["brick", "ghost"], dataset=dataset, definitions=glossary, downloads=False)
    parsed_names, reuse_results = [], []
    read_glossary, reuse = sources.read_glossary, DataFiles._reuse_group

    def record_read(file, reporter):
        parsed_names.append(file.name)
        return read_glossary(file, reporter)

    def record_reuse(*arguments):
        reuse_results.append(is_reused := reuse(*arguments))
        return is_reused

    monkeypatch.setattr(sources, "read_glossary", record_read)
    monkeypatch.setattr(DataFiles, "_reuse_group", record_reuse)
    simulate_upgrade(monkeypatch, "chardet")
    wordlore.build(dataset=dataset)
    assert parsed_names == ["glossary.tsv"]
    assert set(reuse_results) == {False}


def test_every_dependency_is_in_a_cache_key_or_is_infrastructure():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["wordfreq"]
    names = {re.match(r"[\w-]+", requirement)[0] for requirement in requirements}
    versions = {}
    for stage in STAGES:
        for stage_task in stage.tasks:
            versions |= stage_task.get_library_versions()
    assert names - versions.keys() <= INFRASTRUCTURE_LIBRARIES
    assert None not in versions.values()


def test_a_version_is_read_without_importing_the_library(tmp_path):
    write_list(tmp_path / "example-1.2.dist-info/METADATA", ["Name: example", "Version: 1.2"])
    write_list(tmp_path / "example.py", ["raise AssertionError"])
    script = "from wordlore.tasks.task import read_version as r; print(r('example'), r('absent'))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output == "1.2 None\n"
