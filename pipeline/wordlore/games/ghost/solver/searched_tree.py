"""The game tree of Spook or Xghost, whose positions are searched on demand."""

from collections.abc import Iterator, Mapping, Sequence

from wordlore.core.reporting import Reporter
from wordlore.games.ghost.rules import OPPOSITE_OUTCOME, Outcome
from wordlore.games.ghost.solver.game_tree import GameTree
from wordlore.games.ghost.solver.search import MinimaxSearch
from wordlore.games.ghost.words import ValidWords

_OUTCOMES_BEST_FIRST: tuple[Outcome, ...] = ("win", "unknown", "loss")


class SearchedTree(GameTree):
    """The search stops at the first winning move, so it does not compute plies.

    `max_steps` limits each search. `stored_outcomes` has the outcomes that a build already found.
    """

    def __init__(
        self,
        words: ValidWords,
        max_steps: int,
        stored_outcomes: Mapping[str, Outcome],
        reporter: Reporter,
    ) -> None:
        super().__init__(words)
        self._word_list = words.list_by_preference()
        self._search = MinimaxSearch(self.rules, self._word_list)
        self._max_steps = max_steps
        self._reporter = reporter
        self._solved_outcomes = _drop_unknown(stored_outcomes)
        self._move_outcomes: dict[str, dict[str, Outcome]] = {}
        #: Maps each fragment that ends the round to the most preferred word that it spells.
        self._words_by_fragment = {
            self.rules.canonicalise(word): word for word in reversed(self._word_list)
        }

    def is_position(self, fragment: str) -> bool:
        return self._search.has_matching_word(fragment)

    def is_word(self, fragment: str) -> bool:
        return fragment in self._words_by_fragment

    def get_legal_moves(self, fragment: str) -> list[str]:
        return list(self._search.evaluate_moves(fragment))

    def get_outcome(self, fragment: str) -> Outcome:
        if self.is_word(fragment):
            return "win"
        return _select_best_outcome(self.get_move_outcomes(fragment))

    def get_move_outcomes(self, fragment: str) -> dict[str, Outcome]:
        """Search every move, unlike `get_perfect_moves`. Even `unknown` outcomes are cached."""
        if fragment not in self._move_outcomes:
            outcomes = self._evaluate_moves(fragment)
            self._solve([move for move, outcome in outcomes.items() if outcome == "unknown"])
            self._move_outcomes[fragment] = self._evaluate_moves(fragment)
        return self._move_outcomes[fragment]

    def get_plies(self, fragment: str) -> None:
        return None

    def get_best_moves(self, fragment: str) -> list[str]:
        """Return the moves with the best outcome found so far, avoiding words if possible."""
        outcomes = self._evaluate_moves(fragment)
        best_outcome = _select_best_outcome(outcomes)
        moves = [move for move, outcome in outcomes.items() if outcome == best_outcome]
        return [move for move in moves if not self.is_word(move)] or moves

    def get_perfect_moves(self, fragment: str) -> list[str]:
        if _select_best_outcome(self._evaluate_moves(fragment)) == "unknown":
            self._solve([fragment])
        return self.get_best_moves(fragment)

    def find_best_line(self, fragment: str) -> list[str]:
        """Return a line in which each player takes the best move with the most preferred word."""
        line = []
        while not self.is_word(fragment):
            is_solved = fragment in self._solved_outcomes
            moves = self.get_perfect_moves(fragment) if is_solved else self.get_best_moves(fragment)
            evaluations = self._search.evaluate_moves(fragment)
            fragment = min(moves, key=lambda move: evaluations[move].word_index)
            line.append(fragment)
        return line

    def find_final_word(self, fragment: str) -> str:
        return self._words_by_fragment[[fragment, *self.find_best_line(fragment)][-1]]

    def iter_completions(self, fragment: str) -> Iterator[str]:
        indexes = self._search.find_matching_words(fragment)
        return iter(sorted(self._word_list[index] for index in indexes))

    def _evaluate_moves(self, fragment: str) -> dict[str, Outcome]:
        """Map each move from `fragment` to its outcome for the mover, without further search."""
        return {
            move: OPPOSITE_OUTCOME[self._solved_outcomes.get(move, evaluation.outcome)]
            for move, evaluation in self._search.evaluate_moves(fragment).items()
        }

    def _solve(self, fragments: Sequence[str]) -> None:
        if fragments:
            with self._reporter.track_progress("searching", len(fragments)) as advance:
                outcomes = self._search.solve(fragments, self._max_steps, advance)
            self._solved_outcomes |= _drop_unknown(outcomes)


def _drop_unknown(outcomes: Mapping[str, Outcome]) -> dict[str, Outcome]:
    return {fragment: outcome for fragment, outcome in outcomes.items() if outcome != "unknown"}


def _select_best_outcome(outcomes: Mapping[str, Outcome]) -> Outcome:
    return min(outcomes.values(), key=_OUTCOMES_BEST_FIRST.index, default="unknown")
