"""Benchmark whole commands: clean builds, single stages and start-up."""

import gzip
import random
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness import Bench, format_comparison, measure, measure_interleaved, print_table

FRENCH = Path("/usr/share/hunspell/fr_FR.dic")
POLISH = Path("/usr/share/dict/polish")

#: Returns the seconds that the named release takes.
Workload = Callable[[str], float]
Arguments = tuple[object, ...]


@dataclass(frozen=True)
class Workloads:
    """Creates workloads. Each release has its own datasets under the benchmark's directory."""

    bench: Bench

    def time_command(self, release: str, dataset: str, arguments: Arguments) -> float:
        path = self.bench.directory / release / dataset
        return measure(*self.bench.releases[release], *arguments, "--dataset", path).seconds

    def create_clean(self, *commands: Arguments, setup: tuple[Arguments, ...] = ()) -> Workload:
        """Return a workload that times `commands` on a new dataset, after the untimed `setup`."""

        def run_workload(release: str) -> float:
            shutil.rmtree(self.bench.directory / release / "clean", ignore_errors=True)
            seconds = [self.time_command(release, "clean", step) for step in (*setup, *commands)]
            return sum(seconds[len(setup) :])

        return run_workload

    def create_query(self, *arguments: str) -> Workload:
        """Return a workload that times one command on a built dataset of enable1."""

        def run_workload(release: str) -> float:
            if not (self.bench.directory / release / "enable1").exists():
                build = ("build", self.bench.lists / "enable1.txt.gz", "--frequencies", "default")
                self.time_command(release, "enable1", build)
            return self.time_command(release, "enable1", arguments)

        return run_workload


def _list_workloads(bench: Bench) -> Iterator[tuple[str, Workload, int]]:
    """Yield the title, the workload and the number of runs of each row."""
    workloads, alpha = Workloads(bench), bench.lists / "words_alpha.txt.gz"
    small_list, polish_sample = bench.directory / "small.txt", bench.directory / "polish.txt"
    english_words = gzip.decompress((bench.lists / "enable1.txt.gz").read_bytes()).decode().split()
    small_list.write_text("\n".join(random.Random(0).sample(english_words, 400)), encoding="utf-8")
    polish_sample.write_text("kot\npies\nżółw\nksiążka\nrzeka\nmiasto\n", encoding="utf-8")
    normalised: tuple[Arguments, ...] = (("ingest", alpha), ("normalise",))

    # The first run of these two fills the kernel and lemma caches, and the median discards it.
    yield "`build`, 400 English words", workloads.create_clean(("build", small_list)), 3
    build_polish = ("build", polish_sample, "--language", "pl")
    yield "`build`, six Polish words", workloads.create_clean(build_polish), 3
    yield "`build`, the default list", workloads.create_clean(("build",)), 3
    for path, language, runs in [(FRENCH, "fr", 3), (POLISH, "pl", 1)]:
        if path.exists():
            build = ("build", path, "--language", language)
            yield f"`build {path.name}`", workloads.create_clean(build), runs
    yield "`sql 'select 1'`", workloads.create_query("sql", "select 1"), 9
    yield "`hint ghost gh`", workloads.create_query("hint", "ghost", "gh"), 9
    yield "`build` with no stale task", workloads.create_query("build"), 9

    def time_sets_from_file(release: str) -> float:
        # Before 0.5, `sets` took no word list.
        commands = [("sets", alpha)] if release == "current" else [("ingest", alpha), ("sets",)]
        return workloads.create_clean(*commands)(release)

    yield "`sets words_alpha.txt.gz`", time_sets_from_file, 3
    for command in ("ghost --players 2", "sets --words 4 --engine memory"):
        workload = workloads.create_clean((*command.split(),), setup=normalised)
        yield f"`{command}`, words_alpha", workload, 3


def run(bench: Bench) -> None:
    rows = (
        [title, *format_comparison(measure_interleaved(workload, [*bench.releases], runs))]
        for title, workload, runs in _list_workloads(bench)
    )
    print_table("Whole commands, in seconds", bench.comparison_header, rows)
