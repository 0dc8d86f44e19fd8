"""The game tree of a variant whose positions are all labelled: classic, super or superduper."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from wordlore.dataset.database import Database
from wordlore.games.ghost.rules import Outcome
from wordlore.games.ghost.solver.game_tree import GameTree
from wordlore.games.ghost.solver.margins import MarginCache
from wordlore.games.ghost.solver.positions import Position, PositionCache, select_best_moves
from wordlore.games.ghost.words import ValidWords


class SolvedTree(GameTree):
    """Reads labels from the schema `ghost_work` of `db`. Valid from `root_fragment` on.

    site/assets/ghost/game-tree.js selects lines identically; tests/cases/ghost.json tests both.
    """

    def __init__(self, db: Database, words: ValidWords, root_fragment: str) -> None:
        super().__init__(words)
        self.db = db
        self.positions = PositionCache(db, words, root_fragment)
        self._root_fragment = root_fragment
        self._successors: dict[str, list[Position]] = {}
        self._inoffensive_lines: dict[str, list[str] | None] = {}
        self._words_by_letter: dict[str, list[str]] = {}
        self._texts_by_pair: dict[str, str] = {}

    @cached_property
    def margins(self) -> MarginCache:
        """Available only if `rules.has_margins`."""
        return MarginCache(self.db, self.words, self._root_fragment)

    def find_bans(self, positions: Sequence[str]) -> dict[str, list[str]]:
        return self.margins.find_bans(positions) if self.rules.has_margins else {}

    def is_position(self, fragment: str) -> bool:
        return self.positions.get(fragment) is not None

    def is_word(self, fragment: str) -> bool:
        position = self.positions.get(fragment)
        return position is not None and position.is_word

    def get_legal_moves(self, fragment: str) -> list[str]:
        return [move.fragment for move in self._get_successors(fragment)]

    def get_outcome(self, fragment: str) -> Outcome:
        return self.rules.get_outcome(len(fragment), self._get_position(fragment).loser_mask)

    def get_move_outcomes(self, fragment: str) -> dict[str, Outcome]:
        return {
            move.fragment: self.rules.get_outcome(len(fragment), move.loser_mask)
            for move in self._get_successors(fragment)
        }

    def get_plies(self, fragment: str) -> int:
        return self._get_position(fragment).plies

    def get_best_moves(self, fragment: str) -> list[str]:
        return [move.fragment for move in self._get_best_successors(fragment)]

    def get_perfect_moves(self, fragment: str) -> list[str]:
        """Return the best moves from `fragment`; in a loss, only those that last longest."""
        if self.get_outcome(fragment) == "loss":
            return [move.fragment for move in self._get_principal_successors(fragment)]
        return self.get_best_moves(fragment)

    def find_best_line(self, fragment: str) -> list[str]:
        if inoffensive_line := self._get_inoffensive_line(fragment):
            return inoffensive_line
        line, position = [], self._get_position(fragment)
        if self.rules.variant == "classic":  # The path to a word is unique.
            word = position.final_word.text
            return [word[: length + 1] for length in range(len(fragment), len(word))]
        while not position.is_word:
            successors = self._get_principal_successors(position.fragment)
            position = min(successors, key=lambda move: move.final_word)
            line.append(position.fragment)
        return line

    def find_final_word(self, fragment: str) -> str:
        line = self._get_inoffensive_line(fragment)
        return line[-1] if line else self._get_position(fragment).final_word.text

    def iter_completions(self, fragment: str) -> Iterator[str]:
        if self.rules.variant == "classic":
            return self._iter_reachable_words(fragment)
        return self._iter_words_containing(fragment)

    def _get_position(self, fragment: str) -> Position:
        position = self.positions.get(fragment)
        if not position:
            raise KeyError(fragment)
        return position

    def _get_successors(self, fragment: str) -> list[Position]:
        if fragment not in self._successors:
            self._successors[fragment] = self.positions.fetch_successors([fragment])
        return self._successors[fragment]

    def _get_best_successors(self, fragment: str) -> list[Position]:
        return select_best_moves(self.rules, fragment, self._get_successors(fragment))[0]

    def _get_principal_successors(self, fragment: str) -> list[Position]:
        """Return the best moves that end the round in exactly the plies of `fragment`."""
        plies = self.get_plies(fragment)
        return [move for move in self._get_best_successors(fragment) if move.plies == plies - 1]

    def _get_inoffensive_line(self, fragment: str) -> list[str] | None:
        """Return a substitute for the best line if that ends in an offensive word, else None."""
        position = self._get_position(fragment)
        if position.is_word or not position.final_word.is_offensive:
            return None
        if fragment not in self._inoffensive_lines:
            line = self._search_inoffensive_line(fragment, position.final_word.text)
            self._inoffensive_lines[fragment] = line
        return self._inoffensive_lines[fragment]

    def _search_inoffensive_line(self, start: str, offensive_word: str) -> list[str] | None:
        """Return the shortest line from `start` to an inoffensive word, by breadth-first search.

        The word has the same finisher as `offensive_word`. Every move preserves its player's
        outcome, but need not minimise or maximise the plies.
        """
        frontier: dict[str, list[str]] = {start: []}
        while frontier:
            self.positions.fetch_successors(frontier)  # Prefetch the whole ply in one query.
            lines: dict[str, list[str]] = {}
            for fragment, line in frontier.items():
                is_loss = self.get_outcome(fragment) == "loss"
                moves = self.get_legal_moves(fragment) if is_loss else self.get_best_moves(fragment)
                for move in moves:
                    lines.setdefault(move, [*line, move])
            words = [self._get_position(move).final_word for move in lines if self.is_word(move)]
            word = min(words, default=None)
            if (
                word
                and not word.is_offensive
                and self.rules.has_same_finisher(word.text, offensive_word)
            ):
                return lines[word.text]
            frontier = {move: line for move, line in lines.items() if not self.is_word(move)}
        return None

    def _iter_reachable_words(self, prefix: str) -> Iterator[str]:
        """Yield the words that start with `prefix`, except those that extend another such word."""
        words, previous = self.words.sorted_words, None
        for index in range(bisect_left(words, prefix), len(words)):
            if not words[index].startswith(prefix):
                return
            if not (previous and words[index].startswith(previous)):
                yield (previous := words[index])

    def _iter_words_containing(self, fragment: str) -> Iterator[str]:
        """Yield the words that contain `fragment`, in order.

        It searches the joined text of the words that have its first two letters, with `str.find`.
        """
        if (pair := fragment[:2]) not in self._texts_by_pair:
            superset = min(
                map(self._list_words_with_letter, pair), key=len, default=self.words.sorted_words
            )
            self._texts_by_pair[pair] = "".join([f"{word}\n" for word in superset if pair in word])
        text, end = self._texts_by_pair[pair], -1
        while 0 <= (index := text.find(fragment, end + 1)) < len(text):
            end = text.index("\n", index)
            yield text[text.rfind("\n", 0, index) + 1 : end]

    def _list_words_with_letter(self, letter: str) -> list[str]:
        if letter not in self._words_by_letter:
            words = self.words.sorted_words
            self._words_by_letter[letter] = [word for word in words if letter in word]
        return self._words_by_letter[letter]
