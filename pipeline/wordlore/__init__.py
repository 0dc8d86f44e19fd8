"""Solve Ghost, Jotto and the five-words puzzle for any word list."""

from typing import TYPE_CHECKING

from wordlore.api.builds import build, check, status
from wordlore.api.ghost import hint_ghost
from wordlore.api.jotto import hint_jotto
from wordlore.api.queries import connect, diff, lookup, puzzles, words
from wordlore.api.sets import find_sets
from wordlore.core.errors import WordloreError
from wordlore.core.version import __version__

if TYPE_CHECKING:
    from wordlore.api.result_types import (
        Diff,
        FoundSets,
        GhostHint,
        JottoHint,
        Lookup,
        Puzzle,
        Report,
        Status,
    )

__all__ = [
    "Diff",
    "FoundSets",
    "GhostHint",
    "JottoHint",
    "Lookup",
    "Puzzle",
    "Report",
    "Status",
    "WordloreError",
    "__version__",
    "build",
    "check",
    "connect",
    "diff",
    "find_sets",
    "hint_ghost",
    "hint_jotto",
    "lookup",
    "puzzles",
    "status",
    "words",
]


def __getattr__(name: str) -> object:
    """Import the result classes on first use, because they load DuckDB and NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'wordlore' has no attribute {name!r}")
    from wordlore.api import result_types

    return getattr(result_types, name)
