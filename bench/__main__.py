"""Run the benchmark suites, each beside its peer, and print the results as Markdown."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from bench.harness import Bench

SUITES = ("edits", "commands", "sets", "ghost", "jotto", "words", "site", "scale", "memory")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
    parser.add_argument(
        "--lists",
        type=Path,
        default=os.environ.get("WORDLORE_REFERENCE_LISTS"),
        help="the directory of reference word lists (default: $WORDLORE_REFERENCE_LISTS)",
    )
    parser.add_argument("--record-holder", type=Path, help="the 525 program of standup5x5")
    parser.add_argument("--baseline", type=Path, help="the compiled count_sets program")
    parser.add_argument("--earlier", type=Path, help="the wordlore command of an earlier release")
    parser.add_argument("--pytudes", type=Path, help="a checkout of norvig/pytudes")
    parser.add_argument("--answers", type=Path, help="a file of Wordle's answers")
    parser.add_argument("--plot", type=Path, help="the output path of the time-memory plot")
    arguments = vars(parser.parse_args())
    suites = arguments.pop("suites") or SUITES
    if unknown := set(suites) - set(SUITES):
        parser.error(f"unknown suite {min(unknown)}")
    if not arguments["lists"]:
        parser.error("set the reference lists with --lists or WORDLORE_REFERENCE_LISTS")
    paths = {name: path and path.resolve() for name, path in arguments.items()}
    for suite in suites:
        with tempfile.TemporaryDirectory(prefix="wordlore-bench-") as directory:
            importlib.import_module(f"bench.{suite}").run(Bench(Path(directory), **paths))


main()
