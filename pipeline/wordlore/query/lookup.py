"""Look up a word: why it was accepted or rejected, and its results in each game."""

import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

from wordlore.core.definitions import Definition, fetch_definitions, filter_by_spelling
from wordlore.core.errors import UsageError
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database
from wordlore.games.registry import GAMES
from wordlore.lexicon.fair.queries import find_remaining_forms, get_fairness
from wordlore.lexicon.provenance import EXCLUDED, OriginFinder
from wordlore.tasks.stage import LookupResult

_MAX_LONGER_WORDS = 12


@dataclass(frozen=True)
class Lookup:
    """The result of looking up one word. Words are normalised, except in `spellings`."""

    word: str
    is_word: bool
    #: The file and line of the word's entry, whether accepted or rejected. For a banned word they
    #: locate the ban, and `source` may be an --exclude-pattern.
    source: str | None
    line: int | None
    #: Why it is not a word: a value of `rejects.reason`, or "not listed".
    reason: str | None
    #: The user's comment on that line.
    remark: str | None
    #: For a banned word, its inflected forms that are still in the list.
    related: list[str]
    definitions: list[Definition] = field(default_factory=list)
    tier: str | None = None
    rank: int | None = None
    is_offensive: bool = False
    #: Its base forms, including the word itself if it is one.
    bases: list[str] = field(default_factory=list)
    is_fair: bool = False
    #: For a word that is not fair: a reason, such as "form" or "name". See docs/fair-words.md.
    why_not_fair: str | None = None
    spellings: list[str] = field(default_factory=list)
    anagrams: list[str] = field(default_factory=list)
    #: The most frequent words that have it as a prefix.
    longer_words: list[str] = field(default_factory=list)
    #: By game name, the result of each game that is built and has one for this word.
    games: dict[str, LookupResult] = field(default_factory=dict)


def look_up_words(db: Database, texts: Iterable[str]) -> list[Lookup]:
    """Return one `Lookup` for each of `texts`, which may have capitals and accents."""
    spelling = Spelling.load(db)
    origin_finder = OriginFinder(db, spelling)
    return [
        _look_up_word(db, origin_finder, _normalise_word(spelling, text), text.strip())
        for text in texts
    ]


def _normalise_word(spelling: Spelling, text: str) -> str:
    """Return `text` with case and accents folded, and "?" for each lone surrogate."""
    if not (word := spelling.fold(text.encode(errors="replace").decode())):
        raise UsageError("Cannot look up an empty word. Pass one or more non-empty words.")
    return word


def _look_up_word(db: Database, origin_finder: OriginFinder, word: str, raw_text: str) -> Lookup:
    """Return the `Lookup` of `word`. `raw_text`, the user's input, selects among its spellings."""
    rows = db.fetch_dicts("normalise/lookup", word=word)
    is_word = bool(rows)
    word_columns = rows[0] if is_word else {}
    origin = (
        origin_finder.trace_word(word, raw_text) if is_word else origin_finder.trace_non_word(word)
    )
    anagram_rows = db.fetch_rows("normalise/lookup:anagrams", word=word) if is_word else []
    longer_rows = db.fetch_rows("normalise/lookup:longer", word=word, most=_MAX_LONGER_WORDS)
    game_results = {
        game.name: game.look_up(db, word, is_word) for game in GAMES if db.is_stage_built(game.name)
    }
    definitions = filter_by_spelling(
        fetch_definitions(db, [word]).get(word, []),
        unicodedata.normalize("NFC", raw_text),
        word_columns.get("spellings", []),
    )
    return Lookup(
        word,
        is_word,
        **asdict(origin),
        **word_columns,
        **asdict(get_fairness(db, word)),
        related=find_remaining_forms(db, [word]).get(word, []) if origin.reason == EXCLUDED else [],
        definitions=definitions,
        anagrams=[anagram for (anagram,) in anagram_rows],
        longer_words=sorted(longer_word for (longer_word,) in longer_rows),
        games={name: result for name, result in game_results.items() if result},
    )
