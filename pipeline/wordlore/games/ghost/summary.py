"""The ghost stage's headline results: who wins the two-player game, and with which openings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from wordlore.core.formatting import format_count, format_list
from wordlore.core.protocols import QueryRunner
from wordlore.games.ghost.options import read_min_lengths
from wordlore.games.ghost.rules import SEARCHED_VARIANTS

if TYPE_CHECKING:
    from wordlore.dataset.database import Database

#: The keys are `variant`, `min_length`, the first player's `outcome` and the winning `openings`.
OpeningResult = dict[str, Any]


def fetch_opening_results(db: QueryRunner) -> list[OpeningResult]:
    """Return a result per variant and minimum length, for two players and the vocabulary `all`."""
    has_searches = any(
        variant in db.get_settings("ghost")["variant"] for variant in SEARCHED_VARIANTS
    )
    searched_results = db.fetch_dicts("ghost/summary:searched_results") if has_searches else []
    return db.fetch_dicts("ghost/summary:solved_results") + searched_results


def describe_winner(outcome: str, openings: list[str]) -> str:
    """Return a clause naming the winner, given the first player's `outcome` and `openings`."""
    if outcome == "win":
        return f"the first player wins by opening with {format_list(openings, 'or')}"
    if outcome == "loss":
        return "the second player wins, whatever the opening"
    return "the winner is unknown, as the search reached its limit"


def format_summary(db: Database) -> list[str]:
    """Return the headlines of the build report: one per minimum length and variant."""
    min_lengths = read_min_lengths(db)
    return [
        line
        for min_length in min_lengths
        for line in _format_headlines(db, min_length, show_min_length=len(min_lengths) > 1)
    ]


def _format_headlines(db: Database, min_length: int, *, show_min_length: bool) -> Iterator[str]:
    """Yield a headline per variant. Classic Ghost's always includes `min_length`."""
    root_rows = db.fetch_rows("ghost/summary:root_positions", min_length=min_length)
    if not root_rows:
        yield (
            f"Ghost: there is no game, as no word has {format_count(min_length, 'letter')} "
            "or more. Try a lower --min-length."
        )
        return
    (_, *classic_result), *variant_results = root_rows
    position_count = db.fetch_value("ghost/summary:position_count", min_length=min_length)
    details = f"{format_count(position_count, 'position')}, minimum length {min_length}"
    yield f"Ghost: {describe_winner(*classic_result)} ({details})."
    for variant in SEARCHED_VARIANTS:
        if variant in db.get_settings("ghost")["variant"].split(","):
            rules = {"variant": variant, "min_length": min_length, "vocabulary": "all"}
            (_, outcome), *letter_rows = db.fetch_rows("ghost/ghost_searches:read", **rules)
            openings = [letter for letter, reply_outcome in letter_rows if reply_outcome == "loss"]
            variant_results.append((variant, outcome, openings))
    suffix = f" (minimum length {min_length})" if show_min_length else ""
    for variant, outcome, openings in variant_results:
        yield f"Ghost, {variant}: {describe_winner(outcome, openings)}{suffix}."
