"""Benchmark the cost of an edit: `build`, `check`, `serve --watch` and the changed site files."""

import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.harness import Bench, format_comparison, measure, measure_interleaved, print_table
from wordlore.dataset.outputs import hash_files

_RUNS = 3
_BANNED_WORD = "aberration"


@dataclass(frozen=True)
class Project:
    """A project of one release, with a file of banned words and a file of added words."""

    command: Sequence[str]
    directory: Path

    def create(self, *arguments: object) -> None:
        """Build the project with no edit, and keep a copy of the result for `restore`."""
        self.directory.mkdir(parents=True)
        self.write_edit()
        self.time_command("init", *arguments, "--exclude", "bans.txt", "--add", "added.txt")
        self.time_command("build")
        shutil.copytree(self.directory / "data", self.directory / "unedited")

    def write_edit(self, banned: str = "", added: str = "") -> None:
        (self.directory / "bans.txt").write_text(banned, encoding="utf-8")
        (self.directory / "added.txt").write_text(added, encoding="utf-8")

    def restore(self) -> None:
        self.write_edit()
        shutil.rmtree(self.directory / "data")
        shutil.copytree(self.directory / "unedited", self.directory / "data")

    def time_command(self, *arguments: object) -> float:
        return measure(*self.command, *arguments, cwd=self.directory).seconds

    def time_edit(self, command: str, banned: str = "", added: str = "") -> float:
        """Return the seconds that `command` takes after one edit of the unedited project."""
        self.restore()
        self.write_edit(banned, added)
        return self.time_command(*command.split())

    def count_changed_files(self) -> int:
        """Return the number of site files with a new path or content, excluding downloads."""
        old, new = (
            hash_files(self.directory / name / "build/site") for name in ("unedited", "data")
        )
        return sum(not name.startswith("downloads/") for name, _ in new.items() - old.items())

    def time_watch(self) -> float:
        """Return the median seconds from saving a ban until `serve --watch` has rebuilt."""
        self.restore()
        with subprocess.Popen(
            [*self.command, "serve", "--watch", "--port", "0"],
            cwd=self.directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as server:
            assert server.stdout
            server.stdout.readline()
            seconds = []
            for banned in [_BANNED_WORD, ""] * _RUNS:
                start = time.perf_counter()
                self.write_edit(banned)
                next(line for line in server.stdout if line.startswith("Since the last build"))
                seconds.append(time.perf_counter() - start)
            server.terminate()
        return statistics.median(seconds[::2])


def _measure_edits(projects: Sequence[Project]) -> Iterator[list[str]]:
    for command, title, (banned, added), runs in [
        ("build", f"banning {_BANNED_WORD}", (_BANNED_WORD, ""), _RUNS),
        ("build --no-site", "that ban", (_BANNED_WORD, ""), _RUNS),
        ("check", "that ban", (_BANNED_WORD, ""), _RUNS),
        ("build", "banning abbey", ("abbey", ""), 1),
        ("build", "adding wordlorist", ("", "wordlorist"), 1),
    ]:
        workload = partial(Project.time_edit, command=command, banned=banned, added=added)
        seconds = measure_interleaved(workload, projects, runs)
        yield [f"`{command}` after {title}", *format_comparison(seconds)]
        if command == "build":
            counts = [project.count_changed_files() for project in projects]
            yield ["Site files changed", *format_comparison(counts, digits=0)]
    seconds = [project.time_watch() for project in projects]
    yield ["`serve --watch`, from save to page", *format_comparison(seconds)]


def run(bench: Bench) -> None:
    projects = [
        Project(command, bench.directory / name) for name, command in bench.releases.items()
    ]
    for project in projects:
        options = ("--frequencies", "default", "--definitions", "wordnet")
        project.create(bench.lists / "enable1.txt.gz", *options)
    print_table("Edits of enable1, in seconds", bench.comparison_header, _measure_edits(projects))
