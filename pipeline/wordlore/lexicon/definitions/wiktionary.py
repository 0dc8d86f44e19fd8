"""Stream senses from a Wiktionary extract in kaikki.org's JSON Lines format."""

import gzip
import json
import re
import unicodedata
import zlib
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count, islice
from pathlib import Path
from typing import IO, Any

from wordlore.core.errors import WordloreError
from wordlore.lexicon.definitions.senses import (
    MAX_SENSES,
    Sense,
    has_offensive_marker,
    is_offensive_label,
    truncate_definition,
)

#: Size limits for the file on disk and for one line.
MAX_FILE_BYTES, _MAX_LINE_BYTES = 40 * 10**9, 20 * 10**6
_PARTS_OF_SPEECH = {
    "adj": "adjective",
    "adv": "adverb",
    "intj": "interjection",
    "prep": "preposition",
    "conj": "conjunction",
    "pron": "pronoun",
    "det": "determiner",
    "num": "numeral",
}
_SKIPPED_PARTS_OF_SPEECH = {
    "name",
    "abbrev",
    "character",
    "symbol",
    "romanization",
    "prefix",
    "suffix",
    "affix",
}
_SKIPPED_TAGS = {"abbreviation", "acronym", "initialism", "misspelling", "no-gloss"}
#: Wiktionary lists derivations under `form_of`, but "teacher" does not mean "to teach".
_DERIVATION = re.compile(
    r"(?i)agent|diminutive|augmentative|equivalent|endearing|verbal noun|noun-from-verb|abstract"
)
#: The gloss of an inflected form, used if `form_of` is missing.
_FORM_OF = re.compile(
    r"(?i)(?:(?:[\w/-]+ ){0,7}(?:plural|singular|participle|past|tense|indicative|subjunctive)"
    r"|inflection|(?:alternative|obsolete|archaic) (?:form|spelling)) of (\S+?)[:.]?"
)
#: Stress and length marks, which appear in links but not in headwords.
_STRESS_MARKS = re.compile("(?i)(?<=[аеиоуыэюяіє\u0308])[\u0300\u0301]")
_LENGTH_MARKS, _LANGUAGES_WITH_LENGTH_MARKS = (
    re.compile("[\u0304\u0306]"),
    ("la", "ang", "grc", "goh"),
)


def _open_extract(path: Path) -> IO[bytes]:
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # type: ignore[return-value]


def _read_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with _open_extract(path) as file:
        for line_number in count(1):
            if not (line := file.readline(_MAX_LINE_BYTES + 1)):
                return
            if len(line) > _MAX_LINE_BYTES:
                raise WordloreError(
                    f"{path.name}, line {line_number:,}, exceeds the limit of "
                    f"{_MAX_LINE_BYTES // 10**6} MB per Wiktionary entry. "
                    "Download the extract again, as JSON Lines."
                )
            yield line_number, line


def is_extract(path: Path) -> bool:
    """Return whether one of the first 20 lines of `path` is an entry with a language and senses."""
    try:
        entries = (json.loads(line) for _, line in islice(_read_lines(path), 20) if line.strip())
        return any(
            isinstance(entry, dict) and {"senses", "lang_code"} <= entry.keys() for entry in entries
        )
    except (OSError, EOFError, zlib.error, ValueError, RecursionError, WordloreError):
        return False  # The glossary parser will report any error.


def read_extract(path: Path, language: str) -> Iterator[Sense]:
    """Yield the senses in `language`. A substring test skips most other lines without parsing."""
    code, line_number = f'"{language}"'.encode(), 0
    try:
        for line_number, line in _read_lines(path):  # noqa: B007
            if code in line and (entry := json.loads(line)).get("lang_code") == language:
                yield from _parse_entry(entry)
    except (OSError, EOFError, zlib.error) as error:
        raise WordloreError(f"Cannot read {path.name}: {error}. Download it again.") from None
    except (ValueError, RecursionError, AttributeError, TypeError, LookupError):
        raise WordloreError(
            f"{path.name}, line {line_number:,}, is not a kaikki.org Wiktionary entry. "
            "If the file is truncated, download it again."
        ) from None


