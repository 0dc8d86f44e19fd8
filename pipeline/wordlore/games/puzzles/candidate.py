"""`Candidate`: a puzzle that the calendar may assign to a day."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from wordlore.games.puzzles.options import Kind


@dataclass(frozen=True, eq=False)
class Candidate:
    """A puzzle without a date. Its fields are the columns of the table `puzzles`."""

    kind: Kind
    answer: str
    fragment: str | None = None
    clues: list[str] | None = None
    scores: list[int] | None = None
    difficulty: int | None = None
    ending: str | None = None
    traps: list[str] | None = None

    @property
    def key(self) -> str:
        """Its identity within its kind, which is unaffected by a change of clues or traps."""
        return self.fragment or self.answer

    @cached_property
    def spoiler(self) -> str:
        """A substring of the `words_text` of any puzzle that gives this one's answer away."""
        return f" {self.fragment or ''}{self.answer}"

    @cached_property
    def words_text(self) -> str:
        """The words that its question and solution display, each preceded by a space."""
        words = [self.ending or self.answer, *(self.clues or self.traps or ())]
        return " " + " ".join(words)

    def spells_any(self, words: Container[str]) -> bool:
        """Return whether a Ghost puzzle's fragment or winning line spells one of `words`."""
        if not (self.fragment and self.ending):
            return False
        # A single letter is a move, so a ban on it as a word does not apply.
        lengths = range(max(2, len(self.fragment)), len(self.ending))
        return any(self.ending[:length] in words for length in lengths)
