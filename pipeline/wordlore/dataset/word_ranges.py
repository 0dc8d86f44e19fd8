"""Partition a table of words into alphabetical ranges that each fit the memory limit."""

from wordlore.core.alphabet import MAX_CHARACTER
from wordlore.dataset.database import Database


def split_word_ranges(db: Database, table: str, bytes_per_row: int) -> list[dict[str, str]]:
    """Return the `first` and `last` word of each range of `table`, in order."""
    size = db.resources.task_memory // bytes_per_row
    if db.fetch_value("dataset/word_ranges:count", table=table) <= size:
        return [{"first": "", "last": MAX_CHARACTER}]
    return db.fetch_dicts("dataset/word_ranges", table=table, size=size)
