"""Helpers that build with the toy pipeline, in this process or in a subprocess."""

import dataclasses
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import duckdb

import wordlore
from tests.dataset import toy
from tests.support import ROOT
from wordlore.builder import build as building
from wordlore.builder.command import Command
from wordlore.core.reporting import Reporter

OLD_WORDS = ["ant", "bear", "horse"]
NEW_WORDS = ["bear", "moose", "zebra"]
ALL_STAGES = ["ingest", "normalise", "game", "site"]
PUBLISHED_NAMES = ["docs", "mkdocs.yml", "site", "wordlore-paths.json", "wordlore.duckdb"]
NAMES_AFTER_CHANGE = sorted([*PUBLISHED_NAMES, "wordlore-previous.duckdb"])
TOY_COMMAND = [sys.executable, "-m", "tests.dataset.toy"]


class Recorder(Reporter):
    def __init__(self):
        self.messages = ""
        self.executed_stages = []

    def note(self, message):
        self.messages += message + "\n"

    warn = note

    def track_progress(self, description, total=None):
        if description in ALL_STAGES and description not in self.executed_stages:
            self.executed_stages.append(description)
        return super().track_progress(description, total)


def build(dataset, *files, **options):
    return _run(Command.parse_build(dataset, {"files": files or None, **options}))


def build_stage(dataset, name, **options):
    return _run(Command.parse_stage(toy.STAGES[ALL_STAGES.index(name)], dataset, options))


def _run(command):
    recorder = Recorder()
    building.build(command, recorder)
    return recorder


def use_game(monkeypatch, *tasks):
    """Replace the toy game's tasks with `tasks`."""
    render = dataclasses.replace(toy.SITE_TASK, dependencies=(tasks[-1],))
    game = dataclasses.replace(toy.GAME, tasks=tasks)
    stages = (*toy.STAGES[:2], game, dataclasses.replace(toy.SITE, tasks=(render,)))
    monkeypatch.setattr("wordlore.builder.stages.STAGES", stages)


def read_game_words(dataset):
    with wordlore.connect(dataset) as connection:
        return [word for (word,) in connection.execute("from game_view").fetchall()]


def list_names(directory):
    return sorted(path.name for path in directory.iterdir())


def read_snapshot(directory):
    """Return the bytes of each non-temporary file under `directory`, by relative path."""
    return {
        str(path.relative_to(directory)): path.read_bytes()
        for path in directory.rglob("*")
        if path.is_file()
        and not re.search(r"\.wordlore-(tmp-|lock)", str(path.relative_to(directory)))
    }


def edit_database(dataset, sql):
    """Run `sql` on the database file with a plain DuckDB client."""
    with duckdb.connect(dataset / "wordlore.duckdb") as connection:
        connection.execute(sql)


@contextmanager
def _spawn_process(command, **env):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | env, text=True, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


@contextmanager
def start_paused_build(dataset, *args):
    """Yield a build subprocess that is paused before it publishes, until it reads a line."""
    command = [*TOY_COMMAND, "build", *map(str, args), "--dataset", str(dataset)]
    with _spawn_process(command, TOY_FAILURE_MODE="wait") as child:
        assert child.stdout.readline() == "waiting\n", child.stderr.read()
        yield child


_CLIENT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
for line in sys.stdin:
    print(connection.execute(line).fetchall(), flush=True)
"""


@contextmanager
def open_client(dataset, *, read_only):
    """Yield a function that runs a statement in a DuckDB client subprocess."""
    file = str(dataset / "wordlore.duckdb")
    with _spawn_process([sys.executable, "-c", _CLIENT, file, str(read_only)]) as child:

        def execute(sql):
            print(sql, file=child.stdin, flush=True)
            output = child.stdout.readline().strip()
            assert output, child.stderr.read()
            return output

        execute("select 1")
        yield execute
