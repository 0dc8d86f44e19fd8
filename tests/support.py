"""Shared test helpers: run the command, create small datasets, and find the reference lists."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from unittest import mock

import portalocker
import pytest

import wordlore
from scripts.make_options_page import walk_commands
from wordlore.builder.build import build
from wordlore.builder.command import Command
from wordlore.builder.stages import STAGES
from wordlore.cli.app import create_command_tree, run_command_line
from wordlore.core.reporting import Reporter
from wordlore.dataset.connect import attach
from wordlore.dataset.database import Database
from wordlore.dataset.storage import create_connection

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "wordlore"]
#: The headless shell is first: it has the same engine, and takes half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


FLAG_PATTERN = r"(?<![\w-])--[a-z][a-z-]*"
#: The flags of each command. They are fixed on import, which must precede any patch of the stages.
FLAGS = {
    name: {"--help"}.union(*(option.opts + option.secondary_opts for option in command.params))
    for name, command in walk_commands(create_command_tree())
}


def find_unknown_flags(text, printed_by):
    """Return the flags in `text` that neither the commands `printed_by` nor one it quotes take."""
    unknown_flags = set()
    for command in FLAGS:
        for quoted in re.findall(rf"`wordlore {command}\b(?:` takes [^)]*|[^`]*`)", text):
            unknown_flags |= set(re.findall(FLAG_PATTERN, quoted)) - FLAGS[command]
            text = text.replace(quoted, "")
            if "` takes" in quoted:
                text = re.sub("|".join(re.findall(FLAG_PATTERN, quoted)) or "$^", "", text)
    return unknown_flags | set(re.findall(FLAG_PATTERN, text)).difference(
        *map(FLAGS.get, printed_by)
    )


def run_cli(*args, stdin="", cwd=".", fails=False):
    """Run `wordlore` in this process, and assert that its exit code is non-zero only if `fails`."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for name, text in {"stdin": stdin, "stdout": "", "stderr": ""}.items()
    }
    with mock.patch.multiple(sys, **streams), contextlib.chdir(cwd):
        exit_code = run_command_line([*map(str, args)])
    stdout, stderr = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    command = next((name for name in FLAGS if " ".join(map(str, args)).startswith(name)), None)
    for line in stderr.splitlines() if command and not fails else ():
        # An error may quote the flag that it rejects, and diff names the options of a build.
        assert not find_unknown_flags(line, [command, *["build"] * (command == "diff")]), line
    return _assert_outcome(subprocess.CompletedProcess(args, exit_code, stdout, stderr), fails)


def spawn_cli(*args, stdin="", cwd=None, fails=False):
    """Run `wordlore` in a subprocess, which is much slower than `run_cli`."""
    command = [*COMMAND, *map(str, args)]
    result = subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, encoding="utf-8")
    return _assert_outcome(result, fails)


def _assert_outcome(result, fails):
    assert "Traceback" not in result.stderr, result.stderr
    assert (result.returncode != 0) == fails, result.stdout + result.stderr
    return result


def run_stage(dataset, name, **options):
    """Build the stage `name` and its dependencies in this process, and return its headlines."""
    (stage,) = (stage for stage in STAGES if stage.name == name)
    return build(Command.parse_stage(stage, Path(dataset), options), Reporter()).headlines


_get_shared_connection = cache(create_connection)


def run_query(dataset, sql, *values):
    """Return the rows of `sql`. Unlike `wordlore.connect`, this reuses one DuckDB instance."""
    with Database(_get_shared_connection().cursor()) as db:
        try:
            attach(db, Path(dataset), "wordlore")
            db.use_decoded_relations()
            return db.connection.execute(sql, list(values)).fetchall()
        finally:
            db.connection.execute("use memory; detach database if exists wordlore")


def write_list(path, words):
    """Write `words`, an iterable or a dictionary of each word's tier, to `path`, and return it."""
    sizes = {"common": 35, "familiar": 60, "rare": 80}
    if isinstance(words, dict):
        lines = ["word\tscowl_size", *(f"{word}\t{sizes[tier]}" for word, tier in words.items())]
    else:
        lines = list(words)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def create_dataset(directory, words, stages="normalise", **options):
    """Return a dataset of `stages` in `directory`. `words` is a path, or as in `write_list`."""
    source = words if isinstance(words, Path) else write_list(directory / "words.txt", words)
    wordlore.build(source, dataset=directory / "dataset", stages=stages, **options)
    return directory / "dataset"


def get_shared_directory(tmp_path_factory, name, populate):
    """Return a read-only directory that `populate` fills once for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    directory = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared" / name
    directory.mkdir(parents=True, exist_ok=True)
    with portalocker.Lock(directory / "lock", timeout=600):
        if not (directory / "populated").exists():
            populate(directory)
            (directory / "populated").touch()
    return directory


def require(value, skip_reason):
    """Return `value` or, if it is falsy, skip the test. `skip_reason` says what to install."""
    return value or pytest.skip(skip_reason)


def find_chromium():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    return require(executable, "install Chromium (apt install chromium-headless-shell)")


def get_reference_list(name):
    skip_reason = "set WORDLORE_REFERENCE_LISTS to the directory of the lists in docs/benchmarks.md"
    directory = require(os.environ.get("WORDLORE_REFERENCE_LISTS"), skip_reason)
    return Path(directory).resolve() / name


def get_setting(dataset, name):
    return run_query(dataset, "select value from settings where name = ?", name)[0][0]
