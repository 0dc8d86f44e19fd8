"""Print the results of `sets --include`, `--without` and `--count-only`."""

import csv
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from wordlore.cli.terminal import print_json, print_lines, use_utf8_for_pipes
from wordlore.core.alphabet import decode_output
from wordlore.core.formatting import format_estimate, format_list
from wordlore.games.sets.estimator import PRECISE_WALK_COUNT
from wordlore.games.sets.problem import SetCounts
from wordlore.games.sets.query.find import FoundSets
from wordlore.games.sets.query.summary import format_set_counts
from wordlore.games.sets.shape import Shape

_COUNT_COLUMNS = ("shape", "letter_sets", "word_sets", "estimate")
_SET_COLUMNS = ("shape", "words", "anagrams")


def print_results(results: Sequence[FoundSets], format: str, *, count_only: bool) -> None:
    """Print `results` in `format`.

    JSON has every field. CSV and JSON Lines have one row per set, or per shape if `count_only`.
    """
    if format == "json":
        print_json(results)
    elif format == "jsonl":
        print_lines(map(json.dumps, _build_rows(results, count_only=count_only)))
    elif format == "csv":
        rows = _build_rows(results, count_only=count_only)
        columns = _COUNT_COLUMNS if count_only else _SET_COLUMNS
        use_utf8_for_pipes()
        writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows if count_only else map(_flatten_set_row, rows))
    else:
        print_lines(line for result in results for line in _format_lines(result))


def _build_rows(results: Sequence[FoundSets], *, count_only: bool) -> list[dict[str, Any]]:
    if count_only:
        return [{name: getattr(result, name) for name in _COUNT_COLUMNS} for result in results]
    return [
        {"shape": result.shape, **asdict(decode_output(word_set))}
        for result in results
        for word_set in result.sets
    ]


def _flatten_set_row(row: dict[str, Any]) -> dict[str, Any]:
    """Return `row` with its lists joined into strings, for CSV."""
    return row | {"words": " ".join(row["words"]), "anagrams": _format_anagrams(row["anagrams"])}


def _format_anagrams(anagrams: list[list[str]]) -> str:
    return " ".join(map("/".join, anagrams))


def _format_lines(result: FoundSets) -> Iterator[str]:
    """Yield the text output for one shape: a headline, then one line per set."""
    description = Shape.parse(result.shape).describe(result.vocabulary)
    description += f" with {format_list(result.include)}" if result.include else ""
    if result.without:
        description += (
            f"{',' if result.include else ''} without {format_list(result.without, 'or')}"
        )
    yield _format_headline(result, description)
    yield from (_format_anagrams(word_set.anagrams) for word_set in result.sets)


def _format_headline(result: FoundSets, description: str) -> str:
    if result.letter_sets == 0:
        reason = f": {result.obstacle}" if result.obstacle else ""
        return f"There is no set of {description}{reason}."
    if result.letter_sets and result.word_sets:
        counts = format_set_counts(SetCounts(result.letter_sets, result.word_sets))
        return f"{counts} of {description}."
    if not result.estimate:
        return (
            f"Estimate: few or no sets of {description}. An exact count would take too long, "
            f"and {PRECISE_WALK_COUNT:,} random walks found no set."
        )
    relative_margin = min(2 * (result.error or 0) / result.estimate, 1)
    return (
        f"Estimate: {format_estimate(result.estimate)} sets of {description}, with a margin "
        f"of error of {relative_margin:.0%}. An exact count would take too long."
    )
