"""Benchmark the Jotto solver against the best strategy in Peter Norvig's notebook.

When run as a module with the path of a pytudes checkout, this file times the notebook's code.
"""

import ast
import json
import os
import re
import sys
import time
from itertools import islice, permutations
from pathlib import Path
from typing import Any

import wordlore
from bench.harness import WORDLORE, Bench, measure, print_table

WORD_LIST = "jotto-2845.txt"
#: There is also a Jotto.ipynb, a later notebook on a shorter list.
NOTEBOOK = Path("ipynb/jotto.ipynb")
#: Statements of the notebook that only plot, or build an example tree.
SKIPPED_STATEMENTS = re.compile(r"^(import matplotlib|tree =|guesser =)")
#: The options of each case, its performance goal, and its number of timed runs.
CASES = (
    ((), "mean ≤ 6.63, worst ≤ 10, a tenth of Norvig's time", 5),
    (("--trees", "0"), "", 3),
    (("--trees", "64"), "mixed ≤ 7.00, within a minute", 1),
    (("--effort", "1"), "", 1),
    (("--effort", "3"), "", 1),
    (("--effort", "5"), "mean ≤ 6.62, within minutes", 1),
    (("--max-guesses", "9"), "worst ≤ 9", 1),
    (("--consistent",), "", 1),
)
#: The sizes of the word lists that consist of one anagram class.
ANAGRAM_CLASS_SIZES = (1000, 2000)


def run(bench: Bench) -> None:
    _compare_with_norvig(bench)
    _benchmark_default_list(bench)
    _benchmark_anagrams(bench)


def _compare_with_norvig(bench: Bench) -> None:
    command = (*WORDLORE, "jotto", "--force", "--dataset")
    measure(*command, bench.copy_dataset(bench.get_dataset(WORD_LIST)))  # Compiles the kernels.
    rows, peer_seconds = [], None
    if bench.pytudes:
        peer = measure(sys.executable, "-m", __name__, bench.pytudes, bench.lists / WORD_LIST)
        mean, worst, peer_seconds = json.loads(peer.output)
        figures = (f"{peer_seconds:.2f}", "1.000", f"{peer.megabytes:.0f}")
        rows.append(
            ("Norvig's best (building the tree only)", f"{mean:.4f}", worst, "", *figures, "")
        )
    else:
        print("jotto: no --pytudes, so Norvig's notebook is not measured.", file=sys.stderr)
    for options, goal, runs in CASES:
        dataset = bench.copy_dataset(bench.get_dataset(WORD_LIST))
        measurement = measure(*command, dataset, *options, runs=runs)
        time_ratio = f"{measurement.seconds / peer_seconds:.3f}" if peer_seconds else ""
        figures = (f"{measurement.seconds:.2f}", time_ratio, f"{measurement.megabytes:.0f}")
        name = f"`{' '.join(('wordlore jotto', *options))}`"
        rows.append((name, *_query_guess_statistics(dataset), *figures, goal))
    print_table(
        "Jotto on jotto-2845 (whole commands, mixture and openings included)",
        (
            "Run",
            "Mean guesses",
            "Worst",
            "Mixed",
            "Seconds",
            "Of Norvig's time",
            "Peak MB",
            "Target",
        ),
        rows,
    )


def _query_guess_statistics(dataset: Path) -> tuple[str, int, str]:
    """Return the strategy's mean and worst guesses, and the mixture's worst expected guesses."""
    with wordlore.connect(dataset) as connection:
        sql = "select avg(len(guesses)), max(len(guesses)) from jotto_games"
        ((mean, worst),) = connection.execute(sql).fetchall()
        by_target = "select sum(weight * len(guesses)) as mean from jotto_mixture group by target"
        ((mixed,),) = connection.execute(f"select max(mean) from ({by_target})").fetchall()
    return f"{mean:.4f}", worst, f"{mixed:.3f}" if mixed else ""


def _benchmark_default_list(bench: Bench) -> None:
    normalised_dataset, rows = bench.directory / "jotto-default", []
    measure(*WORDLORE, "normalise", "--dataset", normalised_dataset)
    for name, options in (("No mixture", ("--trees", "0")), ("The default", ())):
        dataset = bench.copy_dataset(normalised_dataset)
        measurement = measure(*WORDLORE, "jotto", *options, "--dataset", dataset)
        rows.append((name, *_query_guess_statistics(dataset), f"{measurement.seconds:.2f}"))
    header = ("Run", "Mean guesses", "Worst", "Mixed", "Seconds")
    print_table("Jotto on the default list", header, rows)


def _benchmark_anagrams(bench: Bench) -> None:
    rows = []
    for size in ANAGRAM_CLASS_SIZES:
        words, dataset = (
            bench.directory / f"anagrams-{size}.txt",
            bench.directory / f"anagrams-{size}",
        )
        words.write_text("\n".join(map("".join, islice(permutations("abcdefg"), size))), "utf-8")
        measure(*WORDLORE, "ingest", words, "--dataset", dataset)
        measure(*WORDLORE, "normalise", "--dataset", dataset)
        measurement = measure(*WORDLORE, "jotto", "--force", "--length", 7, "--dataset", dataset)
        rows.append((f"{size:,}", f"{measurement.seconds:.2f}", f"{measurement.megabytes:.0f}"))
    print_table("Jotto on the first permutations of abcdefg", ("Words", "Seconds", "Peak MB"), rows)


def _load_notebook_definitions(path: Path) -> dict[str, Any]:
    """Run the imports, definitions and assignments before the first report. Return the globals."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        if "tree_scores" in namespace:
            break
        lines = [line for line in cell["source"] if not line.startswith(("!", "%"))]
        for statement in ast.parse("".join(lines)).body if cell["cell_type"] == "code" else ():
            source = ast.unparse(statement)
            if not isinstance(statement, ast.Expr | ast.Assert) and not SKIPPED_STATEMENTS.search(
                source
            ):
                exec(source, namespace)
    return namespace


def _time_notebook(pytudes: Path, words: Path) -> None:
    os.chdir(pytudes / NOTEBOOK.parent)
    notebook = _load_notebook_definitions(pytudes / NOTEBOOK)
    targets = notebook["wordlist"]
    if targets != words.read_text(encoding="utf-8").split():
        raise SystemExit(f"{NOTEBOOK} no longer uses the words of {words.name}.")
    start = time.perf_counter()
    tree = notebook["minimizing_tree"](notebook["neg_entropy"], targets, targets, True)
    seconds = time.perf_counter() - start
    games = list(notebook["tree_scores"](tree))
    print(json.dumps([sum(games) / len(games), max(games), seconds]))


if __name__ == "__main__":
    _time_notebook(*(Path(argument).resolve() for argument in sys.argv[1:]))
