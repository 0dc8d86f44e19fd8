"""The ghost stage's task functions: hash the input words, and solve the requested rule sets."""

from typing import Any

from wordlore.core.alphabet import MAX_CHARACTER
from wordlore.core.formatting import format_count
from wordlore.core.vocabulary import list_vocabularies
from wordlore.dataset.database import Database
from wordlore.games.ghost.changes import find_changed_letters
from wordlore.games.ghost.options import SEARCH_LIMIT_UNIT, GhostOptions
from wordlore.games.ghost.rules import OPPOSITE_OUTCOME, SEARCHED_VARIANTS, VARIANTS, RuleSet
from wordlore.games.ghost.solver.by_size import store_openings_by_size
from wordlore.games.ghost.solver.retrograde import RetrogradeSolver
from wordlore.games.ghost.words import ValidWords
from wordlore.tasks.context import TaskContext

#: Superghost gets a note if its estimated size exceeds `_LARGE_SIZE_BYTES`, or if its position
#: count exceeds both of the other thresholds.
_LARGE_SIZE_BYTES = 10**9
_LARGE_POSITION_COUNT = 100_000
_LARGE_POSITIONS_PER_WORD = 50
#: Storage per letter of a position, including its best moves.
_STORED_BYTES_PER_LETTER = 2.7
#: If more first letters than this have changed, a full solve is faster than an incremental one.
_MAX_INCREMENTAL_LETTERS = 6
#: The minimum memory per word of a partition: a fixed part, and a part per player count.
_MIN_BYTES_PER_WORD = 30
_MIN_BYTES_PER_LABEL = 30


def hash_words(context: TaskContext, options: GhostOptions) -> dict[str, Any]:
    """Return hashes of every input that the solver reads.

    `letters` has a hash per first letter, `shared` the inputs that affect all letters, and `order`
    a hash of `words.preference`.
    """
    db, rows = context.db, context.db.fetch_rows("ghost/letters:hashes")
    last_group = max((group for _, _, group, _ in rows if group is not None), default=None)
    return {
        "letters": {letter: f"{word_hash:x}" for letter, word_hash, _, _ in rows},
        "shared": [
            db.alphabet.notation,
            list_vocabularies(db),
            str(last_group),
        ],
        "order": f"{sum(preference_hash for *_, preference_hash in rows):x}",
    }


def solve_rule_sets(context: TaskContext[dict[str, Any]], options: GhostOptions) -> dict[str, Any]:
    """Solve every rule set in `options`; in an incremental run, only the changed first letters.

    Return the hashes of the inputs, which the next run compares with its own.
    """
    db, player_counts = context.db, sorted({2, *options.players})
    _reserve_memory(context, len(player_counts))
    rule_sets = [
        RuleSet(variant, min_length, vocabulary, players=2)
        for variant in VARIANTS
        if variant == "classic" or variant in options.variant
        for min_length in options.min_length
        for vocabulary in list_vocabularies(db)
    ]
    solver = RetrogradeSolver(db, player_counts)
    input_hashes = {**context.inputs["ghost_words"], "rules": context.config_hash}
    alphabet = db.alphabet.codes
    previous_hashes = context.update_base
    letters = find_changed_letters(previous_hashes, input_hashes) if previous_hashes else None
    if letters and len(letters) > _MAX_INCREMENTAL_LETTERS:
        letters = None
    if previous_hashes is None:
        _create_relations(solver, options)
    elif letters is None:
        _clear_letters(db, "".join({*alphabet, *previous_hashes["letters"]}))
    else:
        _clear_letters(db, letters)
    _report_large_superghost(context, rule_sets, len(player_counts))
    with context.reporter.track_progress("solving rule sets", len(rule_sets)) as advance:
        stored_rule_sets = [rules for rules in rule_sets if rules.variant not in SEARCHED_VARIANTS]
        solver.solve(stored_rule_sets, advance, letters)
        for rules in rule_sets:
            if rules.variant in SEARCHED_VARIANTS:
                _search_openings(context, rules, options.search_limit)
                advance(1)
    db.run("ghost/rule_sets:insert")
    db.run("ghost/ghost_cribs:insert")
    store_openings_by_size(db, options.min_length, alphabet if letters is None else letters)
    return input_hashes


