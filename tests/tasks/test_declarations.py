"""The declarations of the real stages, and the references that are strings."""

import importlib
import pkgutil
import re
import tomllib
from collections import Counter

import pytest

import wordlore
from tests.builder.test_edits import find_differences
from tests.support import ROOT
from wordlore.builder import executor, stages
from wordlore.builder.stages import STAGES
from wordlore.cli.command_table import COMMANDS
from wordlore.core import paths
from wordlore.dataset.connect import open_dataset
from wordlore.games.registry import GAMES
from wordlore.site.game_hooks import get_game_hooks
from wordlore.site.stage import SITE
from wordlore.tasks.relations import list_relations
from wordlore.tasks.state import TaskState

WORDS = ["fjord", "gucks", "nymph", "waltz", "vibex", "ghost", "ghosts", "cats", "it's"]
OPTIONS = {"players": 2, "trees": 2, "threads": 1, "definitions": "none", "console": False}


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return wordlore.build(WORDS, dataset=tmp_path_factory.mktemp("dataset"), **OPTIONS).parent


def test_each_task_is_declared_after_its_dependencies_and_names_real_options():
    seen = set()
    for stage in STAGES:
        assert stage.name in [task.name for task in stage.tasks]
        for task in stage.tasks:
            assert {*task.dependencies, *task.order_only_dependencies} <= seen, task.name
            assert set(task.option_names or ()) <= {
                option.name for option in stage.declared_options
            }
            assert set(task.upstream_option_names) <= stages.get_all_options().keys()
            seen.add(task)
    assert len({task.name for task in seen}) == len(seen)


def test_each_relation_is_declared_by_exactly_one_task(dataset):
    with open_dataset(dataset) as db:
        names = {name for name in list_relations(db) if not name.startswith("internal.")}
        records = TaskState(db).records.values()
    owner_counts = Counter(name for record in records for name in record.relations)
    assert {name for name in names if owner_counts[name] != 1} == {"main.settings"}


def delay_site_tables(nodes):
    return sorted(nodes, key=lambda node: node in SITE.tasks and bool(node.work_relations))


@pytest.mark.parametrize("reorder", [reversed, delay_site_tables])
def test_the_result_is_the_same_with_other_priorities(dataset, tmp_path, monkeypatch, reorder):
    """A task then runs before one that it reads, unless it declares that dependency."""
    run_dag = executor.run_dag

    def run_reordered(graph, *arguments):
        run_dag({node: graph[node] for node in reorder(graph)}, *arguments)

    monkeypatch.setattr(executor, "run_dag", run_reordered)
    wordlore.build(WORDS, dataset=tmp_path, **OPTIONS)
    assert not find_differences(dataset, tmp_path)


def test_every_string_reference_to_a_module_or_function_resolves():
    modules = {entry.module for entry in COMMANDS.values() if entry.module}
    assert all(importlib.import_module(f"wordlore.cli.{name}").app for name in modules)
    assert get_game_hooks().keys() == {game.name for game in GAMES}
    assert all(getattr(wordlore, name) for name in wordlore.__all__)
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    assert callable(pkgutil.resolve_name(scripts["wordlore"]))


def test_every_string_reference_to_a_sql_file_resolves():
    directories = "|".join(path.name for path in paths.SQL.iterdir())
    call = re.compile(rf'\.(?:run|fetch_\w+)\(\s*"((?:{directories})/\w+(?::\w+)?)"')
    sources = (path.read_text("utf-8") for path in paths.PACKAGE.rglob("*.py"))
    references = {reference for source in sources for reference in call.findall(source)}
    assert len(references) > 100
    for reference in references:
        file, _, part = reference.partition(":")
        text = (paths.SQL / f"{file}.sql").read_text("utf-8")
        assert not part or f"-- name: {part}\n" in text, reference
