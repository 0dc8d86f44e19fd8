"""Per-shape changes for `wordlore diff`, including sets that only the site's browser code finds.

A set is lost exactly when one of its words is removed, and gained exactly when one is added. The
changed sets can therefore be counted without enumerating the unchanged ones.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from wordlore.dataset.database import Database
from wordlore.games.sets.shape import Shape

ShapeRow = dict[str, Any]

#: Above any of these limits, a shape's edited words are listed but its sets are not counted.
_MAX_EDITS, _MAX_WORDS = 1_000, 50_000
#: One or two seconds of work. A call costs one step, plus one for every `_WORDS_PER_STEP` words.
_MAX_STEPS, _WORDS_PER_STEP = 1_500_000, 8_000


def add_changes_by_shape(db: Database, compared_shapes: list[str]) -> None:
    """Add rows to the table `changes` for each shape that both datasets have.

    `compared_shapes` names the shapes whose stored sets are already compared in that table.
    """
    old, new = _read_shapes(db, "previous"), _read_shapes(db, "wordlore")
    for name in (name for name in new if name in old):
        shape = Shape.parse(name)
        if name in compared_shapes and len(old | new) > 1:
            db.run("sets/diff:insert_shape_counts", **asdict(shape))
        if not (name in compared_shapes and old[name]["letter_sets"] and new[name]["letter_sets"]):
            _add_unstored_changes(db, shape, old[name], new[name])


def _read_shapes(db: Database, database_name: str) -> dict[str, ShapeRow]:
    """Make `database_name` the default database, and return its shapes by name."""
    db.use_database(database_name)
    return {row["name"]: row for row in db.fetch_dicts("sets/diff:partitions")}


def _add_unstored_changes(db: Database, shape: Shape, old: ShapeRow, new: ShapeRow) -> None:
    """Add the edited words and set counts of a shape that has a sample or only shorter sets."""
    edit_count = db.fetch_value(
        "sets/diff:create_edited_words", new_number=new["number"], old_number=old["number"]
    )
    letter_count = new["listed_letters"]
    if not edit_count or not (letter_count or old["listed_letters"]):
        return
    scope, unused_words = shape.name, []
    if letter_count == old["listed_letters"]:
        scope = _format_scope(shape, letter_count)
        if edit_count <= _MAX_EDITS:
            unused_words = _add_set_counts(db, scope, letter_count, new["number"])
    db.run("sets/diff:insert_edited_words", scope=scope, unused_words=unused_words)


def _format_scope(shape: Shape, letter_count: int) -> str:
    """Return `shape.name`, or e.g. '4x5 in place of 5x5' if `letter_count` is below its own."""
    if letter_count == shape.letter_count:
        return shape.name
    size = f"{letter_count // shape.min_length}x" if shape.is_uniform else f"{letter_count}:"
    return f"{size}{shape.min_length} in place of {shape.name}"


def _add_set_counts(db: Database, scope: str, letter_count: int, shape_number: int) -> list[str]:
    """Add the numbers of sets gained and lost, and return the edited words that are in no set.

    If a limit is exceeded, add nothing and return an empty list.
    """
    rows = db.fetch_rows(
        "sets/diff:select_words", shape_number=shape_number, max_rows=_MAX_WORDS + 1
    )
    new_words = {word for (word,) in rows}
    if len(new_words) > _MAX_WORDS:
        return []
    edits = dict(db.fetch_rows("sets/diff:select_edited_words"))
    old_words = new_words.symmetric_difference(edits)
    counter = SetCounter(letter_count)
    try:
        counts = {
            (subject, change): counter.count_sets_by_word(words, words - other_words)
            for subject, new, old in (
                ("shape_word_set", new_words, old_words),
                ("shape_letter_set", _merge_anagrams(new_words), _merge_anagrams(old_words)),
            )
            for change, words, other_words in (("gained", new, old), ("lost", old, new))
        }
    except StepLimitError:
        return []
    for (subject, change), by_word in counts.items():
        if total := sum(by_word.values()):
            db.run("diff/changes:add", subject=subject, change=change, item=f"{scope}: {total}")
    return [word for word, change in edits.items() if word not in counts["shape_word_set", change]]


def _merge_anagrams(words: set[str]) -> set[str]:
    """Return the sorted letters of each anagram class in `words`."""
    return {"".join(sorted(word)) for word in words}


class StepLimitError(Exception):
    """A `SetCounter` exceeded `_MAX_STEPS`."""


class SetCounter:
    """Counts the sets of `letter_count` letters that contain given words, within a step limit.

    `diff` is read-only, so it cannot use the engines, which write tables. A pool of words is a
    bitset in one integer, so the choices for a set's last word are counted with one popcount.
    """

    def __init__(self, letter_count: int) -> None:
        self._letter_count, self._remaining_steps = letter_count, _MAX_STEPS
        self._words: list[str] = []
        self._without_letter: dict[str, int] = {}
        self._by_length: dict[int, int] = {}

    def count_sets_by_word(
        self, words: Collection[str], selected_words: Collection[str]
    ) -> dict[str, int]:
        """Return a count for each of `selected_words` that occurs in a set made from `words`.

        A set is counted only under its first selected word, so the counts sum without duplicates.
        """
        if not selected_words:
            return {}
        all_words = pool = (1 << len(words)) - 1
        self._build_index(words, all_words)
        counts = {}
        for index, word in enumerate(self._words):
            if word in selected_words:
                count = self._count_sets_with(word, pool, self._letter_count)
                if count or self._count_sets_with(word, all_words, self._letter_count):
                    counts[word] = count
                pool ^= 1 << index
        return counts

    def _build_index(self, words: Collection[str], all_words: int) -> None:
        """Build bitsets of `words` by letter and by length, with shorter words in higher bits."""
        self._words = sorted(words, key=lambda word: (-len(word), word))
        self._without_letter, self._by_length = defaultdict(lambda: all_words), defaultdict(int)
        for index, word in enumerate(self._words):
            self._by_length[len(word)] |= 1 << index
            for letter in word:
                self._without_letter[letter] ^= 1 << index

    def _count_sets_with(self, word: str, pool: int, letter_count: int) -> int:
        """Return the number of sets of `letter_count` letters made of `word` and `pool` words."""
        self._remaining_steps -= 1 + len(self._words) // _WORDS_PER_STEP
        if self._remaining_steps < 0:
            raise StepLimitError
        needed = letter_count - len(word)
        if needed <= 0:
            return int(needed == 0)
        for letter in word:
            pool &= self._without_letter[letter]
        count = (pool & self._by_length[needed]).bit_count()
        while pool and 2 * len(self._words[index := pool.bit_length() - 1]) <= needed:
            pool ^= 1 << index
            count += self._count_sets_with(self._words[index], pool, needed)
        return count
