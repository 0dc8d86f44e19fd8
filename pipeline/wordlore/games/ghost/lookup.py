"""The Ghost section of `lookup`: a word or fragment as a position of two-player classic Ghost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from wordlore.core.formatting import format_count
from wordlore.dataset.database import Database, quote_literal
from wordlore.lexicon.limits import MAX_WORD_LENGTH


@dataclass(frozen=True)
class Step:
    """One move on the path from the empty fragment to the text that was looked up."""

    fragment: str
    #: Whether the move wins for the player who makes it.
    is_winning: bool


@dataclass(frozen=True)
class GhostLookup:
    #: For the player to move. None for a word below the minimum length that starts no valid word.
    outcome: str | None
    plies: int | None
    best_moves: list[str]
    steps: list[Step]
    #: The shortest valid word that is a proper prefix of the text, and so ends the round first.
    ends_earlier_at: str | None

    def describe(self, format_word: Callable[[str], str]) -> Iterator[str]:
        """Yield the lines that `lookup` prints. `format_word` returns a word's spelling."""
        if self.outcome is None:
            yield "It starts no word that is long enough to count, so it cannot be played."
            return
        if self.plies:
            verb = "wins" if self.outcome == "loss" else "loses"
            yield f"Whoever plays it {verb}, with {format_count(self.plies, 'letter')} to come."
            yield f"Best moves: {', '.join(self.best_moves)}"
        else:
            yield "It is a word, so whoever completes it loses."
        steps = (
            f"{step.fragment[-1]} {'wins' if step.is_winning else 'loses'}" for step in self.steps
        )
        yield f"Letter by letter, for whoever plays it: {', '.join(steps)}"
        if self.ends_earlier_at:
            yield f"Play would end earlier, at {format_word(self.ends_earlier_at)}."


def look_up_fragment(db: Database, text: str, is_word: bool) -> GhostLookup | None:
    """Return the result for `text`, or None if it is neither a position nor (`is_word`) a word."""
    if not db.alphabet.decode(text).isprintable():
        return None
    # As literals, the prefixes are pushed down to the tables under the view, avoiding a full scan.
    prefixes = ", ".join(map(quote_literal, accumulate(text[: MAX_WORD_LENGTH + 1])))
    rows = db.fetch_dicts("ghost/lookup", {"prefixes": prefixes})
    if len(rows) < len(text):
        return GhostLookup(None, None, [], [], None) if is_word else None
    *prefix_rows, text_row = rows
    return GhostLookup(
        text_row["outcome"],
        text_row["plies"],
        text_row["best_moves"] or [],
        [Step(row["prefix"], row["outcome"] == "loss") for row in rows],
        next((row["prefix"] for row in prefix_rows if row["is_word"]), None),
    )
