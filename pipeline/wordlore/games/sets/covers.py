"""The tasks that fill `best_covers`: the most letters that the first shape's words can cover."""

from wordlore.core.vocabulary import list_vocabularies
from wordlore.dataset.database import Database
from wordlore.games.sets.cover_search import BestCovers, find_best_covers
from wordlore.games.sets.options import SetsOptions
from wordlore.games.sets.problem import Problem, load_classes
from wordlore.games.sets.runner import resolve_shapes
from wordlore.games.sets.shape import Shape
from wordlore.tasks.context import TaskContext

#: The number of rows of `best_covers` for each vocabulary.
MAX_COVERS = 100
#: The number of words that are searched. It keeps the search within the lowest `--memory-limit`.
MAX_WORDS = 50_000


def hash_words(context: TaskContext, options: SetsOptions) -> object:
    """Return a hash of the words that a cover can contain, so other edits do not rerun the task."""
    shape = resolve_shapes(context, options)[0]
    length = shape.min_length if shape.is_uniform else 0
    return context.db.fetch_value(
        "normalise/hashes", {"are_isograms": False}, shortest=length, longest=length
    )


def store_best_covers(context: TaskContext, options: SetsOptions) -> None:
    """Create `best_covers`. It is empty unless the first shape has words of one length."""
    db, shape = context.db, resolve_shapes(context, options)[0]
    db.run("sets/best_covers")
    if not shape.is_uniform:
        return
    alphabet, vocabularies = db.alphabet.codes, list_vocabularies(db)
    for index, vocabulary in enumerate(vocabularies):
        has_stored_sets = index <= vocabularies.index(options.vocabulary)
        if result := _find_covers(db, shape, vocabulary, len(alphabet), has_stored_sets):
            db.run(
                "sets/best_covers:insert",
                shape=shape.name,
                word_count=shape.max_words,
                vocabulary=vocabulary,
                alphabet="".join(sorted(alphabet)),
                letter_count=result.letter_count,
                covers=result.covers,
                is_optimal=result.is_optimal,
                max_rows=MAX_COVERS,
            )


def _find_covers(
    db: Database, shape: Shape, vocabulary: str, alphabet_size: int, has_stored_sets: bool
) -> BestCovers | None:
    """Return the best covers in `vocabulary`, or None if it has no word of the shape's length.

    `has_stored_sets` means that the search for sets included every word of `vocabulary`.
    """
    db.run(
        "sets/cover_words",
        length=shape.min_length,
        word_count=shape.max_words,
        vocabulary=vocabulary,
        has_stored_sets=has_stored_sets,
        max_rows=MAX_WORDS,
    )
    problem = load_classes(db, shape)
    if not problem.masks:
        return None
    known_covers = [class_ids for (class_ids,) in db.fetch_rows("sets/cover_words:select_known")]
    upper_bound = min(shape.letter_count, alphabet_size)
    if has_stored_sets:
        if sets := [ids for ids in known_covers if _is_set(problem, ids)]:
            return BestCovers(shape.letter_count, sets, is_optimal=True)
        if not db.fetch_dicts("sets/shapes:select_all")[0]["estimate"]:
            upper_bound = min(upper_bound, shape.letter_count - 1)
    result = find_best_covers(problem, known_covers, upper_bound, MAX_COVERS)
    if sum(problem.anagram_counts) == MAX_WORDS and result.letter_count < upper_bound:
        return BestCovers(result.letter_count, result.covers, is_optimal=False)
    return result


def _is_set(problem: Problem, class_ids: list[int]) -> bool:
    """Return whether the classes `class_ids` form a set of the problem's shape."""
    letters = 0
    for class_id in class_ids:
        letters |= problem.masks[class_id - 1]
    return letters.bit_count() == problem.shape.letter_count
