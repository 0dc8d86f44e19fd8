"""Ad hoc searches that store nothing: counts, and sets that match `--include` and `--without`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wordlore.core.errors import WordloreError
from wordlore.core.resources import ResourceLimits
from wordlore.core.spelling import Spelling, get_display_spellings
from wordlore.core.vocabulary import Vocabulary, require_vocabulary
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.errors import translate_io_errors
from wordlore.dataset.storage import get_duckdb_safe_path
from wordlore.dataset.temp_directories import create_temp_directory
from wordlore.games.sets.engines.context import (
    SearchContext,
    open_search_context,
    raise_memory_limit,
)
from wordlore.games.sets.estimator import PRECISE_WALK_COUNT, estimate_search
from wordlore.games.sets.options import SetsOptions
from wordlore.games.sets.problem import explain_infeasibility, load_problem
from wordlore.games.sets.query.filters import SetFilter
from wordlore.games.sets.sampling import select_most_common
from wordlore.games.sets.search_plan import count_if_tractable
from wordlore.games.sets.shape import Shape
from wordlore.lexicon.stage import NORMALISE
from wordlore.tasks.stage import RunSettings


@dataclass(frozen=True)
class FoundSet:
    #: Display spellings: the included words, then the most common word of each other class.
    words: list[str]
    #: For each of `words`, the word itself followed by the anagrams that can replace it.
    anagrams: list[list[str]]


@dataclass(frozen=True)
class FoundSets:
    """The result for one shape. Its fields are the keys of `sets --format json`."""

    shape: str
    vocabulary: Vocabulary
    include: list[str]
    without: str
    #: Exact counts, with anagrams merged and expanded. None if counting would take too long.
    letter_sets: int | None = 0
    word_sets: int | None = 0
    #: If the counts are None: the estimated number of letter sets, and its standard error.
    estimate: float | None = None
    error: float | None = None
    #: Why no set exists, if that can be determined without a search.
    obstacle: str | None = None
    #: Up to `limit` sets, most common first.
    sets: list[FoundSet] = field(default_factory=list)


def find_sets(
    run: RunSettings,
    options: SetsOptions,
    limits: ResourceLimits,
    include: Sequence[str],
    without: Sequence[str],
    limit: int,
) -> list[FoundSets]:
    """Return, for each shape, the sets with the words `include` and none of the letters `without`.

    Each result has the counts and up to `limit` sets.
    """
    temp_parent = run.temp_dir or (run.dataset if os.access(run.dataset, os.W_OK) else None)
    db = open_dataset(run.dataset, NORMALISE)
    with (
        translate_io_errors(
            run.dataset, "search for sets", "Free disk space, or use another --temp-dir."
        ),
        create_temp_directory(temp_parent and get_duckdb_safe_path(temp_parent)) as temp_directory,
        db,
        open_search_context(db, run.reporter, limits, temp_directory, options) as context,
    ):
        set_filter = SetFilter.parse(Spelling.load(db), include, without)
        return list(_search_shapes(context, options, set_filter, limit))


def _search_shapes(
    context: SearchContext, options: SetsOptions, set_filter: SetFilter, limit: int
) -> Iterator[FoundSets]:
    """Yield one result per shape. Raise `WordloreError` if `set_filter` fits none of them."""
    db, words = context.db, set_filter.included_words
    require_vocabulary(db, options.vocabulary)
    conflicts = {shape: set_filter.find_conflict(shape) for shape in options.get_shapes()}
    if (first_conflict := next(iter(conflicts.values()))) and all(conflicts.values()):
        raise WordloreError(f"{first_conflict.reason}. {first_conflict.hint}")
    for word in db.fetch_value("sets/eligible_words:select_unlisted", words=words) or ():
        context.reporter.warn(f"--include word '{word}' is not in the list; using it anyway.")
    spellings = get_display_spellings(db, words)
    for shape, conflict in conflicts.items():
        empty = FoundSets(shape.name, options.vocabulary, spellings, set_filter.excluded_letters)
        if conflict:
            yield replace(empty, obstacle=conflict.reason)
        else:
            yield _search_shape(context, shape, set_filter, empty, limit)


def _search_shape(
    context: SearchContext, shape: Shape, set_filter: SetFilter, empty: FoundSets, limit: int
) -> FoundSets:
    """Return a copy of the result `empty` with the counts and up to `limit` sets of `shape`."""

    def prepend_included(classes: list[list[str]]) -> FoundSet:
        anagrams = [[word] for word in empty.include] + classes
        return FoundSet([first for first, *_ in anagrams], anagrams)

    db, included_letters = context.db, "".join(set_filter.included_words)
    remainder = shape.subtract_letters(len(included_letters))
    if not remainder.letter_count:
        return replace(empty, letter_sets=1, word_sets=1, sets=[prepend_included([])][:limit])
    unavailable = included_letters + set_filter.excluded_letters
    alphabet = db.alphabet.codes
    available = "".join(letter for letter in alphabet if letter not in unavailable)
    with raise_memory_limit(context):
        problem = load_problem(db, remainder, empty.vocabulary, available)
    if reason := explain_infeasibility(problem, len(available), is_remainder=bool(unavailable)):
        return replace(empty, obstacle=reason)

    if counts := count_if_tractable(context, problem):
        result = replace(empty, letter_sets=counts.letter_sets, word_sets=counts.word_sets)
    else:
        estimate = estimate_search(problem, PRECISE_WALK_COUNT)
        result = replace(
            empty,
            letter_sets=None,
            word_sets=None,
            estimate=estimate.set_count,
            error=estimate.standard_error,
        )
    if not limit or result.letter_sets == 0:
        return result
    if not select_most_common(context, problem, limit, allow_long_search=bool(counts)):
        return result
    with raise_memory_limit(context):
        rows = db.fetch_rows("sets/selected_sets:select_spellings")
    sets = [prepend_included(classes) for (classes,) in rows]
    if not counts or counts.letter_sets > len(sets):
        context.reporter.note(
            f"Showing {len(sets):,}, most common first. Increase --limit to show more."
        )
    return replace(result, sets=sets)
