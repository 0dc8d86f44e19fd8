"""Write the solver's results to the tables, as delimited text that DuckDB splits quickly."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from wordlore.dataset.database import Database
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.models import DecisionTree, Mixture, OpeningResults
from wordlore.lexicon.normalise.alphabet import get_macro_variables

#: Ctrl-C is handled between batches, so they are limited by size rather than by row count.
_BATCH_CHARACTERS = 500_000


def store_targets(db: Database, targets: list[str]) -> None:
    db.run("jotto/targets", words=" ".join(targets))


def load_targets(db: Database, lexicon: Lexicon) -> Array:
    """Return the sorted word IDs of the stored targets."""
    word_ids = [lexicon.word_ids[word] for (word,) in db.fetch_rows("jotto/targets:read")]
    return np.array(sorted(word_ids), dtype=np.int64)


def create_strategy_tables(db: Database) -> None:
    for name in ("games", "tree", "mixture", "secrets"):
        db.run(f"jotto/jotto_{name}")
    db.run("jotto/jotto_score", get_macro_variables(db.alphabet))


def create_opening_tables(db: Database) -> None:
    for name in ("openings", "disjoint_openings", "blindfold"):
        db.run(f"jotto/jotto_{name}")


def store_tree(db: Database, lexicon: Lexicon, tree: DecisionTree) -> None:
    """Insert `tree` into `jotto_tree` and `jotto_games`."""
    decisions = tree.list_decisions(lexicon.words)
    lines = (f"{[*scores]};{guess};{count}" for scores, guess, count in decisions)
    with _open_transaction(db):
        _insert_lines(db, "jotto_tree", lines)
    with _open_transaction(db):
        _insert_lines(db, "jotto_games", map(" ".join, tree.iter_games(lexicon.words)))


def store_mixture(db: Database, lexicon: Lexicon, targets: Array, mixture: Mixture) -> None:
    """Insert `mixture` into `jotto_mixture`, and a row for each target into `jotto_secrets`."""
    with _open_transaction(db):
        for index, tree in enumerate(mixture.trees):
            lines = map(" ".join, tree.iter_games(lexicon.words))
            weight = float(mixture.weights[index])
            _insert_lines(db, "jotto_mixture", lines, tree=index + 1, weight=weight)
    rows = zip(
        lexicon.get_words(targets),
        mixture.expected_guesses.tolist(),
        mixture.secret_probabilities.tolist(),
        strict=True,
    )
    db.run("jotto/jotto_secrets:insert", secrets=json.dumps(list(rows)))


def store_openings(db: Database, results: OpeningResults) -> None:
    for table, openings in {
        "jotto_openings": results.unrestricted,
        "jotto_disjoint_openings": results.disjoint,
    }.items():
        rows = json.dumps([opening._asdict() for opening in openings])
        db.run("jotto/jotto_openings:insert", {"table": table}, openings=rows)
    guesses, means, _ = results.blindfold
    db.run("jotto/jotto_blindfold:insert", guesses=json.dumps(guesses), means=json.dumps(means))


@contextmanager
def _open_transaction(db: Database) -> Iterator[None]:
    """Commit once. In autocommit mode DuckDB logs each batch and recompresses after every few."""
    db.connection.begin()
    yield
    db.connection.commit()


def _insert_lines(db: Database, table: str, lines: Iterable[str], **variables: object) -> None:
    """Run the `insert` query of `table`, with `variables`, on each batch of `lines`."""
    for batch in _iter_batches(lines):
        db.run(f"jotto/{table}:insert", lines=batch, **variables)


def _iter_batches(lines: Iterable[str]) -> Iterator[str]:
    """Yield `lines`, joined by newlines, in batches of about `_BATCH_CHARACTERS`."""
    batch, character_count = list[str](), 0
    for line in lines:
        if character_count > _BATCH_CHARACTERS:
            yield "\n".join(batch)
            batch, character_count = [], 0
        batch.append(line)
        character_count += len(line)
    yield "\n".join(batch)
