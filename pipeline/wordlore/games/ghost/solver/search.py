"""Find the outcome of a Spook or Xghost position by minimax search.

Spook is Xghost on words whose letters are sorted: a word contains a pool exactly when the sorted
pool is a subsequence of the sorted word, and only one insertion point keeps a pool sorted.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordlore.core.reporting import Advance
from wordlore.games.ghost.rules import Outcome, RuleSet, is_subsequence
from wordlore.games.ghost.solver import search_kernel
from wordlore.games.ghost.solver.search_kernel import (
    ENTRY_COUNT,
    LOSS,
    STEP_COUNT,
    STEP_LIMIT,
    UNKNOWN,
    WIN,
)

#: `solve` searches its positions round-robin, this many steps at a time, so that none starves.
_TIME_SLICE_STEPS = 200_000_000
#: The capacity of the transposition table. A slot takes 16 bytes.
_INITIAL_SLOT_COUNT = 2**14
_MAX_SLOT_COUNT = 2**26
#: The capacity of the move stack. Only the pages that are written use physical memory.
_MOVE_STACK_ROWS = 2**23
_OUTCOMES_BY_CODE: dict[int, Outcome] = {UNKNOWN: "unknown", WIN: "win", LOSS: "loss"}


class StaticEvaluation(NamedTuple):
    """What is known about a move without searching it."""

    #: For the opponent, who moves next.
    outcome: Outcome
    #: The index of the first word that matches the move and is consistent with `outcome`.
    word_index: int


class MinimaxSearch:
    """A search whose transposition table persists across calls.

    A word is identified by its index in `words`, and matches each of its subsequences.
    """

    def __init__(self, rules: RuleSet, words: Sequence[str]) -> None:
        canonical_words = [rules.canonicalise(word) for word in words]
        code_points = np.frombuffer("".join(canonical_words).encode("utf-32-le"), np.int32)
        alphabet = np.flatnonzero(np.bincount(code_points))
        self._alphabet = "".join(map(chr, alphabet))
        self._max_length = max(map(len, canonical_words), default=0)
        self._state = search_kernel.SearchState(
            alphabet_size=len(alphabet),
            letters=np.searchsorted(alphabet, code_points).astype(np.int32),
            word_offsets=np.cumsum([0, *map(len, canonical_words)], dtype=np.int32),
            word_indexes=np.arange(len(words), dtype=np.int32),
            # Each row ends with the sentinel -1, which matches no letter.
            fragments=np.full((self._max_length + 2, self._max_length + 2), -1, np.int32),
            rightmost_matches=np.zeros(self._max_length + 1, np.int32),
            moves=np.empty((_MOVE_STACK_ROWS, search_kernel.MOVE_COLUMN_COUNT), np.int32),
            rows_by_move_code=np.zeros((self._max_length + 1) * len(alphabet), np.int32),
            transpositions=np.zeros((_INITIAL_SLOT_COUNT, 2), np.int64),
            counters=np.zeros(3, np.int64),
        )
        #: A stack of (fragment, matching word count). Each is a subsequence of the next.
        self._path = [("", len(words))]

    def find_matching_words(self, fragment: str) -> list[int]:
        """Return the indexes of the words that match `fragment`, in no particular order."""
        return list(self._state.word_indexes[: self._load_fragment(fragment)].tolist())

    def has_matching_word(self, fragment: str) -> bool:
        return self._load_fragment(fragment) > 0

    def evaluate_moves(self, fragment: str) -> dict[str, StaticEvaluation]:
        """Return the legal moves from `fragment`, sorted, with their static evaluations."""
        word_count = self._load_fragment(fragment)
        if not word_count:
            return {}
        end_row = search_kernel.push_moves(self._state, len(fragment), word_count, 0)
        rows = self._state.moves[: max(end_row, 0)].tolist()
        moves = {}
        for move_code, _, _, first_winning, first_losing, outcome, _ in rows:
            gap, letter = divmod(move_code, len(self._alphabet))
            first_words = {LOSS: first_winning, WIN: first_losing}
            word_index = first_words.get(outcome, min(first_winning, first_losing))
            move = fragment[:gap] + self._alphabet[letter] + fragment[gap:]
            moves[move] = StaticEvaluation(_OUTCOMES_BY_CODE[outcome], word_index)
        return dict(sorted(moves.items()))

    def solve(
        self, fragments: Sequence[str], max_steps: int, advance: Advance
    ) -> dict[str, Outcome]:
        """Return the outcomes of `fragments`, which must be positions but not words.

        The search takes about `max_steps` steps at most in total; a fragment that is unsolved by
        then is `unknown`. `advance` is called once per solved fragment.
        """
        outcomes: dict[str, Outcome] = dict.fromkeys(fragments, "unknown")
        counters, pending = self._state.counters, deque(fragments)
        step_limit = counters[STEP_COUNT] + max_steps
        while pending and counters[STEP_COUNT] < step_limit and self._ensure_capacity():
            fragment = pending.popleft()
            length, word_count = len(fragment), self._load_fragment(fragment)
            counters[STEP_LIMIT] = min(counters[STEP_COUNT] + _TIME_SLICE_STEPS, step_limit)
            outcome = search_kernel.probe_table(self._state, length)
            if outcome == UNKNOWN:
                outcome = search_kernel.search_position(self._state, length, word_count, 0)
            if outcome == UNKNOWN:
                pending.append(fragment)
            else:
                outcomes[fragment] = _OUTCOMES_BY_CODE[outcome]
                advance(1)
        return outcomes

    def _load_fragment(self, fragment: str) -> int:
        """Make `fragment` the kernel's current position, and return its matching word count.

        Only the words that match the longest subsequence of `fragment` on `_path` are scanned.
        """
        if len(fragment) > self._max_length or not set(fragment) <= set(self._alphabet):
            return 0
        while not is_subsequence(self._path[-1][0], fragment):
            self._path.pop()
        length, (ancestor, word_count) = len(fragment), self._path[-1]
        self._state.fragments[length, :length] = [*map(self._alphabet.index, fragment)]
        if ancestor != fragment:
            word_count = search_kernel.partition_words(self._state, length, word_count)
            self._path.append((fragment, word_count))
        return word_count

    def _ensure_capacity(self) -> bool:
        """Grow the transposition table if over half full. Return whether it is under 75% full."""
        table, entry_count = self._state.transpositions, int(self._state.counters[ENTRY_COUNT])
        if 2 * entry_count > len(table) and len(table) < _MAX_SLOT_COUNT:
            new_table = np.zeros((min(4 * len(table), _MAX_SLOT_COUNT), 2), np.int64)
            search_kernel.rehash_table(table, new_table)
            self._state = self._state._replace(transpositions=new_table)
        return 4 * entry_count < 3 * len(self._state.transpositions)
