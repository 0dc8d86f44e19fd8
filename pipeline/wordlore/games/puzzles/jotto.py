"""Generate a Jotto puzzle for each fair word that a few scored guesses identify.

An answer's clues are sampled by hash, not at random, so an edit of the word list changes only the
puzzles that involve the edited word.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.puzzles.secrets import list_secrets
from wordlore.lexicon.ingest.loader import encode_json_columns
from wordlore.tasks.context import TaskContext

_MAX_CLUES = 6
#: The number of words that are tried as answers, and the number that may be clues.
_MAX_ANSWERS, _MAX_CLUE_WORDS = 2500, 5000
#: The number of words sampled for each answer. Its clues are the most informative of them.
_SAMPLE_SIZE = 80
_HASH_MASK = 0xFFFFFFFF


class JottoPuzzle(NamedTuple):
    answer: str
    clues: list[str]
    scores: list[int]
    #: Orders the puzzles by difficulty. See `_measure_complexity`.
    complexity: list[int]


def store_jotto_puzzles(context: TaskContext) -> None:
    """Create the table `puzzles_work.jotto`."""
    lexicon = Lexicon.load(context.db, int(context.db.get_settings("jotto")["length"]))
    puzzles = generate_puzzles(lexicon, list_secrets(context.db))
    columns = {name: [getattr(puzzle, name) for puzzle in puzzles] for name in JottoPuzzle._fields}
    context.db.run("puzzles/jotto", **encode_json_columns(**columns))


def generate_puzzles(lexicon: Lexicon, fair_words: Sequence[str]) -> list[JottoPuzzle]:
    """Return puzzles whose answers and clues are `fair_words`, sorted by answer.

    No score distinguishes anagrams, so a word that has one is never an answer.
    """
    words = sorted(fair_words, key=lambda word: (_hash_text(word), word))[:_MAX_CLUE_WORDS]
    hashes = np.array([_hash_text(word) for word in words], dtype=np.uint64)
    class_ids = lexicon.class_ids[[lexicon.word_ids[word] for word in words]]
    class_sizes = np.bincount(lexicon.class_ids)
    # One row per anagram class, with a 1 for each of its tiles. A dot product is a score.
    class_tiles = np.ascontiguousarray(lexicon.tile_class_matrix.T, dtype=np.float32)
    word_tiles, puzzles = class_tiles[class_ids], []
    for answer_index in np.flatnonzero(class_sizes[class_ids] == 1)[:_MAX_ANSWERS]:
        scores = word_tiles @ word_tiles[answer_index]
        priorities = hashes * (2 * hashes[answer_index] + 1) * np.uint64(0x9E3779B97F4A7C15)
        sample = _sample_clues(priorities, scores, answer_index)
        if selected := _select_clues(word_tiles[sample], scores[sample], class_tiles):
            clue_indices = sample[selected]
            matches = word_tiles[clue_indices] @ class_tiles.T == scores[clue_indices, None]
            if len(required := _find_required_clues(matches)) > 1:
                puzzles.append(
                    JottoPuzzle(
                        words[answer_index],
                        [words[index] for index in clue_indices[required]],
                        [int(score) for score in scores[clue_indices[required]]],
                        _measure_complexity(matches[required], class_sizes),
                    )
                )
    return sorted(puzzles)


def _sample_clues(priorities: Array, scores: Array, answer_index: int) -> Array:
    """Return the indices of the words with the lowest `priorities`, other than the answer.

    They are preceded by a word with the highest score, which gives a solver a starting point.
    """
    indices = np.delete(np.arange(len(priorities)), answer_index)
    if not len(indices):
        return indices
    nearest = indices[scores[indices] == scores[indices].max()]
    if len(indices) > _SAMPLE_SIZE:
        indices = indices[np.argpartition(priorities[indices], _SAMPLE_SIZE)[:_SAMPLE_SIZE]]
    first_index = nearest[priorities[nearest].argmin()]
    return np.array([first_index, *indices[priorities[indices].argsort()]])


def _select_clues(clue_tiles: Array, scores: Array, class_tiles: Array) -> list[int] | None:
    """Return row 0 of `clue_tiles`, then greedily the rows that leave the fewest anagram classes.

    Stop when one class remains. Return None if that takes more than `_MAX_CLUES` rows.
    """
    if not len(clue_tiles):
        return None
    selected, remaining_tiles = [0], class_tiles[class_tiles @ clue_tiles[0] == scores[0]]
    matches = clue_tiles @ remaining_tiles.T == scores[:, None]
    while matches.shape[1] > 1:
        if len(selected) == _MAX_CLUES:
            return None
        selected.append(int(matches.sum(axis=1).argmin()))
        matches = matches[:, matches[selected[-1]]]
    return selected


def _find_required_clues(matches: Array) -> list[int]:
    """Return the indices of the clues that remain after removing redundant ones, last first.

    `matches[clue, class_id]` is whether the anagram class gives the clue its score.
    """
    required = list(range(len(matches)))
    for clue in reversed(range(len(matches))):
        others = [other for other in required if other != clue]
        if others and np.count_nonzero(matches[others].all(axis=0)) == 1:
            required = others
    return required


def _measure_complexity(matches: Array, class_sizes: Array) -> list[int]:
    """Return the counts of words that match the best two clues, of clues, and for the best clue."""
    pair_counts = (class_sizes[first & second].sum() for first, second in combinations(matches, 2))
    return [int(min(pair_counts)), len(matches), int((matches @ class_sizes).min())]


def _hash_text(text: str) -> int:
    """Return FNV-1a of `text` with MurmurHash3's finaliser. Another hash would change all clues."""
    value = 0x811C9DC5
    for byte in text.encode():
        value = (value ^ byte) * 0x01000193 & _HASH_MASK
    value = (value ^ value >> 16) * 0x85EBCA6B & _HASH_MASK
    value = (value ^ value >> 13) * 0xC2B2AE35 & _HASH_MASK
    return value ^ value >> 16