def _clear_letters(db: Database, letters: str) -> None:
    start, end = min(letters, default=""), max(letters, default="") + MAX_CHARACTER
    db.run("ghost/letters:clear", letters=letters, start=start, end=end)


def _create_relations(solver: RetrogradeSolver, options: GhostOptions) -> None:
    solver.create_tables()
    for table in ("rule_sets", "ghost_cribs", "ghost_searches", "ghost_by_size"):
        solver.db.run(f"ghost/{table}")
    for view in ("ghost_positions", "ghost_margins"):
        solver.db.run(f"ghost/{view}")
    solver.db.run("ghost/ghost", {"min_length": options.min_length[0]})


def _reserve_memory(context: TaskContext, labels_per_position: int) -> None:
    """Limit the thread count so that each thread can sort the positions of any one first letter.

    Raise WordloreError if the memory limit is too low even for one thread.
    """
    letter, word_count = context.db.fetch_rows("ghost/partitions:largest_letter")[0]
    min_bytes = word_count * (_MIN_BYTES_PER_WORD + _MIN_BYTES_PER_LABEL * labels_per_position)
    context.resources.require_memory(
        min_bytes, f"the ghost stage, as {word_count:,} words start with {letter}"
    )
    context.db.set_resource_limits(
        context.resources.limit_threads(min_bytes), context.temp_directory / "spill"
    )


def _report_large_superghost(
    context: TaskContext, rule_sets: list[RuleSet], labels_per_position: int
) -> None:
    """Emit a note if the Superghost rule sets among `rule_sets` will be slow to solve.

    A word of n letters has n prefixes, but about n² / 2 substrings.
    """
    super_rule_sets = [
        rules
        for rules in rule_sets
        if rules.variant in ("super", "superduper") and rules.vocabulary == "all"
    ]
    if not super_rule_sets:
        return
    for file in ("macros", "common_prefix"):
        context.db.run(f"ghost/{file}")
    min_length = min(rules.min_length for rules in super_rule_sets)
    [(position_count, letter_count, word_count)] = context.db.fetch_rows(
        "ghost/substring_count", min_length=min_length
    )
    size_bytes = (
        _STORED_BYTES_PER_LETTER * letter_count * len(super_rule_sets) * labels_per_position
    )
    position_threshold = max(_LARGE_POSITION_COUNT, _LARGE_POSITIONS_PER_WORD * word_count)
    if size_bytes > _LARGE_SIZE_BYTES or position_count > position_threshold:
        context.reporter.note(
            f"Superghost has {format_count(position_count, 'position')} for "
            f"{format_count(word_count, 'word')}. Solving will be slow and store about "
            f"{size_bytes / 10**6:,.0f} MB. To reduce this, pass --players 2 or remove the longest "
            "words from the list."
        )


def _search_openings(context: TaskContext, rules: RuleSet, search_limit: int) -> None:
    """Store the outcomes of the empty position and each first letter in `ghost_searches`."""
    from wordlore.games.ghost.solver.searched_tree import SearchedTree  # Lazy: it imports Numba.

    max_steps = search_limit * SEARCH_LIMIT_UNIT
    tree = SearchedTree(ValidWords(context.db, rules), max_steps, {}, context.reporter)
    if not tree.is_position(""):
        return
    letter_outcomes = {
        letter: OPPOSITE_OUTCOME[outcome] for letter, outcome in tree.get_move_outcomes("").items()
    }
    context.db.run(
        "ghost/ghost_searches:insert",
        variant=rules.variant,
        positions=["", *letter_outcomes],
        outcomes=[tree.get_outcome(""), *letter_outcomes.values()],
        **rules.word_filter,
    )
    if unknown_count := list(letter_outcomes.values()).count("unknown"):
        context.reporter.warn(
            f"{rules}: the search reached --search-limit {search_limit} with "
            f"{format_count(unknown_count, 'first letter')} unsolved. "
            "Raise --search-limit to continue."
        )
