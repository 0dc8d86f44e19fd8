"""The words that the Jotto puzzles draw from."""

from wordlore.core.protocols import QueryRunner
from wordlore.lexicon.fair.queries import list_words


def list_secrets(db: QueryRunner) -> list[str]:
    """Return the words that may be a day's secret, or the answer or a clue of a Jotto puzzle."""
    return list_words(db, is_fair=True, length=int(db.get_settings("jotto")["length"]))
