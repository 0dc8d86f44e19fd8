"""The stage's tasks: solve or sample each shape, then create the public views of the results."""

from dataclasses import asdict, dataclass, replace

from wordlore.core.vocabulary import require_vocabulary
from wordlore.dataset.database import Database, quote_literal
from wordlore.games.sets.engines import dispatch
from wordlore.games.sets.engines.context import (
    SearchContext,
    open_search_context,
    raise_memory_limit,
)
from wordlore.games.sets.engines.solutions import MAX_SORTED_WORD_SETS, SolutionTable
from wordlore.games.sets.options import SetsOptions
from wordlore.games.sets.problem import Problem, SetCounts, explain_infeasibility, load_problem
from wordlore.games.sets.sampling import select_most_common
from wordlore.games.sets.search_plan import (
    estimate_adaptively,
    estimate_count_over_limit,
    report_long_search,
)
from wordlore.games.sets.shape import Shape
from wordlore.tasks.context import TaskContext

#: The default shapes of the default word list, which is known to have good sets for them.
_DEFAULT_LIST_SHAPES = ("5x5", "4x6", "3x7", "26:4")
#: Rows in `best_sets` for a shape that has sets, and for a shape that has only shorter ones.
MAX_BEST_SETS, MAX_SHORTER_SETS = 1_000, 100
#: Letter sets stored for a shape that exceeds `--max-sets`.
MAX_SAMPLE_SETS = 10_000


@dataclass(frozen=True)
class _ShapeResult:
    stored_counts: SetCounts
    #: The estimated total number of letter sets if only a sample is stored, else None.
    estimated_total: int | None = None


def hash_words(context: TaskContext, options: SetsOptions) -> object:
    """Return a hash of the words that a set can contain, so other edits do not rerun the search."""
    shapes = resolve_shapes(context, options)
    shortest = min(shape.min_length for shape in shapes)
    longest = max(shape.max_length for shape in shapes)
    context.db.run("normalise/is_isogram", {"letters": context.db.alphabet.codes})
    return context.db.fetch_value(
        "normalise/hashes", {"are_isograms": True}, shortest=shortest, longest=longest
    )


def resolve_shapes(context: TaskContext, options: SetsOptions) -> list[Shape]:
    is_default = context.db.fetch_value("ingest/parts:is_default_list")
    return options.get_shapes(_DEFAULT_LIST_SHAPES) if is_default else options.get_shapes()


def run(context: TaskContext, options: SetsOptions) -> None:
    """Store the sets of every shape, and record the first shape's counts in `settings`."""
    db, shapes = context.db, resolve_shapes(context, options)
    shape_names = [shape.name for shape in shapes]
    require_vocabulary(db, options.vocabulary)
    alphabet = "".join(sorted(db.alphabet.codes))
    for relation in ("shapes", "class_words", "best_sets"):
        db.run(f"sets/{relation}")
    with open_search_context(
        db, context.reporter, context.resources, context.temp_directory, options
    ) as search_context:
        for shape_number, shape in enumerate(shapes, 1):
            with context.reporter.track_progress(shape.name):
                _store_shape(search_context, shape_number, shape, options, alphabet)
    _create_shape_views(db, alphabet)
    for relation in ("shape_sets", "class_uses"):
        db.run(f"sets/{relation}", {"shapes": shape_names})
    db.run("sets/shapes:create_public_view")
    metadata = db.fetch_dicts("sets/shapes:select_metadata")[0]
    context.metadata.update({name: value for name, value in metadata.items() if value is not None})
    context.metadata["shape"] = shape_names


def _store_shape(
    context: SearchContext, shape_number: int, shape: Shape, options: SetsOptions, alphabet: str
) -> None:
    """Store one shape's solutions and its rows of `class_words`, `best_sets` and `shapes`."""
    db, table_name = context.db, f"sets_work.solutions_{shape_number}"
    with raise_memory_limit(context):
        problem = load_problem(db, shape, options.vocabulary, alphabet)
        db.run("sets/class_words:insert", shape_number=shape_number)
    result = _store_solutions(context, problem, table_name, options.max_sets)
    if result.stored_counts.letter_sets:
        table = SolutionTable(db, table_name, problem)
        has_selection = bool(table.select_most_common(MAX_BEST_SETS))
    else:
        has_selection = _select_shorter_sets(context, problem)
    if has_selection:
        with raise_memory_limit(context):
            db.run("sets/best_sets:insert", shape_number=shape_number, alphabet=alphabet)
    db.run(
        "sets/shapes:insert",
        **asdict(shape),
        **result.stored_counts._asdict(),
        shape_number=shape_number,
        estimate=result.estimated_total,
        obstacle=explain_infeasibility(problem, len(alphabet)),
    )


def _store_solutions(
    context: SearchContext, problem: Problem, table_name: str, max_sets: int
) -> _ShapeResult:
    """Store every set in `table_name`, or a sample if there are more than `max_sets`."""
    estimate = estimate_adaptively(problem)
    total = estimate_count_over_limit(problem, estimate, max_sets)
    if total is None:
        report_long_search(context, estimate)
        _, counts = dispatch.solve(context, problem, table_name, max_sets)
        if counts.letter_sets <= max_sets:
            return _ShapeResult(counts)
        total = counts.letter_sets
    select_most_common(context, problem, min(MAX_SAMPLE_SETS, max_sets))
    rows = context.db.fetch_rows("sets/selected_sets:trim", max_word_sets=MAX_SORTED_WORD_SETS)
    SolutionTable.create(context.db, table_name, problem).insert_selected()
    return _ShapeResult(SetCounts(*rows[0]), total)


def _select_shorter_sets(context: SearchContext, problem: Problem) -> bool:
    """Fill `selected_sets` with the most common of the longest sets that exist.

    Return False if there are none, or if finding them requires a long search.
    """
    shape = problem.shape
    step = shape.min_length if shape.is_uniform else 1
    for letter_count in range(shape.letter_count - step, shape.min_length - 1, -step):
        shorter = replace(problem, shape=replace(shape, letter_count=letter_count))
        if shorter.is_feasible:
            count = select_most_common(context, shorter, MAX_SHORTER_SETS, allow_long_search=False)
            if count != 0:
                return bool(count)
    return False


def _create_shape_views(db: Database, alphabet: str) -> None:
    """Create the views that expand each shape's stored class ids into letters and words."""
    for shape_number, max_words, word_set_count in db.fetch_rows("sets/shapes:select_sizes"):
        variables = {
            "shape_number": shape_number,
            "max_words": max_words,
            "is_sorted": word_set_count <= MAX_SORTED_WORD_SETS,
            "alphabet": quote_literal(alphabet),
        }
        db.run("sets/shape_views", variables)
