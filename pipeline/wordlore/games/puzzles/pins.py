"""Validate the schedule's pins against the word list, and convert them to puzzles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count, format_truncated_list
from wordlore.core.spelling import get_rejection_reason
from wordlore.dataset.database import Database
from wordlore.games.jotto.lexicon import Lexicon
from wordlore.games.jotto.rules import compute_score
from wordlore.games.puzzles.candidate import Candidate
from wordlore.games.puzzles.options import MAX_DIFFICULTY, Kind
from wordlore.games.puzzles.schedule import Pin
from wordlore.lexicon.fair.queries import get_never_secret_words

_MAX_LISTED_ERRORS = 50
#: For a pin that gives no difficulty, and whose puzzle is not in `puzzles`.
_MEDIAN_DIFFICULTY = (MAX_DIFFICULTY + 1) // 2


class _InvalidPinError(Exception):
    """The message is a clause that says why the pin cannot be used."""


def resolve_pins(
    db: Database,
    pins: Iterable[Pin],
    candidates: Mapping[Kind, Sequence[Candidate]],
    banned_words: set[str],
) -> list[tuple[Pin, list[Candidate]]]:
    """Return each of `pins` with the puzzles that it allows, or raise one error for all invalid."""
    resolver = _PinResolver(db, candidates, banned_words)
    results, errors = [], []
    for pin in sorted(pins, key=lambda pin: pin.date):
        try:
            results.append((pin, resolver.resolve(pin)))
        except _InvalidPinError as error:
            errors.append(f"  {pin.date}, {pin.kind} ({pin.location}): {error}.")
    if errors:
        heading = f"--schedule has {format_count(len(errors), 'invalid pin')}:"
        if len(errors) > _MAX_LISTED_ERRORS:
            errors[_MAX_LISTED_ERRORS:] = [f"  ({len(errors) - _MAX_LISTED_ERRORS:,} more.)"]
        hint = "Remove or replace each one, or undo the edit of the word list."
        raise WordloreError("\n".join([heading, *errors, hint]))
    return results


class _PinResolver:
    def __init__(
        self, db: Database, candidates: Mapping[Kind, Sequence[Candidate]], banned_words: set[str]
    ) -> None:
        self._db, self._banned_words = db, banned_words
        self._puzzles = {
            kind: {puzzle.key: puzzle for puzzle in puzzles} for kind, puzzles in candidates.items()
        }

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon.load(self._db, int(self._db.get_settings("jotto")["length"]))

    @cached_property
    def _never_secret_words(self) -> set[str]:
        return get_never_secret_words(self._db)

    def resolve(self, pin: Pin) -> list[Candidate]:
        """Return the puzzles that `pin` allows, or raise `_InvalidPinError`."""
        if pin.kind != "ghost":
            puzzle = self._resolve_word_puzzle(pin)
        elif pin.fragment:
            puzzle = self._resolve_ghost_puzzle(pin.fragment, pin.answer)
        elif puzzles := [x for x in self._puzzles["ghost"].values() if x.answer == pin.answer]:
            return puzzles
        else:
            raise _InvalidPinError(f"no Ghost puzzle has the answer '{pin.answer}'")
        if pin.kind != "secret" and pin.difficulty not in (None, puzzle.difficulty):
            puzzle = replace(puzzle, difficulty=pin.difficulty)
        return [puzzle]

    def _resolve_ghost_puzzle(self, fragment: str, answer: str | None) -> Candidate:
        """The ending and traps are those of the current list, so that they are still correct."""
        if not (puzzle := self._puzzles["ghost"].get(fragment)):
            rows = self._db.fetch_dicts("puzzles/ghost:by_fragment", fragment=fragment)
            if not rows:
                raise _InvalidPinError(
                    f"'{fragment}' is not a fragment with several letters of which exactly one wins"
                )
            puzzle = Candidate("ghost", difficulty=1, **rows[0])
        if puzzle.spells_any(self._banned_words):
            raise _InvalidPinError(f"the play from '{fragment}' spells a banned word")
        if answer and answer != puzzle.answer:
            raise _InvalidPinError(f"'{answer}' does not win after '{fragment}'")
        return puzzle

    def _resolve_word_puzzle(self, pin: Pin) -> Candidate:
        """A pinned word need not be fair, so that a pin outlasts a change of the fairness rules."""
        assert pin.answer
        generated = self._puzzles[pin.kind].get(pin.answer)
        has_clues = pin.kind == "jotto" and pin.clues
        if generated and not has_clues:
            return generated
        self._require_usable_word(pin.answer)
        if pin.answer in self._never_secret_words:
            raise _InvalidPinError(f"'{pin.answer}' is in a --never-secret file")
        if pin.kind == "secret":
            return Candidate("secret", pin.answer)
        if not pin.clues:
            raise _InvalidPinError(
                f"'{pin.answer}' has no Jotto puzzle. Choose an answer from the table `puzzles`, "
                "or add a column named clues"
            )
        scores = [compute_score(clue, pin.answer) for clue in pin.clues]
        if pin.scores and pin.scores != scores:
            raise _InvalidPinError(f"the scores of its clues are {scores}, not {pin.scores}")
        if generated and generated.clues == pin.clues:
            return generated
        self._require_unique_answer(pin.answer, pin.clues, scores)
        difficulty = generated.difficulty if generated else _MEDIAN_DIFFICULTY
        return Candidate("jotto", pin.answer, None, pin.clues, scores, difficulty)

    def _require_unique_answer(self, answer: str, clues: list[str], scores: list[int]) -> None:
        lexicon = self._lexicon
        if answer in clues:
            raise _InvalidPinError(f"'{answer}' is one of its own clues")
        is_match = lexicon.score_guess(answer) >= 0
        for clue, score in zip(clues, scores, strict=True):
            self._require_usable_word(clue)
            is_match &= lexicon.score_guess(clue) == score
        if others := [word for word in lexicon.get_words(is_match.nonzero()[0]) if word != answer]:
            raise _InvalidPinError(
                f"it does not have exactly one answer: the clues also match "
                f"{format_truncated_list(others)}"
            )

    def _require_usable_word(self, word: str) -> None:
        lexicon = self._lexicon
        if word in self._banned_words:
            raise _InvalidPinError(f"'{word}' is banned")
        if len(word) != lexicon.length:
            raise _InvalidPinError(f"'{word}' does not have {lexicon.length} letters")
        if word not in lexicon.word_ids:
            reason = get_rejection_reason(self._db, word)
            raise _InvalidPinError(
                f"'{word}' is not in the word list" + (f", because {reason}" if reason else "")
            )
        if lexicon.is_offensive[lexicon.word_ids[word]]:
            raise _InvalidPinError(f"'{word}' is marked as offensive")
