"""Margins of two-player classic Ghost: the fewest bans that flip a position, and which bans."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from wordlore.dataset.database import Database
from wordlore.games.ghost.solver.positions import find_affected_fragments, query_fragments
from wordlore.games.ghost.words import ValidWords


class Margin(NamedTuple):
    """A row of `sql/ghost/all_margins.sql`. Removing a position counts as either outcome."""

    #: The number of valid words that start with the fragment.
    word_count: int
    bans_to_win: int
    bans_to_lose: int


#: A completed word is a win, modelled as an extra move that only the ban of that word refutes.
_COMPLETED_WORD = Margin(word_count=1, bans_to_win=1, bans_to_lose=0)


def compute_margin(moves: Sequence[Margin]) -> Margin:
    """Return a position's margin, given the margins of the positions that its `moves` lead to.

    To lose, every move must lead to a win for the opponent, so those costs add up. To win, one
    move must lead to a loss that is still in the game, so the minimum is taken.
    """
    word_count = sum(move.word_count for move in moves)
    bans_to_win = min(
        (move.bans_to_lose for move in moves if move.bans_to_lose < move.word_count),
        default=word_count,
    )
    return Margin(word_count, bans_to_win, bans_to_lose=sum(move.bans_to_win for move in moves))


class MarginCache:
    """A read-through cache of `ghost_work.all_margins`, valid from `root_fragment` on."""

    def __init__(self, db: Database, words: ValidWords, root_fragment: str) -> None:
        self._db = db
        self._words = words
        #: None marks a fragment that is not a position.
        self._cache: dict[str, Margin | None] = {}
        affected = find_affected_fragments(words, root_fragment)
        valid_words = words.filter_valid(affected) if affected else {}
        self.fetch(self._generate_moves(affected))  # Prefetch in one query.
        for fragment in affected:
            moves = list(self._fetch_successors(fragment).values())
            if fragment in valid_words:
                moves.append(_COMPLETED_WORD)
            self._cache[fragment] = compute_margin(moves) if moves else None

    def fetch(self, fragments: Iterable[str]) -> dict[str, Margin]:
        """Return the margins of the positions among `fragments`."""
        requested = list(fragments)
        missing = [fragment for fragment in requested if fragment not in self._cache]
        word_filter = self._words.rules.word_filter
        rows = query_fragments(self._db, "ghost/all_margins:read", missing, **word_filter)
        self._cache |= dict.fromkeys(missing)
        self._cache |= {fragment: Margin(*fields) for fragment, *fields in rows}
        return {fragment: margin for fragment in requested if (margin := self._cache[fragment])}

    def find_bans(self, positions: Sequence[str]) -> dict[str, list[str]]:
        """Map each of `positions` to a shortest list of words whose ban flips or removes it."""
        frontier = list(self.fetch(positions))
        while frontier:  # Prefetch the first alternative of each position, one query per ply.
            self.fetch(self._generate_moves(frontier))
            frontier = [move for fragment in frontier for move in self._list_flip_sets(fragment)[0]]
        return {fragment: self._collect_bans(fragment) for fragment in positions}

    def _collect_bans(self, fragment: str) -> list[str]:
        """Return a shortest ban list for `fragment`, preferring one with no offensive word."""
        margin, moves = self.fetch([fragment])[fragment], self._fetch_successors(fragment)
        is_word = margin.word_count > sum(move.word_count for move in moves.values())
        ban_lists = (
            [*([fragment] if is_word else []), *chain(*map(self._collect_bans, flip_set))]
            for flip_set in self._list_flip_sets(fragment)
        )
        first = next(ban_lists)
        is_inoffensive = self._words.offensive_words.isdisjoint
        return next(filter(is_inoffensive, chain([first], ban_lists)), first)

    def _list_flip_sets(self, fragment: str) -> list[list[str]]:
        """Return the cheapest alternatives for flipping `fragment`, each as the moves to flip."""
        margin, moves = self.fetch([fragment])[fragment], self._fetch_successors(fragment)
        if margin.bans_to_lose:
            return [[move for move, successor in moves.items() if successor.bans_to_win]]
        single_moves = [
            [move]
            for move, successor in moves.items()
            if margin.bans_to_win == successor.bans_to_lose < successor.word_count
        ]
        return single_moves or [list(moves)]

    def _fetch_successors(self, fragment: str) -> dict[str, Margin]:
        return self.fetch(self._generate_moves([fragment]))

    def _generate_moves(self, fragments: Iterable[str]) -> list[str]:
        letters = sorted(self._words.alphabet)
        return [fragment + letter for fragment in fragments for letter in letters]
