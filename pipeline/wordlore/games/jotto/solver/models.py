"""The solver's inputs and results. This module does not import Numba."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordlore.core.vocabulary import Vocabulary
from wordlore.games.jotto.lexicon import Array


@dataclass(frozen=True)
class StrategyConstraints:
    """The requirements on a strategy. Words are given as `Lexicon` word IDs."""

    #: The possible secrets, in ascending order.
    targets: Array
    #: The first guesses, which are played regardless of their scores.
    opening: tuple[int, ...] = ()
    #: Whether every guess after the opening must be a candidate.
    is_consistent: bool = False
    max_guesses: int | None = None

    def is_satisfied_by(self, tree: "DecisionTree") -> bool:
        """Return whether `tree` meets `max_guesses`, the only constraint a search can violate."""
        return self.max_guesses is None or tree.worst_guesses <= self.max_guesses


@dataclass(frozen=True)
class DecisionTree:
    """A strategy: the guess to play after each sequence of scores."""

    #: One row per node, in pre-order. The columns are the depth (the number of earlier guesses),
    #: the previous score, the guess, the number of candidates, and 1 if the guess is a candidate.
    nodes: Array
    #: Whether an exhaustive search proved that no tree has a lower cost.
    is_optimal: bool = False

    @property
    def game_lengths(self) -> Array:
        """The number of guesses needed for each target, in target order."""
        depths, _, targets, _, _ = self.nodes[self.nodes[:, -1] == 1].T
        lengths: Array = 1 + depths[np.argsort(targets)]
        return lengths

    @property
    def worst_guesses(self) -> int:
        return 1 + int(self.nodes[:, 0].max())

    def list_decisions(self, words: list[str]) -> list[tuple[bytes, str, int]]:
        """Return (scores so far, guess, candidate count) for each node, sorted by the scores.

        `words` maps word IDs to words.
        """
        decisions, scores = [], b""
        for depth, score, guess, candidate_count, _ in self.nodes.tolist():
            scores = scores[: depth - 1] + bytes([score]) if depth else b""
            decisions.append((scores, words[guess], candidate_count))
        return sorted(decisions)

    def iter_games(self, words: list[str]) -> Iterator[list[str]]:
        """Yield each target's guesses, sorted by target. `words` maps word IDs to words.

        This is a generator because the total length of the games can be quadratic in the targets.
        """
        winning_nodes, path, parents, guesses = [], [-1], [], []
        for node, (depth, _, guess, _, is_candidate) in enumerate(self.nodes.tolist()):
            path[depth + 1 :] = [node]
            parents.append(path[depth])
            guesses.append(words[guess])
            if is_candidate:
                winning_nodes.append(node)
        for node in sorted(winning_nodes, key=guesses.__getitem__):
            game = []
            while node >= 0:
                game.append(guesses[node])
                node = parents[node]
            yield game[::-1]


@dataclass(frozen=True)
class Mixture:
    """A mixed strategy: one of `trees` is drawn at random and played for the whole game."""

    trees: list[DecisionTree]
    #: The probability of playing each tree.
    weights: Array
    #: The probability with which the hider should choose each target.
    secret_probabilities: Array

    @property
    def expected_guesses(self) -> Array:
        """The expected number of guesses for each target."""
        pairs = zip(self.weights, self.trees, strict=True)
        expected: Array = np.sum([weight * tree.game_lengths for weight, tree in pairs], axis=0)
        return expected.round(9)


class Opening(NamedTuple):
    """A row of `jotto_openings` or `jotto_disjoint_openings`."""

    vocabulary: Vocabulary
    rank: int
    words: list[str]
    mean_targets_left: float
    worst_targets_left: int
    is_exhaustive: bool


class BlindfoldSeries(NamedTuple):
    """A fixed series of guesses whose scores identify every target up to anagram."""

    guesses: list[str]
    #: The mean number of candidates after each guess.
    mean_targets_left: list[float]
    #: No series with fewer guesses than this identifies every target.
    lower_bound: int


class OpeningResults(NamedTuple):
    unrestricted: list[Opening]
    #: The best openings in which no letter occurs twice.
    disjoint: list[Opening]
    blindfold: BlindfoldSeries


class SolverResults(NamedTuple):
    tree: DecisionTree
    mixture: Mixture | None
