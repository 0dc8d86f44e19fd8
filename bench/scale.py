"""Benchmark the time and memory of each stage, on the default list and one ten times its size."""

import gzip
import random
from collections import defaultdict
from pathlib import Path

import wordlore
from bench.harness import WORDLORE, Bench, measure, print_table
from wordlore.builder.stages import STAGES
from wordlore.core import paths

FACTOR = 10
#: For each stage: the unit of its workload, and a query that counts those units.
WORKLOAD_QUERIES = {
    "ingest": ("entries", "select value::bigint from settings where name = 'entries'"),
    "normalise": ("words", "select count(*) from words"),
    "definitions": ("senses", "select count(*) from definitions"),
    "fair": ("forms", "select count(*) from forms"),
    "ghost": ("positions", "select count(*) from ghost_positions"),
    "sets": ("letter sets stored", "select count(*) from letter_sets"),
    "jotto": (
        "targets × guesses",
        "select count(*) * (select count(*) from words where length = 5) from jotto_games",
    ),
    "puzzles": ("puzzles", "select count(*) from puzzles"),
    "site": ("prefixes", "select count(*) from ghost"),
}


def write_larger_list(path: Path) -> Path:
    """Write the default list, extended to `FACTOR` times its size, to `path` and return `path`.

    Each new word splices two words at a shared trigram, and has the tier of the rarer one. The
    result has a realistic trie and, like a real list, proportionally fewer short words.
    """
    header, *lines = gzip.decompress(paths.DEFAULT_LIST.read_bytes()).decode().splitlines()
    sizes = {word: int(size) for word, size in (line.split("\t") for line in lines)}
    trigram_positions = [(word, index) for word in sizes for index in range(1, len(word) - 2)]
    positions_by_trigram = defaultdict(list)
    for word, index in trigram_positions:
        positions_by_trigram[word[index : index + 3]].append((word, index))
    rng = random.Random(0)
    while len(sizes) < FACTOR * len(lines):
        first, end = rng.choice(trigram_positions)
        second, start = rng.choice(positions_by_trigram[first[end : end + 3]])
        sizes.setdefault(first[:end] + second[start:], max(sizes[first], sizes[second]))
    rows = (f"{word}\t{sizes[word]}" for word in sorted(sizes))
    path.write_text("\n".join([header, *rows]), encoding="utf-8")
    return path


def measure_stages(words: Path, dataset: Path) -> dict[str, tuple[int, float, float]]:
    """Run each stage as one command. Return its workload size, seconds and megabytes."""
    results, stage_arguments = (
        {},
        {"ingest": [str(words)], "definitions": ["--definitions", "wordnet"]},
    )
    for stage in STAGES:
        result = measure(
            *WORDLORE, stage.name, *stage_arguments.get(stage.name, []), "--dataset", dataset
        )
        with wordlore.connect(dataset) as connection:
            [(workload_size,)] = connection.execute(WORKLOAD_QUERIES[stage.name][1]).fetchall()
        results[stage.name] = (workload_size, result.seconds, result.megabytes)
    return results


def run(bench: Bench) -> None:
    small = measure_stages(paths.DEFAULT_LIST, bench.directory / "default")
    large = measure_stages(
        write_larger_list(bench.directory / "larger.tsv"), bench.directory / "larger"
    )

    def format_growth(before: float, after: float, style: str) -> str:
        return f"{before:{style}} → {after:{style}}" + (
            f" (×{after / before:.1f})" if before else ""
        )

    print_table(
        f"Each stage, from the default list to one {FACTOR} times its size",
        ["Stage", "Unit", "Workload", "Seconds", "Peak MB"],
        (
            [name, unit, *map(format_growth, small[name], large[name], (",", ".1f", ",.0f"))]
            for name, (unit, _) in WORKLOAD_QUERIES.items()
        ),
    )