def _parse_entry(entry: dict[str, Any]) -> Iterator[Sense]:
    """Yield the distinct senses of `entry`, with at most `MAX_SENSES` inoffensive definitions."""
    word, part_of_speech = entry.get("word", ""), entry.get("pos", "")
    if part_of_speech in _SKIPPED_PARTS_OF_SPEECH or not word or " " in word or "-" in word:
        return
    senses: list[Sense] = []
    for raw_sense in entry.get("senses", ()):
        tags = {*entry.get("tags", ()), *raw_sense.get("tags", ())}
        if (
            not tags & _SKIPPED_TAGS
            and (sense := _parse_sense(entry, raw_sense, tags))
            and sense not in senses
        ):
            senses.append(sense)
    definitions = [sense for sense in senses if not (sense.base or sense.is_offensive)]
    yield from (
        senses[: senses.index(definitions[MAX_SENSES])] if definitions[MAX_SENSES:] else senses
    )


def _parse_sense(entry: dict[str, Any], sense: dict[str, Any], tags: set[str]) -> Sense | None:
    word, part_of_speech = (
        entry["word"],
        _PARTS_OF_SPEECH.get(entry.get("pos", ""), entry.get("pos", "")),
    )
    # A subsense lists its parents' glosses before its own, which may be unclear without them.
    glosses = list(dict.fromkeys(sense.get("glosses", ())))
    text = " ".join(glosses)
    labels = [*tags, *entry.get("raw_tags", ()), *sense.get("raw_tags", ())]
    labels += [sense.get("qualifier", ""), sense.get("english", "")]
    texts = [text, *sense.get("raw_glosses", ())]
    is_offensive = is_offensive_label(", ".join(labels)) or any(map(has_offensive_marker, texts))
    if base := _find_base_form(entry, sense, glosses[0] if glosses else "", tags):
        return Sense(word, part_of_speech, base=base, is_offensive=is_offensive)
    return (
        Sense(word, part_of_speech, truncate_definition(text), is_offensive=is_offensive)
        if text
        else None
    )


def _find_base_form(
    entry: dict[str, Any], sense: dict[str, Any], gloss: str, tags: set[str]
) -> str | None:
    """Return the headword that `sense` refers to, or None if it has its own definition."""
    links = [
        link
        for record in (sense, entry)
        for key in ("form_of", "alt_of")
        for link in record.get(key, ())
    ]
    gloss_match = _FORM_OF.fullmatch(gloss)
    relation = gloss.partition(" of ")[0] if " of " in gloss else ""
    if not (links or gloss_match) or _DERIVATION.search(" ".join([relation, *tags])):
        return None
    text = unicodedata.normalize(
        "NFD", gloss_match[1] if gloss_match and not links else links[0]["word"]
    )
    if entry["lang_code"] in _LANGUAGES_WITH_LENGTH_MARKS:
        text = _LENGTH_MARKS.sub("", text)
    return _extract_headword(
        unicodedata.normalize("NFC", _STRESS_MARKS.sub("", text)), entry["word"]
    )


def _extract_headword(link: str, word: str) -> str | None:
    """Return the headword in `link`, such as "work" in "work in its countable senses".

    Return None if `word` is a spelling of the whole phrase, as "icecream" is of "ice cream".
    """
    tokens = re.split("[(,;:#“]", link)[0].strip(" .").replace("-", " ").split()
    if tokens[1:] and tokens[0] in ("to", "se", "sich"):
        tokens = tokens[1:]
    if not tokens:
        return None
    phrase_similarity, first_token_similarity = (
        SequenceMatcher(None, word, text).ratio() for text in ("".join(tokens), tokens[0])
    )
    return None if phrase_similarity > max(first_token_similarity, 0.6) else tokens[0]
