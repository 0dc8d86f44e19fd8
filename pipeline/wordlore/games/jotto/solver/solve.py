"""The solvers' entry points. They need no database, so they can run in a subprocess.

Modules that contain kernels are imported locally, so that only the solving process loads Numba.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count, format_list
from wordlore.core.reporting import Reporter
from wordlore.core.vocabulary import Vocabulary
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.effort import LIMITS_BY_EFFORT, compute_default_tree_count
from wordlore.games.jotto.solver.models import (
    DecisionTree,
    Mixture,
    Opening,
    OpeningResults,
    SolverResults,
    StrategyConstraints,
)
from wordlore.games.jotto.solver.resources import SolverResources, open_thread_pool


@dataclass(frozen=True)
class Solver:
    lexicon: Lexicon
    constraints: StrategyConstraints
    effort: int
    #: The maximum number of trees in the mixture, or None for the default.
    tree_count: int | None
    resources: SolverResources

    def solve(self, reporter: Reporter) -> SolverResults:
        """Return the strategy and the mixture. Raise if --max-guesses is not met."""
        from wordlore.games.jotto.solver.strategy import find_strategy, is_limit_infeasible

        lexicon, constraints = self.lexicon, self.constraints
        tree = find_strategy(lexicon, constraints, self.effort, self.resources, reporter)
        if not constraints.is_satisfied_by(tree):
            is_impossible = tree.is_optimal or is_limit_infeasible(lexicon, constraints)
            raise self._create_limit_error(tree, is_impossible=is_impossible)
        return SolverResults(tree, self._find_mixture(tree, reporter))

    def _create_limit_error(self, best_tree: DecisionTree, *, is_impossible: bool) -> WordloreError:
        """Return the error for a search whose `best_tree` exceeds --max-guesses."""
        constraints = self.constraints
        flags = [f"--max-guesses {constraints.max_guesses}"]
        flags += ["--first-guess"] if constraints.opening else []
        flags += ["--consistent"] if constraints.is_consistent else []
        result = "exists" if is_impossible else "was found"
        is_max_effort = self.effort == max(LIMITS_BY_EFFORT)
        hint = "" if is_impossible or is_max_effort else ", or a higher --effort"
        targets = format_count(len(constraints.targets), "target")
        return WordloreError(
            f"Jotto: no strategy {result} for {targets} that "
            f"satisfies {format_list(flags)}. The dataset is unchanged. "
            f"Try --max-guesses {best_tree.worst_guesses}{hint}."
        )

    def _find_mixture(self, tree: DecisionTree, reporter: Reporter) -> Mixture | None:
        """Return a mixture that starts from `tree`, or None if `tree_count` is 0."""
        from wordlore.games.jotto.solver.mixture import find_mixture

        tree_count = self.tree_count
        if tree_count is None:
            pair_count = self.lexicon.count_class_pairs(self.constraints.targets)
            tree_count = compute_default_tree_count(pair_count, int(tree.game_lengths.sum()))
        if not tree_count:
            return None
        return find_mixture(
            self.lexicon, self.constraints, tree, tree_count, self.effort, self.resources, reporter
        )


@dataclass(frozen=True)
class OpeningSolver:
    """Searches for fixed series of guesses. It is independent of the strategy."""

    lexicon: Lexicon
    targets: Array
    #: The vocabularies whose words are ranked as openings, smallest first.
    vocabularies: Sequence[Vocabulary]
    effort: int
    threads: int

    def solve(self, reporter: Reporter) -> OpeningResults:
        from wordlore.games.jotto.solver.blindfold import find_blindfold_series
        from wordlore.games.jotto.solver.disjoint_openings import DisjointOpeningRanker
        from wordlore.games.jotto.solver.openings import OpeningRanker
        from wordlore.games.jotto.solver.series import MAX_OPENING_LENGTH, TargetSet

        lexicon, limits = self.lexicon, LIMITS_BY_EFFORT[self.effort]
        targets = TargetSet(lexicon, self.targets)
        disjoint: list[Opening] = []
        unrestricted: list[Opening] = []
        step_count = 2 * MAX_OPENING_LENGTH * len(self.vocabularies) + 1
        with (
            reporter.track_progress("ranking openings", step_count) as report_progress,
            open_thread_pool(self.threads) as pool,
        ):
            for vocabulary in self.vocabularies:
                arguments = (lexicon, targets, vocabulary)
                disjoint_ranker = DisjointOpeningRanker(*arguments, limits.disjoint_budget, pool)
                for ranking in disjoint_ranker.iter_rankings(disjoint.copy()):
                    disjoint += ranking
                    report_progress(1)
                ranker = OpeningRanker(*arguments, limits.opening_budget)
                for ranking in ranker.iter_rankings(disjoint + unrestricted):
                    unrestricted += ranking
                    report_progress(1)
            blindfold = find_blindfold_series(lexicon, targets, limits.blindfold_budget)
            report_progress(1)
        return OpeningResults(unrestricted, disjoint, blindfold)


def precompile_kernels(reporter: Reporter) -> None:
    """Fill the kernel cache by solving a small synthetic word list."""
    lexicon = Lexicon(3, [("".join(word), None, False) for word in combinations("abcdefghij", 3)])
    constraints = StrategyConstraints(lexicon.select_vocabulary("all"))
    resources = SolverResources(threads=1)
    Solver(lexicon, constraints, effort=1, tree_count=2, resources=resources).solve(reporter)
    OpeningSolver(lexicon, constraints.targets, ["all"], effort=1, threads=1).solve(reporter)
