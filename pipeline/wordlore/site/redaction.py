"""Keep banned words, and the other contents of house-rule files, off the site.

The dataset stores everything. Site tasks read it through `open_redacted_connection`, which hides
the texts that `store_withheld_texts` and `redact_definitions` identify.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from wordlore.core.options import Files
from wordlore.core.reporting import Reporter
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database
from wordlore.lexicon import bundled
from wordlore.lexicon.ingest.loader import encode_json_columns
from wordlore.lexicon.ingest.sources import read_sources
from wordlore.lexicon.letters import resolve_language
from wordlore.lexicon.options import IngestOptions
from wordlore.lexicon.patterns import TimedPattern
from wordlore.site.shards import stream_rows
from wordlore.tasks.context import TaskContext

#: Returns whether a text, such as "Ghost's", contains one of a set of words.
TextPredicate = Callable[[str], bool]
_Matcher = Callable[[str], object]

#: The options whose values are omitted from the published `settings` table.
HOUSE_RULE_OPTIONS = ("exclude", "exclude_pattern", "add", "offensive", "never_secret")
_TOKEN_PATTERN = re.compile(r"[^\W_]+")


def store_pattern_matches(context: TaskContext, options: object) -> None:
    """Store the rejected texts that match an --exclude-pattern. They do not depend on the bans."""
    db = context.db
    matchers = _compile_exclude_patterns(context.upstream_options["exclude_pattern"])
    rows = stream_rows(db.run("site/withheld:rejected_texts")) if matchers else ()
    texts = [
        text
        for text, folded_text in rows
        if _matches_any(*db.alphabet.decode((text, folded_text)), matchers)
    ]
    db.run("site/withheld:store_matches", **encode_json_columns(texts=texts))


def store_withheld_texts(context: TaskContext, options: object) -> None:
    """Store the rejected texts and the option names that the site must omit.

    A text is withheld if it matches an --exclude-pattern, or contains a ban or a rejected entry of
    an --add file.
    """
    db = context.db
    texts = [text for (text,) in db.fetch_rows("site/withheld:private_texts")]
    variables = encode_json_columns(private_words=sorted(_normalise_texts(db, texts)))
    db.run("site/withheld:tokeniser")
    db.run("site/withheld", options=[*HOUSE_RULE_OPTIONS], **variables)


def redact_definitions(context: TaskContext, options: object) -> None:
    """Store a redacted copy of each definition that contains a banned word."""
    context.db.run("normalise/fold_tokens")
    context.db.run("site/redacted_definitions")


def open_redacted_connection(db: Database) -> Database:
    """Return a new cursor of `db` on which redacted views shadow the tables with private data."""
    cursor = db.open_cursor()
    cursor.run("site/coded_words")
    cursor.run("site/redacted_views")
    return cursor


def create_offensive_check(db: Database, list_options: Mapping[str, Any]) -> TextPredicate:
    """Return a predicate for texts that contain an offensive word.

    Unlike `words.is_offensive`, it also applies to banned words and rejected entries.
    """
    language = resolve_language(list_options["language"], list_options["alphabet"])
    bundled_texts = [text for _, text, *_ in bundled.load_offensive_words(language).entries]
    words = _normalise_texts(
        db, [*bundled_texts, *_read_offensive_entries(list_options["offensive"])]
    )
    pattern = re.compile(bundled.load_offensive_pattern(language))
    return _create_predicate(db, words, [pattern.search])


def create_ban_check(db: Database, patterns: Sequence[str]) -> TextPredicate:
    """Return a predicate for texts that contain a banned word.

    It also applies `patterns`, the values of --exclude-pattern, to words that no list now has.
    """
    words = _normalise_texts(db, [text for (text,) in db.fetch_rows("site/withheld:banned_texts")])
    return _create_predicate(db, words, _compile_exclude_patterns(patterns))


def tokenise(text: str) -> list[str]:
    """Return the lower-case runs of letters and digits in `text`, without combining marks.

    A mark, such as a Devanagari vowel sign, does not end a token. The `tokenise` macro in
    sql/site/withheld.sql is the SQL version; tests/cases/redaction_tokens.json tests both.
    """
    text = text.lower()
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char)[0] != "M")
    return _TOKEN_PATTERN.findall(text)


def _create_predicate(db: Database, words: set[str], matchers: Sequence[_Matcher]) -> TextPredicate:
    """Return a predicate for texts that contain one of `words` or match one of `matchers`."""
    fold, decode = Spelling.load(db).fold_characters, db.alphabet.decode

    def contains_match(text: str) -> bool:
        text = decode(text)
        folded_text = fold(text)
        has_word = not words.isdisjoint(_get_match_keys(folded_text))
        return has_word or _matches_any(text, folded_text, matchers)

    return contains_match


def _compile_exclude_patterns(patterns: Sequence[str]) -> list[_Matcher]:
    return [TimedPattern(pattern, "--exclude-pattern").matches for pattern in patterns]


def _normalise_texts(db: Database, texts: Iterable[str]) -> set[str]:
    """Return `texts` without case, accents and punctuation."""
    fold, decode = Spelling.load(db).fold_characters, db.alphabet.decode
    return {"".join(tokenise(fold(decode(text)))) for text in texts}


def _get_match_keys(folded_text: str) -> set[str]:
    """Return the tokens of `folded_text`, and their concatenation."""
    tokens = tokenise(folded_text)
    return {"".join(tokens), *tokens}


def _matches_any(text: str, folded_text: str, matchers: Sequence[_Matcher]) -> bool:
    """Return whether one of `matchers` matches `text` or a token of it, as written or folded."""
    spellings = {text, *_TOKEN_PATTERN.findall(f"{text} {text.lower()}")}
    keys = _get_match_keys(folded_text) | spellings
    return any(matcher(key) for matcher in matchers for key in keys if key)


def _read_offensive_entries(files: Files) -> Iterator[str]:
    """Yield the raw entries of the --offensive files."""
    options = IngestOptions(count_column="none")
    for _, parsed_file in read_sources(files, options, "offensive", _SilentReporter()):
        yield from (str(text) for _, text, *_ in parsed_file.entries)


class _SilentReporter(Reporter):
    """Discards messages, which the stage that first read the files has already reported."""

    def note(self, message: str) -> None:
        pass

    def warn(self, message: str) -> None:
        pass
