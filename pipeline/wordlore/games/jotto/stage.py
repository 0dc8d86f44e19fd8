"""The declaration of the jotto stage and its tasks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from wordlore.core.hashing import hash_json
from wordlore.core.reporting import Reporter
from wordlore.games.jotto import summary
from wordlore.games.jotto.options import JottoOptions
from wordlore.lexicon.fair.queries import get_never_secret_words, list_words
from wordlore.lexicon.fair.stage import FAIR_WORDS
from wordlore.lexicon.stage import READER_LIBRARIES, WORDS
from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.tasks.stage import LookupResult, Stage
from wordlore.tasks.task import Task

if TYPE_CHECKING:
    from wordlore.dataset.database import Database
    from wordlore.tasks.context import TaskContext

_SOLVER_LIBRARIES = ("llvmlite", "numba", "numpy")


def _look_up(db: Database, text: str, is_word: bool) -> LookupResult | None:
    from wordlore.games.jotto.lookup import look_up_word

    return look_up_word(db, text) if is_word else None


def _hash_words(context: TaskContext, options: JottoOptions) -> object:
    """Return a hash of the words that the solver reads, for early cutoff after other edits."""
    length_range = {"shortest": options.length, "longest": options.length}
    words_hash = context.db.fetch_value("normalise/hashes", {"are_isograms": False}, **length_range)
    is_fair = options.targets == "fair"
    fair_hash = is_fair and hash_json(list_words(context.db, is_fair=True, length=options.length))
    return [words_hash, fair_hash]


def _hash_secrets(context: TaskContext, options: JottoOptions) -> object:
    """Return a hash of the computer's possible secrets, on which the site's data files depend."""
    fair_words = list_words(context.db, is_fair=True, length=options.length, vocabulary="all")
    excluded = sorted(
        word for word in get_never_secret_words(context.db) if len(word) == options.length
    )
    return hash_json([fair_words, excluded])


def _select_targets(context: TaskContext, options: JottoOptions) -> str:
    from wordlore.games.jotto.task import select_targets

    return select_targets(context, options)


def _solve_openings(context: TaskContext, options: JottoOptions) -> None:
    from wordlore.games.jotto.task import solve_openings

    solve_openings(context, options)


def _solve_jotto(context: TaskContext, options: JottoOptions) -> None:
    from wordlore.games.jotto.task import solve_jotto

    solve_jotto(context, options)


def _precompile_kernels(reporter: Reporter) -> None:
    from wordlore.games.jotto.solver.solve import precompile_kernels

    precompile_kernels(reporter)


def _validate_options(options: JottoOptions, all_options: Mapping[str, Any]) -> None:
    from wordlore.games.jotto.validation import validate_options

    validate_options(options, all_options)


_SECRETS = Task("jotto_fair_words", _hash_secrets, (FAIR_WORDS,), option_names=("length",))
JOTTO_WORDS = Task(
    "jotto_words", _hash_words, (WORDS, FAIR_WORDS), option_names=("length", "targets")
)
#: Both solvers depend on this task, so it waits for their kernels. Every option is in its cache
#: key, so that it runs whenever they do.
_TARGETS = Task(
    "jotto_targets",
    _select_targets,
    dependencies=(JOTTO_WORDS,),
    libraries=(*READER_LIBRARIES, *_SOLVER_LIBRARIES),
    work_relations=("targets",),
    compile_kernels=_precompile_kernels,
)
_SOLVE = Task(
    "jotto",
    _solve_jotto,
    dependencies=(JOTTO_WORDS, _TARGETS),
    libraries=_SOLVER_LIBRARIES,
    public_relations=("jotto_games", "jotto_tree", "jotto_mixture", "jotto_secrets", "jotto_score"),
    estimated_seconds=2.5,
)
_OPENINGS = Task(
    "jotto_openings",
    _solve_openings,
    dependencies=(JOTTO_WORDS, _TARGETS),
    option_names=("length", "effort"),
    libraries=_SOLVER_LIBRARIES,
    public_relations=("jotto_openings", "jotto_disjoint_openings", "jotto_blindfold"),
    estimated_seconds=2.5,
    is_gil_bound=True,
)

JOTTO = Stage(
    name="jotto",
    options_class=JottoOptions,
    tasks=(_SECRETS, JOTTO_WORDS, _TARGETS, _SOLVE, _OPENINGS),
    validate_options=_validate_options,
    format_summary=summary.format_summary,
    look_up=_look_up,
    diff_spec=DiffSpec(
        (
            DiffCategory("jotto_opening", "Jotto's first guess"),
            DiffCategory("jotto_target", "Jotto's targets"),
            DiffCategory(
                "jotto_game",
                "Jotto games with other guesses",
                transitions=("shorter", "longer", "as long"),
            ),
            DiffCategory(
                "jotto_best_opening", "Jotto's best openings", is_set=True, is_detail=True
            ),
            DiffCategory(
                "jotto_blindfold_guess",
                "Jotto's blindfold guesses",
                is_detail=True,
                source_task=_OPENINGS.name,
                requires_source_task=True,
            ),
            DiffCategory("jotto_best_secret", "Jotto's best secrets", is_detail=True),
        ),
        metrics=(
            ("mean_guesses", "Jotto: mean guesses"),
            ("worst_guesses", "Jotto: worst-case guesses"),
            ("worst_expected_guesses", "Jotto: mean guesses for the best secret"),
            ("blindfold_guesses", "Jotto's blindfold guess count"),
        ),
        fetch_results=summary.get_headline_results,
        describe_changes=summary.describe_changes,
    ),
)
