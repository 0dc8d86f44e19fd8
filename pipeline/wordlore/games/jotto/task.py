"""The tasks that select the targets, run the solvers and store their results."""

from collections.abc import Callable
from typing import TypeVar

from wordlore.core.hashing import hash_json
from wordlore.core.reporting import Reporter
from wordlore.core.subprocess_runner import run_in_subprocess
from wordlore.core.vocabulary import list_vocabularies
from wordlore.games.jotto import storage
from wordlore.games.jotto.constraints import resolve_constraints, resolve_targets
from wordlore.games.jotto.lexicon import Lexicon
from wordlore.games.jotto.options import JottoOptions
from wordlore.games.jotto.solver.resources import MAX_TABLE_BYTES, SolverResources
from wordlore.games.jotto.solver.solve import OpeningSolver, Solver
from wordlore.tasks.context import TaskContext

Result = TypeVar("Result")


def select_targets(context: TaskContext, options: JottoOptions) -> str:
    """Create `jotto_work.targets`, and return a hash of it."""
    lexicon = Lexicon.load(context.db, options.length)
    targets, vocabulary = resolve_targets(context, options, lexicon)
    context.metadata.update(
        targets=options.targets or vocabulary,
        target_vocabulary=vocabulary,
        target_count=len(targets),
    )
    words = lexicon.get_words(targets)
    storage.store_targets(context.db, words)
    return hash_json([words, list_vocabularies(context.db)])


def solve_openings(context: TaskContext, options: JottoOptions) -> None:
    """Create and fill the tables of fixed series. They stay empty if there are no targets."""
    db, lexicon = context.db, Lexicon.load(context.db, options.length)
    targets = storage.load_targets(db, lexicon)
    storage.create_opening_tables(db)
    if not len(targets):
        return
    vocabularies = [name for name in list_vocabularies(db) if name != "familiar"]
    solver = OpeningSolver(
        lexicon, targets, vocabularies, options.effort, context.resources.threads
    )
    results = _run_solver(context, solver.solve)
    storage.store_openings(db, results)
    context.metadata.update(
        blindfold_guesses=len(results.blindfold.guesses),
        blindfold_lower_bound=results.blindfold.lower_bound,
    )


def solve_jotto(context: TaskContext, options: JottoOptions) -> None:
    """Create and fill the strategy's tables. They stay empty if there are no targets."""
    db, lexicon = context.db, Lexicon.load(context.db, options.length)
    constraints = resolve_constraints(context, options, lexicon, storage.load_targets(db, lexicon))
    context.metadata.update(is_optimal=False)
    storage.create_strategy_tables(db)
    if not len(constraints.targets):
        return
    # DuckDB may be using all of --memory-limit, so the solver adds only a small fraction of it.
    table_bytes = min(context.resources.scale_memory(1 / 8).memory, MAX_TABLE_BYTES)
    resources = SolverResources(context.resources.threads, table_bytes)
    solver = Solver(lexicon, constraints, options.effort, options.trees, resources)
    results = _run_solver(context, solver.solve)
    tree = results.tree
    storage.store_tree(db, lexicon, tree)
    context.metadata.update(
        mean_guesses=round(float(tree.game_lengths.mean()), 4),
        worst_guesses=tree.worst_guesses,
        is_optimal=tree.is_optimal,
    )
    if mixture := results.mixture:
        storage.store_mixture(db, lexicon, constraints.targets, mixture)
        context.metadata.update(
            tree_count=len(mixture.trees),
            worst_expected_guesses=round(float(mixture.expected_guesses.max()), 4),
        )


def _run_solver(context: TaskContext, solve: Callable[[Reporter], Result]) -> Result:
    # Numba uses 130 MB, which is released only when its process exits.
    if context.resources.is_low_memory:
        return run_in_subprocess(solve, context.reporter)
    return solve(context.reporter)
