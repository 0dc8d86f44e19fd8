"""The API functions that only read a dataset."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from wordlore.api.common import PathArgument, decode_result, locate_dataset, locate_project
from wordlore.core.errors import UsageError
from wordlore.core.reporting import Reporter

if TYPE_CHECKING:
    import datetime

    from duckdb import DuckDBPyConnection

    from wordlore.core.vocabulary import Vocabulary
    from wordlore.games.puzzles.queries import Puzzle
    from wordlore.query.diff.models import Diff
    from wordlore.query.lookup import Lookup


def connect(
    dataset: PathArgument | None = None,
    *,
    config: PathArgument | None = None,
    attach: Mapping[str, PathArgument] | None = None,
) -> DuckDBPyConnection:
    """Return a read-only connection, which keeps its snapshot while a build replaces the file.

    `attach` maps catalog names to other datasets to open, for queries such as `from old.words`.
    """
    from wordlore.dataset.connect import attach_others, open_dataset

    db = open_dataset(locate_dataset(dataset, config))
    try:
        attach_others(db, [(name, Path(directory)) for name, directory in (attach or {}).items()])
    except BaseException:
        db.connection.close()
        raise
    db.use_decoded_relations()
    return db.connection


def diff(
    other: PathArgument | None = None,
    dataset: PathArgument | None = None,
    *,
    limit: int = 10,
    config: PathArgument | None = None,
) -> Diff:
    """Return the changes from `other` to `dataset`, with up to `limit` items of each kind.

    `other` defaults to the build before the last one that changed a result.
    """
    from wordlore.core.options import parse_integer
    from wordlore.query.diff.comparison import open_comparison
    from wordlore.tasks.stage import RunSettings

    limit = parse_integer(limit, "limit", 0, 10**9)
    settings = RunSettings(locate_dataset(dataset, config), Reporter())
    with open_comparison(settings, None if other is None else Path(other)) as comparison:
        return comparison.create_diff(limit)


@decode_result
def lookup(
    words: str | Iterable[str],
    dataset: PathArgument | None = None,
    *,
    config: PathArgument | None = None,
) -> list[Lookup]:
    """Return, for each of `words`, why it is accepted or rejected, and its results in each game."""
    from wordlore.dataset.connect import open_dataset
    from wordlore.lexicon.stage import NORMALISE
    from wordlore.query.lookup import look_up_words

    texts = [words] if isinstance(words, str) or not isinstance(words, Iterable) else list(words)
    if not all(isinstance(text, str) for text in texts):
        raise UsageError("words must be a string or an iterable of strings.")
    with open_dataset(locate_dataset(dataset, config), NORMALISE) as db:
        return look_up_words(db, texts)


@decode_result
def puzzles(
    dataset: PathArgument | None = None,
    *,
    kind: str | Iterable[str] = (),
    date: datetime.date | str | None = None,
    days: int = 1,
    difficulty: int | str | Iterable[int] = (),
    pin: bool = False,
    config: PathArgument | None = None,
) -> list[Puzzle]:
    """Return the puzzles of each `kind` (default: all) for `days` days from `date` (today).

    `difficulty` filters them. If `pin`, they are also added to the schedule file.
    """
    from wordlore.dataset.connect import open_dataset
    from wordlore.games.puzzles.queries import PuzzleFilter, fetch_puzzles
    from wordlore.games.puzzles.stage import PUZZLES

    kinds = [kind] if isinstance(kind, str) else kind
    difficulties = [difficulty] if isinstance(difficulty, int | str) else difficulty
    selection, reporter = PuzzleFilter.parse(date, days, kinds, difficulties), Reporter()
    dataset_path, project = locate_project(dataset, config)
    with open_dataset(dataset_path, PUZZLES) as db:
        results = fetch_puzzles(db, selection, reporter)
        if pin:
            from wordlore.project.pinning import pin_puzzles

            pin_puzzles(db, dataset_path, project, results, reporter)
        return results


def words(
    dataset: PathArgument | None = None,
    *,
    fair: bool = False,
    length: int | None = None,
    vocabulary: Vocabulary | None = None,
    spelled: bool = False,
    config: PathArgument | None = None,
) -> list[str]:
    """Return the sorted words that match the filters `fair`, `length` and `vocabulary`.

    If `spelled`, each has its original spelling, with accents.
    """
    from wordlore.core.options import parse_integer
    from wordlore.dataset.connect import open_dataset
    from wordlore.lexicon.fair.queries import list_words
    from wordlore.lexicon.stage import NORMALISE

    length = None if length is None else parse_integer(length, "length", 1, 1000)
    with open_dataset(locate_dataset(dataset, config), NORMALISE) as db:
        matches = list_words(
            db, is_fair=fair, length=length, vocabulary=vocabulary, is_spelled=spelled
        )
        return sorted(db.alphabet.decode(matches))
