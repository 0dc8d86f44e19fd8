"""The winning openings of two-player classic Ghost as words are added in order of frequency."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wordlore.dataset.database import Database


def create_frequency_order(db: Database) -> None:
    """Create the temporary table `frequency_order` on `db`."""
    db.run("ghost/frequency_order")


def store_openings_by_size(db: Database, min_lengths: Sequence[int], letters: str) -> None:
    """Fill `ghost_by_size` for each of `min_lengths`.

    Each opening is an independent subgame, so only the first letters in `letters` are recomputed.
    """
    create_frequency_order(db)
    if not (full_size := db.fetch_value("ghost/frequency_order:full_size")):
        return
    for min_length in min_lengths:
        _store_turning_words(db, min_length, letters)
        flipped_by_size: dict[int, set[str]] = defaultdict(set)
        for size, letter in db.fetch_rows(
            "ghost/ghost_by_size:turning_sizes", min_length=min_length
        ):
            flipped_by_size[size] ^= {letter}
        openings, openings_by_size = set[str](), {}
        for size in sorted(size for size, flipped in flipped_by_size.items() if flipped):
            openings ^= flipped_by_size[size]
            openings_by_size[size] = "".join(sorted(openings))
        if (final_openings := _fetch_winning_openings(db, min_length)) != openings:
            openings_by_size[full_size] = "".join(sorted(final_openings))
        db.run(
            "ghost/ghost_by_size:insert",
            min_length=min_length,
            sizes=list(openings_by_size),
            openings=list(openings_by_size.values()),
        )


def find_turning_words(words: Sequence[str], min_length: int) -> Iterator[str]:
    """Insert `words` in order, and yield each one that flips the outcome of its first letter.

    A fragment is a winning move if it is not a word and has no winning reply. A new word can change
    that only for its own prefixes, and propagation stops at the first unchanged prefix.
    """
    terminal_words: set[str] = set()
    #: The number of winning replies to each reachable fragment; -1 for a word.
    reply_counts: dict[str, int] = {}
    for word in words:
        for length in range(min_length, len(word)):
            if word[:length] in terminal_words:
                break  # The word is unreachable, and later words cannot change that.
        else:
            delta = -(reply_counts.get(word) == 0)
            terminal_words.add(word)
            reply_counts[word] = -1
            fragment = word[:-1]
            while fragment and (delta or fragment not in reply_counts):
                old_count = reply_counts.get(fragment)
                reply_counts[fragment] = new_count = (old_count or 0) + delta
                delta = (new_count == 0) - (old_count == 0)
                fragment = fragment[:-1]
            if delta:
                yield word


def _store_turning_words(db: Database, min_length: int, letters: str) -> None:
    turning_words: list[str] = []
    for letter in letters:
        words = db.fetch_value(
            "ghost/frequency_order:words_by_letter", letter=letter, min_length=min_length
        )
        turning_words += find_turning_words(words or [], min_length)
    db.run("ghost/ghost_by_size:insert_turning_words", min_length=min_length, words=turning_words)


def _fetch_winning_openings(db: Database, min_length: int) -> set[str]:
    """Return the winning first letters for the whole word list, from the solved game."""
    rows = db.fetch_rows("ghost/summary:root_positions", min_length=min_length)
    if not rows:
        return set()
    _, outcome, best_moves = rows[0]
    return set(best_moves) if outcome == "win" else set()
