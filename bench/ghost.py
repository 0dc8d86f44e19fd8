"""Benchmark Ghost against Peter Norvig's notebook, run from a checkout of norvig/pytudes."""

import gzip
import json
import statistics
import time
import timeit
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Any

import duckdb

import wordlore
from bench.harness import WORDLORE, Bench, Measurement, measure, print_table
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.storage import get_database_path
from wordlore.games.ghost.rules import SEARCHED_VARIANTS, RuleSet
from wordlore.games.ghost.solver.retrograde import solve_in_memory

WORD_LISTS = ("enable1.txt.gz", "words_alpha.txt.gz")
MIN_LENGTH = 4
RUN_COUNT = 3
NOTEBOOK_LABEL = "Norvig's notebook, with its cache"
PREFIX_QUERIES = [
    f"from {table} where prefix = '{prefix}'"
    for table in ("ghost", "ghost_positions", "ghost_margins")
    for prefix in ("gho", "nyctalo")
]
COMMANDS = (
    "hint ghost",
    "hint ghost n --ban ngultrum --allow nxyz",
    "hint ghost era --variant xghost",
)


def run(bench: Bench) -> None:
    compare_with_notebook(bench)
    benchmark_searched_variants(bench)
    benchmark_default_list(bench)


def compare_with_notebook(bench: Bench) -> None:
    if not bench.pytudes:
        print("\nGhost: no --pytudes was given, so Norvig's notebook is skipped.")
    rows = []
    for name in WORD_LISTS:
        times: dict[str, list[float]] = defaultdict(list)
        for _ in range(RUN_COUNT):  # Interleaved, so that machine load affects all methods equally.
            wordlore_times, win_count = _time_wordlore(bench, name)
            if bench.pytudes:
                code = _read_notebook_code(bench.pytudes)
                times[NOTEBOOK_LABEL].append(_time_notebook(code, bench.lists / name, win_count))
            for label, seconds in wordlore_times.items():
                times[label].append(seconds)
        medians = {label: statistics.median(samples) for label, samples in times.items()}
        for label, seconds in medians.items():
            speed = f"{medians[NOTEBOOK_LABEL] / seconds:.1f}×" if bench.pytudes else ""
            rows.append([name.split(".")[0], label, f"{seconds:.2f}", speed])
    print_table(
        f"Ghost: every prefix labelled, for two players and a minimum length of {MIN_LENGTH}",
        ["List", "What is timed", "Seconds", "Speed"],
        rows,
    )


def benchmark_searched_variants(bench: Bench) -> None:
    rows = []
    for name, variant in product(WORD_LISTS, SEARCHED_VARIANTS):
        dataset = bench.copy_dataset(bench.get_dataset(name))
        result = measure(
            *WORDLORE, "ghost", "--players", 2, "--variant", variant, "--dataset", dataset
        )
        winner = result.output.splitlines()[-1].partition(": ")[2]
        rows.append([name.split(".")[0], variant, *_format_cost(result), winner])
    print_table("Spook and Xghost", ["List", "Variant", "Seconds", "MB", "Result"], rows)


def benchmark_default_list(bench: Bench) -> None:
    dataset = bench.directory / "ghost-default"

    def measure_row(command: str, runs: int = 1) -> list[str]:
        result = measure(*WORDLORE, *command.split(), "--dataset", dataset, runs=runs)
        return [f"`{command}`", *_format_cost(result)]

    measure_row("normalise")
    rows = [measure_row("ghost"), *(measure_row(command, RUN_COUNT) for command in COMMANDS)]
    with duckdb.connect(get_database_path(dataset), read_only=True) as connection:
        query_rows = [
            [f"`{sql}`", f"{_time_query_ms(connection, sql):.0f}"] for sql in PREFIX_QUERIES
        ]
    rows.append(measure_row("match --variant super"))  # It solves the variant in memory first.
    rows += [measure_row("ghost --variant super --players 2"), measure_row("match --variant super")]
    print_table("Ghost on the default list", ["Command", "Seconds", "MB"], rows)
    print_table("One prefix, in a plain DuckDB client", ["Query", "ms"], query_rows)


def _format_cost(result: Measurement) -> list[str]:
    return [f"{result.seconds:.1f}", f"{result.megabytes:.0f}"]


def _time_query_ms(connection: duckdb.DuckDBPyConnection, sql: str) -> float:
    runs = timeit.repeat(lambda: connection.execute(sql).fetchall(), number=1, repeat=9)
    return 1000 * statistics.median(runs)


def _time_wordlore(bench: Bench, name: str) -> tuple[dict[str, float], int]:
    """Return the seconds of each method on the list `name`, and the number of won positions."""
    times, dataset = {}, bench.copy_dataset(bench.get_dataset(name))
    with open_dataset(dataset) as db:
        start = time.perf_counter()
        solve_in_memory(db, RuleSet("classic", MIN_LENGTH, "all", 2))
        times["Wordlore: one rule set, with margins"] = time.perf_counter() - start
    command = measure(*WORDLORE, "ghost", "--players", 2, "--dataset", dataset)
    with wordlore.connect(dataset) as connection:
        ((wins,),) = connection.execute("select countif(outcome = 'win') from ghost").fetchall()
    return times | {"Wordlore: the whole `ghost --players 2` command": command.seconds}, wins


def _read_notebook_code(pytudes: Path) -> str:
    """Return the solver's source. Of the two `win` functions, use the later, memoised one."""
    notebook = json.loads((pytudes / "ipynb" / "Ghost.ipynb").read_text(encoding="utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    (vocabulary,) = (cell for cell in cells if "class Vocabulary" in cell)
    *_, cached = (cell for cell in cells if "def win(" in cell)
    return f"{vocabulary}\n{cached}"


def _time_notebook(code: str, word_list: Path, expected_wins: int) -> float:
    """Return the seconds that `code` takes to label every prefix, excluding file reading."""
    words = gzip.decompress(word_list.read_bytes()).decode().split()
    namespace: dict[str, Any] = {}
    exec(code, namespace)
    start = time.perf_counter()
    vocabulary = namespace["Vocabulary"](words, MIN_LENGTH)
    wins = sum(bool(namespace["win"](vocabulary, fragment)) for fragment in vocabulary.fragments)
    seconds = time.perf_counter() - start
    if wins != expected_wins:
        raise SystemExit(f"The notebook finds {wins:,} wins, and Wordlore {expected_wins:,}.")
    return seconds
