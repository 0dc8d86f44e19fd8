"""Benchmark the quality of fair words, definitions and daily puzzles, and their build time."""

import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import wordlore
from bench.harness import Bench, print_table
from wordlore.games.puzzles.options import KINDS, Kind

#: Debian's plain list and Hunspell dictionary for each language.
_LISTS = {
    "en": ("dict/american-english", "hunspell/en_US.dic"),
    "fr": ("dict/french", "hunspell/fr_FR.dic"),
    "de": ("dict/ngerman", "hunspell/de_DE.dic"),
    "es": ("dict/spanish", "hunspell/es_ES.dic"),
    "it": ("dict/italian", "hunspell/it_IT.dic"),
}
_SAMPLE_SEED = 3
#: Queries for the words that the site displays.
_DISPLAYED_WORD_QUERIES = {
    "The crib sheets": "select word from ghost_cribs",
    "The sets of every shape": "select unnest(words) from shape_sets",
    "Jotto's first three guesses": "select guess from jotto_tree where len(scores) < 3",
    "Common words": "select word from words where tier = 'common'",
}
_BAN_COUNT = 10


def _measure_definition_coverage(dataset: Path) -> Iterator[list[object]]:
    with wordlore.connect(dataset) as db:
        for title, query in _DISPLAYED_WORD_QUERIES.items():
            [(words, defined)] = db.execute(
                "select count(*), count(*) filter (word in (select word from definitions)) "
                f"from words where word in ({query})"
            ).fetchall()
            yield [title, f"{words:,}", f"{defined / words:.1%}"]


def _fetch_year_of_puzzles(dataset: Path) -> dict[Kind, list[object]]:
    puzzles = wordlore.puzzles(dataset, date="2027-01-01", days=365)
    return {
        kind: [(p.fragment, p.answer, str(p.clues)) for p in puzzles if p.kind == kind]
        for kind in KINDS
    }


def _measure_calendar_stability(dataset: Path, bans: Path) -> Iterator[list[object]]:
    """Yield a row per puzzle kind: repeats in a year, and the days that a one-word ban changes."""
    before, changed_days = _fetch_year_of_puzzles(dataset), {kind: list[int]() for kind in KINDS}
    for word in random.Random(1).sample(wordlore.words(dataset, fair=True, length=5), _BAN_COUNT):
        bans.write_text(word, encoding="utf-8")
        wordlore.build(dataset=dataset, stages="puzzles", exclude=[bans])
        for kind, after in _fetch_year_of_puzzles(dataset).items():
            changed_days[kind].append(
                sum(old != new for old, new in zip(before[kind], after, strict=True))
            )
    for kind, year in before.items():
        yield [
            kind,
            len(year) - len(set(year)),
            statistics.mean(changed_days[kind]),
            max(changed_days[kind]),
        ]


def _print_sample(dataset: Path, title: str) -> None:
    words = wordlore.words(dataset, fair=True, length=5, spelled=True)
    sample = " ".join(sorted(random.Random(_SAMPLE_SEED).sample(words, 100)))
    print(f"\n100 of the {len(words):,} fair five-letter words of {title}: {sample}")


def run(bench: Bench) -> None:
    dataset = bench.directory / "default"
    wordlore.build(dataset=dataset, site=False, config=None)
    print_table(
        "Meanings", ["Words", "How many", "With a meaning"], _measure_definition_coverage(dataset)
    )

    fair_words = set(wordlore.words(dataset, fair=True, length=5))
    if bench.answers:
        reference_answers = set(bench.answers.read_text(encoding="utf-8").lower().split())
        shared_count = len(fair_words & reference_answers)
        row = [
            len(fair_words),
            f"{shared_count / len(fair_words):.1%}",
            f"{shared_count / len(reference_answers):.1%}",
        ]
        print_table("Fair words of five letters", ["Ours", "Among Wordle's", "Of Wordle's"], [row])
    else:
        print("\nSkipped the comparison of fair words: --answers is not set.")

    header = ["Kind", "Repeats in a year", "Days that a ban changes", "At most"]
    print_table(
        "The calendar of 2027",
        header,
        _measure_calendar_stability(dataset, bench.directory / "bans.txt"),
    )

    _print_sample(dataset, "the default list")
    for language, names in _LISTS.items():
        for file in (Path("/usr/share", name) for name in names):
            if file.exists():
                dataset = bench.directory / file.name
                options = {"language": language, "frequencies": "wordfreq"}
                wordlore.build(file, dataset=dataset, stages="fair", config=None, **options)
                _print_sample(dataset, file.name)
            else:
                print(f"\nSkipped {file}: the file does not exist.")
