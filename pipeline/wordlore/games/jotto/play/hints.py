"""Filter words by clues, and rank the next guesses. `candidates` is an array of word IDs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.rules import Clue

#: The number of candidates scored at once, chosen so that their counts fit in a byte.
_BATCH_SIZE = 255


@dataclass(frozen=True)
class GuessEvaluation:
    """The mean and maximum number of candidates that remain after a guess. A win leaves none."""

    guess: str
    mean_left: float
    worst_left: int
    #: Whether the guess is a candidate.
    is_possible: bool


@dataclass(frozen=True)
class SuspectClue:
    """A clue that may be mis-scored, and the scores with which some word matches all the clues."""

    guess: str
    score: int
    other_scores: list[int]


def find_candidates(
    lexicon: Lexicon, clues: Sequence[Clue], word_ids: Array | None = None
) -> Array:
    """Return the `word_ids` (by default, all words) that are consistent with `clues`.

    A clue is a guess that did not win, so the guessed word itself is excluded.
    """
    candidates = lexicon.select_vocabulary("all") if word_ids is None else word_ids
    for clue in clues:
        is_guess = candidates == lexicon.word_ids.get(clue.guess, -1)
        has_score = lexicon.score_guess(clue.guess)[candidates] == clue.score
        candidates = candidates[has_score & ~is_guess]
    return candidates


def find_suspect_clues(lexicon: Lexicon, clues: Sequence[Clue]) -> list[SuspectClue]:
    """Return each of the contradictory `clues` whose removal would leave a candidate."""
    suspects = []
    for index, clue in enumerate(clues):
        candidates = find_candidates(lexicon, [*clues[:index], *clues[index + 1 :]])
        candidates = candidates[candidates != lexicon.word_ids.get(clue.guess, -1)]
        if len(candidates):
            scores = np.unique(lexicon.score_guess(clue.guess)[candidates])
            suspects.append(SuspectClue(*clue, scores.tolist()))
    return suspects


def evaluate_guess(lexicon: Lexicon, candidates: Array, guess: str) -> GuessEvaluation:
    """Return how many `candidates` remain after `guess`, which need not be in `lexicon`."""
    others = candidates[candidates != lexicon.word_ids.get(guess, -1)]
    partition_sizes = np.bincount(lexicon.score_guess(guess)[others], minlength=1)
    mean_left = int(partition_sizes @ partition_sizes) / len(candidates)
    is_candidate = len(others) < len(candidates)
    return GuessEvaluation(guess, mean_left, int(partition_sizes.max()), is_candidate)


def rank_guesses(lexicon: Lexicon, candidates: Array, count: int) -> list[GuessEvaluation]:
    """Return the `count` guesses that leave the fewest `candidates` on average, one per class.

    Ties go to a candidate, then to the more common word. A guess that gives no information is
    omitted, and so is an offensive one unless there is no other.
    """
    if not len(candidates):
        return []
    partition_sizes = _count_partition_sizes(lexicon, candidates)
    candidate_classes, first_indices = np.unique(lexicon.class_ids[candidates], return_index=True)
    guesses = lexicon.class_representatives.copy()
    guesses[candidate_classes] = candidates[first_indices]
    partition_sizes[lexicon.length, candidate_classes] -= 1
    cannot_win = partition_sizes.sum(axis=0) == len(candidates)
    order = np.lexsort((guesses, cannot_win, (partition_sizes * partition_sizes).sum(axis=0)))
    informative = guesses[order[partition_sizes.max(axis=0)[order] < len(candidates)]]
    inoffensive = informative[~lexicon.is_offensive[informative]]
    selected = inoffensive[:count] if len(inoffensive) else informative[:1]
    return [evaluate_guess(lexicon, candidates, guess) for guess in lexicon.get_words(selected)]


def _count_partition_sizes(lexicon: Lexicon, candidates: Array) -> Array:
    """Return the number of `candidates`, indexed by score and by the class guessed."""
    sizes = np.zeros((lexicon.length + 1, len(lexicon.class_letters)), dtype=np.int64)
    for start in range(0, len(candidates), _BATCH_SIZE):
        class_ids = lexicon.class_ids[candidates[start : start + _BATCH_SIZE]]
        first_tiles, *other_tiles = lexicon.class_tiles[class_ids].T
        scores = lexicon.tile_class_matrix[first_tiles]
        for tiles in other_tiles:
            scores += lexicon.tile_class_matrix[tiles]
        for score in range(lexicon.length + 1):
            sizes[score] += (scores == score).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return sizes
