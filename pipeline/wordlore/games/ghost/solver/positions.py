"""Read the stored labels of one rule set, and relabel the positions that word overrides affect."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from wordlore.dataset.database import Database
from wordlore.games.ghost.rules import RuleSet
from wordlore.games.ghost.words import ValidWords, Word

_BATCH_ROWS = 20_000


class Position(NamedTuple):
    """A fragment and its label."""

    fragment: str
    #: One bit for each seat that may lose. Bit 0 is the opening seat.
    loser_mask: int
    plies: int
    #: The most preferred word in which best play ends after `plies` moves.
    final_word: Word

    @property
    def is_word(self) -> bool:
        return self.plies == 0


def select_best_moves(
    rules: RuleSet, fragment: str, moves: Sequence[Position]
) -> tuple[list[Position], int]:
    """Return the best of the `moves` from `fragment`, and the plies of `fragment`.

    This is the rule of `sql/ghost/minimax.sql`, for one position.
    """
    mover_bit = rules.get_seat_bit(len(fragment))
    if safe_moves := [move for move in moves if not move.loser_mask & mover_bit]:
        return safe_moves, 1 + min(move.plies for move in safe_moves)
    best_moves = [move for move in moves if move.loser_mask != mover_bit] or list(moves)
    max_plies = max(move.plies for move in best_moves)
    if rules.players == 2:
        best_moves = [move for move in best_moves if move.plies == max_plies]
    return best_moves, 1 + max_plies


def find_affected_fragments(words: ValidWords, root_fragment: str) -> list[str]:
    """Return the fragments from `root_fragment` on that overrides can change, longest first."""
    rules = words.rules
    fragments = {part for word in words.overrides.words for part in rules.list_fragments(word)}
    roots = (
        {root_fragment, root_fragment[::-1]} if rules.variant == "superduper" else {root_fragment}
    )
    descendants = [
        fragment
        for fragment in fragments
        if any(rules.is_fragment_of(root, fragment) for root in roots)
    ]
    return sorted(descendants, key=len, reverse=True)


def query_fragments(
    db: Database, query_name: str, fragments: Sequence[str], **parameters: object
) -> list[Any]:
    """Return the rows of `query_name` for `fragments`.

    The query also receives their minimum and maximum, so that DuckDB can skip most row groups.
    """
    if not fragments:
        return []
    return db.fetch_rows(
        query_name,
        fragments="\n".join(fragments),
        min_fragment=min(fragments),
        max_fragment=max(fragments),
        **parameters,
    )


class PositionCache:
    """A read-through cache of `ghost_work.positions`, valid from `root_fragment` on."""

    def __init__(self, db: Database, words: ValidWords, root_fragment: str) -> None:
        self._db = db
        self._words = words
        self._rules = words.rules
        #: None marks a fragment that is not a position.
        self._cache: dict[str, Position | None] = {}
        #: After `preload_reachable`: the packed label of each stored reachable position, and the
        #: word of each ending in those labels.
        self._reachable: dict[str, int] = {}
        self._words_by_ending: dict[int, Word] = {}
        self._relabel(find_affected_fragments(words, root_fragment))

    def fetch(self, fragments: Iterable[str]) -> list[Position]:
        """Return the positions among `fragments`. A batch is much faster than separate calls."""
        requested = list(fragments)
        uncached = {
            fragment: self._get_preloaded(fragment)
            for fragment in requested
            if fragment not in self._cache
        }
        missing = [fragment for fragment, position in uncached.items() if not position]
        rows = query_fragments(self._db, "ghost/positions:read", missing, **vars(self._rules))
        self._cache |= uncached | {
            fragment: Position(fragment, loser_mask, plies, Word(*word))
            for fragment, loser_mask, plies, *word in rows
        }
        return [position for fragment in requested if (position := self._cache[fragment])]

    def get(self, fragment: str) -> Position | None:
        """Return the position of `fragment`, or None. Prefetch its moves, which are needed next."""
        if fragment not in self._cache:
            self.fetch([fragment, *self._generate_moves(fragment)])
        return self._cache[fragment]

    def fetch_successors(self, fragments: Iterable[str]) -> list[Position]:
        """Return the positions that are one move from any of `fragments`."""
        return self.fetch(move for fragment in fragments for move in self._generate_moves(fragment))

    def preload_reachable(self) -> None:
        """Read all reachable positions at once, which is faster for a match of many games."""
        result = self._db.run("ghost/positions:reachable", **vars(self._rules))
        while rows := result.fetchmany(_BATCH_ROWS):
            self._reachable.update(rows)
        rows = self._db.fetch_rows("ghost/positions:reachable_endings", **vars(self._rules))
        self._words_by_ending = {ending: Word(*word) for ending, *word in rows}

    def _get_preloaded(self, fragment: str) -> Position | None:
        if (label := self._reachable.get(fragment)) is None:
            return None
        loser_mask, plies, ending = label & 0xFFFF, label >> 16 & 0xFFFF, label >> 32
        return Position(fragment, loser_mask, plies, self._words_by_ending[ending])

    def _generate_moves(self, fragment: str) -> list[str]:
        """Return the pseudo-legal moves from `fragment`, less those that preloading rules out."""
        moves = self._rules.generate_moves(fragment, self._words.alphabet)
        preloaded = self._get_preloaded(fragment)
        if preloaded and not preloaded.is_word:
            return [move for move in moves if move in self._reachable or move in self._cache]
        return moves

    def _relabel(self, fragments: Sequence[str]) -> None:
        """Recompute the labels of `fragments`, which must be longest first, from their moves."""
        if not fragments:
            return
        rules, valid_words = self._rules, self._words.filter_valid(fragments)
        self.fetch_successors(fragments)  # Prefetch in one query.
        for fragment in fragments:
            moves = self.fetch_successors([fragment])
            if word := valid_words.get(fragment):
                finisher_bit = rules.get_seat_bit(len(fragment) - 1)
                self._cache[fragment] = Position(fragment, finisher_bit, 0, word)
            # A fragment whose only moves reverse it is not a substring of any word.
            elif any(fragment in move.fragment for move in moves):
                best_moves, plies = select_best_moves(rules, fragment, moves)
                loser_mask = reduce(or_, (move.loser_mask for move in best_moves))
                final_word = min(move.final_word for move in best_moves if move.plies == plies - 1)
                self._cache[fragment] = Position(fragment, loser_mask, plies, final_word)
            else:
                self._cache[fragment] = None
