"""A brute-force reference solver written directly from the rules. It imports no Wordlore code."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple


class Label(NamedTuple):
    losers: set[int]
    outcome: str
    plies: int
    best_moves: list[str]


class ReferenceGhost:
    def __init__(self, words, variant="classic", min_length=4, players=2):
        self.variant, self.players = variant, players
        self.valid_words = {word for word in words if len(word) >= min_length}
        self.terminals = {self.canonicalise(word) for word in self.valid_words}
        self.letters = set("".join(self.terminals))
        self.positions = {part for word in self.terminals for part in self.list_fragments(word)}
        self.solve = cache(self._solve)

    def canonicalise(self, letters):
        return "".join(sorted(letters) if self.variant == "spook" else letters)

    def list_fragments(self, word):
        lengths = range(len(word) + 1)
        if self.variant == "classic":
            return [word[:length] for length in lengths]
        if self.variant in ("spook", "xghost"):
            subsequences = (letters for length in lengths for letters in combinations(word, length))
            return [self.canonicalise(letters) for letters in subsequences]
        return [word[start:end] for end in lengths for start in range(end + 1)]

    def list_moves(self, fragment):
        moves = {self.canonicalise(fragment + letter) for letter in self.letters}
        if self.variant in ("super", "superduper"):
            moves |= {letter + fragment for letter in self.letters}
        if self.variant == "superduper":
            moves |= {fragment[::-1] + letter for letter in self.letters}
            moves |= {letter + fragment[::-1] for letter in self.letters}
        if self.variant == "xghost":
            insertions = product(range(len(fragment)), self.letters)
            moves |= {fragment[:index] + letter + fragment[index:] for index, letter in insertions}
        return sorted(moves & self.positions)

    def _solve(self, fragment):
        mover = len(fragment) % self.players
        if fragment in self.terminals:
            return Label({(mover - 1) % self.players}, "win", 0, [])
        moves = self.list_moves(fragment)
        best_moves = (
            [move for move in moves if mover not in self.solve(move).losers]
            or [move for move in moves if self.solve(move).losers != {mover}]
            or moves
        )
        losers = set().union(*(self.solve(move).losers for move in best_moves))
        outcome = "win" if mover not in losers else "loss" if losers == {mover} else "open"
        select_plies = min if outcome == "win" else max
        plies = 1 + select_plies(self.solve(move).plies for move in best_moves)
        if outcome == "loss" and self.players == 2:
            best_moves = [move for move in best_moves if self.solve(move).plies == plies - 1]
        return Label(losers, outcome, plies, best_moves)

    def find_reachable(self):
        reachable, frontier = set(), {""} & self.positions
        while frontier:
            reachable |= frontier
            sources = frontier - self.terminals
            frontier = {move for fragment in sources for move in self.list_moves(fragment)}
        return reachable

    def list_rows(self):
        """Return the expected rows of `ghost_positions`, from the column `prefix` on."""
        reachable = self.find_reachable()
        return [
            (fragment, fragment in self.terminals, fragment in reachable, *self.solve(fragment)[1:])
            for fragment in sorted(self.positions)
        ]

    def find_first_completion(self, move):
        if move in self.terminals:
            return move
        return min(word for word in self.valid_words if move in self.list_fragments(word))

    def list_candidate_moves(self, level, fragment):
        moves = self.list_moves(fragment)
        _, outcome, plies, best_moves = self.solve(fragment)
        return {
            "random": moves,
            "lookahead": [move for move in moves if move not in self.terminals],
            "first-word": [
                move
                for move in moves
                if (len(self.find_first_completion(move)) - len(move)) % self.players
            ],
            "perfect": [
                move
                for move in best_moves
                if outcome != "loss" or self.solve(move).plies == plies - 1
            ],
        }[level] or moves

    def list_cribs(self, fragment, seat):
        """Return every word set with which `seat` (1 or 2) wins two-player classic Ghost."""
        if fragment in self.terminals:
            return [{fragment}] if len(fragment) % 2 == seat - 1 else []
        cribs_by_move = [self.list_cribs(move, seat) for move in self.list_moves(fragment)]
        if len(fragment) % 2 == seat - 1:
            return [crib for cribs in cribs_by_move for crib in cribs]
        return [set().union(*cribs) for cribs in product(*cribs_by_move)]

    def is_flipped_by(self, fragment, bans):
        """Return whether banning `bans` changes the outcome of `fragment`, or removes it."""
        reduced = ReferenceGhost(self.terminals - set(bans), min_length=1)
        return (
            fragment not in reduced.positions
            or reduced.solve(fragment).outcome != self.solve(fragment).outcome
        )

    def compute_margin(self, fragment):
        """Return the margin of `fragment`, by trying every set of bans in order of size."""
        words = [word for word in self.terminals if word.startswith(fragment)]
        return next(
            ban_count
            for ban_count in range(1, len(words) + 1)
            if any(self.is_flipped_by(fragment, bans) for bans in combinations(words, ban_count))
        )
