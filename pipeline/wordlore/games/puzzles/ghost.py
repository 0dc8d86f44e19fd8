"""Extract puzzles from the solved Ghost positions, incrementally by first letter."""

from typing import Any

from wordlore.core.alphabet import MAX_CHARACTER
from wordlore.core.vocabulary import list_vocabularies
from wordlore.games.ghost.changes import find_changed_letters
from wordlore.games.ghost.options import read_min_lengths
from wordlore.tasks.context import TaskContext


def store_ghost_puzzles(context: TaskContext[dict[str, Any]]) -> dict[str, Any]:
    """Update `puzzles_work.ghost`. Return the task's inputs, for the next run to compare with."""
    db, previous_inputs, inputs = context.db, context.update_base, dict(context.inputs)
    changed_letters = None
    if previous_inputs is None:
        db.run("puzzles/ghost")
    elif previous_inputs["normalise_candidates"] == inputs["normalise_candidates"]:
        changed_letters = find_changed_letters(previous_inputs["ghost"], inputs["ghost"])
    db.run("puzzles/ghost:delete", letters=changed_letters)
    rules = {"min_length": read_min_lengths(db)[0], "smallest": list_vocabularies(db)[0]}
    # In low-memory mode, only one first letter's positions fit at a time.
    all_prefixes = db.alphabet.codes if db.resources.is_low_memory else [""]
    for prefix in all_prefixes if changed_letters is None else changed_letters:
        db.run("puzzles/ghost:insert", first=prefix, end=prefix + MAX_CHARACTER, **rules)
    return inputs
