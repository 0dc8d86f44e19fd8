"""Benchmark the time and peak memory of whole builds, with and without `--memory-limit 64MB`."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from bench.harness import WORDLORE, Bench, measure, print_table
from bench.scale import write_larger_list

_LIMITS = {"No limit": (), "64MB": ("--memory-limit", "64MB")}


def _measure_builds(word_list: Path, dataset: Path) -> Iterator[str]:
    for flags in _LIMITS.values():
        shutil.rmtree(dataset, ignore_errors=True)
        result = measure(*WORDLORE, "build", word_list, *flags, "--dataset", dataset)
        yield f"{result.seconds:.1f} s, {result.megabytes:,.0f} MB"


def run(bench: Bench) -> None:
    measure(*WORDLORE, "jotto", "--dataset", bench.get_dataset("sgb-words.txt"))  # Compiles.
    word_lists = {
        "words_alpha": bench.lists / "words_alpha.txt.gz",
        "Ten times the default list": write_larger_list(bench.directory / "larger.tsv"),
    }
    print_table(
        "Whole builds: seconds, and the peak memory of all processes",
        ["List", *_LIMITS],
        (
            [name, *_measure_builds(path, bench.directory / "d")]
            for name, path in word_lists.items()
        ),
    )
