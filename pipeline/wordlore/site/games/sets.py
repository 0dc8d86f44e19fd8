"""The site's sets data: each shape's first sets, and the words that the browser searches."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from wordlore.core.vocabulary import list_vocabularies
from wordlore.dataset.database import Database
from wordlore.games.sets.engines.solutions import MAX_SORTED_WORD_SETS
from wordlore.games.sets.query.summary import fetch_cover_headlines
from wordlore.site.data_files import DataFiles
from wordlore.site.game_hooks import GameHooks
from wordlore.site.shards import pack_words

#: The number of sets of each shape in the static HTML, for browsers without JavaScript.
MAX_LISTED_SETS = 25
_MAX_TIER_CODE = {"common": 0, "familiar": 1, "all": 2}


@dataclass(frozen=True)
class ShapeSummary:
    #: The shape's row of `sets_work.shapes`.
    row: dict[str, Any]
    #: The most common sets or, if the shape has none, the most common of the longest that exist.
    listed_sets: list[dict[str, Any]]
    #: By vocabulary: the number of stored sets without each letter. The key "" has the total.
    unused_letter_counts: dict[str, dict[str, int]]
    #: Whether a set of this shape uses the entire alphabet.
    is_pangram: bool

    @property
    def listed_letter_count(self) -> int:
        """The number of letters in each of `listed_sets`."""
        if not self.listed_sets:
            return 0
        return sum(len(words[0]) for words in self.listed_sets[0]["anagrams"])

    @property
    def is_complete(self) -> bool:
        """Whether the shape has sets and all of them are stored."""
        return bool(self.row["letter_sets"]) and not self.row["estimate"]


def load_shape_summaries(db: Database) -> list[ShapeSummary]:
    alphabet = db.alphabet.codes
    return [
        ShapeSummary(
            row,
            _fetch_listed_sets(db, row["shape_number"]),
            _count_unused_letters(db, row),
            is_pangram=row["letters"] == len(alphabet),
        )
        for row in db.fetch_dicts("sets/shapes:select_all")
    ]


def _fetch_listed_sets(db: Database, shape_number: int) -> list[dict[str, Any]]:
    """Return the rows of the page's query, encoded again: users run it too, so it decodes."""
    encode = db.alphabet.encode
    rows = db.fetch_dicts("site/best_sets", shape_number=shape_number, max_rows=MAX_LISTED_SETS)
    for row in rows:
        row["anagrams"] = [[*map(encode, words)] for words in row["anagrams"]]
        row["unused_letters"] = encode(row["unused_letters"])
    return rows


def _write_data(db: Database, files: DataFiles) -> dict[str, object]:
    """Write one data file per shape, numbered from 0, and return the sets entry of index.json."""
    shapes = load_shape_summaries(db)
    for index, shape in enumerate(shapes):
        rows = db.fetch_rows(
            "site/set_words", shape_number=index + 1, is_complete=shape.is_complete
        )
        rarities = [0, *(rarity for *_, rarity in rows)]
        class_ids = list(dict.fromkeys(class_id for _, _, class_id, _ in rows))
        contents = pack_words([(word, tier_code, None) for word, tier_code, *_ in rows]) | {
            "steps": "".join("01"[before < after] for before, after in pairwise(rarities)),
            "counts": shape.unused_letter_counts if shape.is_complete else {},
            "uses": _count_class_uses(db, index + 1, class_ids) if shape.is_complete else {},
        }
        files.write(f"sets/{index}", contents)
    is_small = sum(shape.row["word_sets"] for shape in shapes) <= MAX_SORTED_WORD_SETS
    return {
        "vocabulary": db.get_settings("sets")["vocabulary"],
        "shapes": [
            {
                "name": shape.row["shape"],
                "letters": shape.row["letters"],
                "shortest": shape.row["shortest"],
                "longest": shape.row["longest"],
                "listedLetters": shape.listed_letter_count,
                "isSample": bool(shape.row["estimate"]),
                "isPangram": shape.is_pangram,
                "isQuickToRead": shape.is_complete and is_small,
            }
            for shape in shapes
        ],
    }


def _count_class_uses(
    db: Database, shape_number: int, class_ids: list[int]
) -> dict[str, list[int]]:
    """Return, by vocabulary, the number of sets that contain each of `class_ids`."""
    use_counts: dict[str, list[int]] = {}
    for vocabulary in list_vocabularies(db):
        max_tier = _MAX_TIER_CODE[vocabulary]
        rows = db.fetch_rows(
            "site/set_uses:count_by_class", shape_number=shape_number, max_tier=max_tier
        )
        by_class = dict(rows)
        use_counts[vocabulary] = [by_class.get(class_id, 0) for class_id in class_ids]
    return use_counts


def _count_unused_letters(db: Database, shape_row: dict[str, Any]) -> dict[str, dict[str, int]]:
    """Return `ShapeSummary.unused_letter_counts` for `shape_row`.

    No set repeats a letter, so each count is the total minus the sets that contain the letter.
    """
    rows = db.fetch_rows("site/set_uses:count_by_letter", shape_number=shape_row["shape_number"])
    alphabet = db.alphabet.codes
    counts: dict[str, dict[str, int]] = {}
    for vocabulary in list_vocabularies(db):
        use_counts = Counter[str]()
        for tier_code, letter, set_count in rows:
            use_counts[letter] += set_count if tier_code <= _MAX_TIER_CODE[vocabulary] else 0
        total = use_counts.total() // shape_row["letters"]
        counts[vocabulary] = {letter: total - use_counts[letter] for letter in ("", *alphabet)}
    return counts


HOOKS = GameHooks(
    _write_data,
    get_template_variables=lambda db: {
        "shapes": load_shape_summaries(db),
        "max_listed_sets": MAX_LISTED_SETS,
        "best_covers": fetch_cover_headlines(db, db.fetch_dicts("sets/shapes:select_all")[0]),
    },
    fetch_anagram_facts=lambda db: db.fetch_rows("site/set_facts"),
    exported_work_tables=(
        "sets_work.shapes",
        "sets_work.best_sets",
        "sets_work.class_words",
        "sets_work.class_uses",
    ),
    create_work_tables=lambda db: db.run("site/set_uses"),
)
