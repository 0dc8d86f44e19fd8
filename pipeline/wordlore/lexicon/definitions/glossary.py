"""Parse a glossary: any list or table with text after each word."""

import re
from collections import deque
from collections.abc import Container, Iterator

from wordlore.core.options import InputFile
from wordlore.core.reporting import Reporter
from wordlore.lexicon.definitions.senses import Sense, has_offensive_marker, truncate_definition
from wordlore.lexicon.ingest.sources import read_sources, translate_format_errors
from wordlore.lexicon.options import IngestOptions

_PARTS_OF_SPEECH = {
    "n": "noun",
    "v": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "pron": "pronoun",
    "prep": "preposition",
    "conj": "conjunction",
    "interj": "interjection",
}
_PART_OF_SPEECH_PATTERN = "|".join([*_PARTS_OF_SPEECH, *_PARTS_OF_SPEECH.values()])
#: The inflections that end a sense in Scrabble lists: [n VIBICES], [v -ED, -ING].
_INFLECTIONS = re.compile(rf"\s*\[({_PART_OF_SPEECH_PATTERN})\b([^\]]*)\]")
_LABEL = re.compile(rf"(?:\(({_PART_OF_SPEECH_PATTERN})\.?\)|({_PART_OF_SPEECH_PATTERN})\.)\s+")
_REFERENCE = re.compile(
    r"(?i)<(\w+)=\w+>|(?:see|=) ?(\w+)\.?"
    r"|(?:[\w-]+ ){0,3}(?:plural|pl\.|past|tense|participle|singular|form|comparative|superlative)"
    r" of (\w+)\.?"
)
#: An inflected form in a tile-game list: `< GOOSE, a water bird`, with or without the `<`.
_FORM_NOTE = re.compile(r"<\s*(\w+)(?:[,:]?\s+(.*))?|(\w\w+),\s+(.*)")
#: The derived words that end an entry in such a list: `: RUNNABLE [adj], RUNNER [n]`.
_DERIVED_WORDS = re.compile(r"(?<=\])\s*[:~]\s.*")


def read_glossary(input_file: InputFile, reporter: Reporter) -> Iterator[Sense]:
    """Yield the senses of `input_file`, which the word-list parsers read."""
    flags = IngestOptions(count_column="none")
    for file, parsed in read_sources((input_file,), flags, "definitions", reporter):
        with translate_format_errors(file):
            deque(parsed.entries, maxlen=0)  # Parsing fills `file.definitions`.
        headwords = {word.casefold() for word, _, text in file.definitions if text}
        for word, part_of_speech, text in file.definitions:
            full_part_of_speech = _PARTS_OF_SPEECH.get(
                part_of_speech.lower().rstrip("."), part_of_speech
            )
            for definition in re.split(r"\n| / ", text):
                yield from _parse_senses(word, full_part_of_speech, definition.strip(), headwords)
        file.definitions.clear()


def _parse_senses(
    word: str, part_of_speech: str, text: str, headwords: Container[str] = ()
) -> Iterator[Sense]:
    """Yield the sense that `text` gives `word`, and a reference for each inflection that it lists.

    `headwords` has the case-folded headwords that the file defines.
    """
    forms, text = [], _DERIVED_WORDS.sub("", text)
    if match := _INFLECTIONS.search(text):
        part_of_speech, forms = (
            _PARTS_OF_SPEECH.get(match[1], match[1]),
            re.findall(r"-?\w+", match[2]),
        )
        text = text.replace(match[0], "", 1).strip()
    if match := _LABEL.match(text):
        label = match[1] or match[2]
        part_of_speech, text = _PARTS_OF_SPEECH.get(label, label), text[match.end() :]
    if (match := _REFERENCE.fullmatch(text)) and _is_reference(match):
        yield Sense(word, part_of_speech, base=match[match.lastindex or 0])
    elif (match := _FORM_NOTE.fullmatch(text)) and (
        match[1] or _is_upper_case_base(match[3], word)
    ):
        base, definition = match[1] or match[3], match[2] or match[4]
        if base.casefold() in headwords or not definition:
            yield Sense(word, part_of_speech, base=base)
        else:
            yield Sense(
                word,
                part_of_speech,
                truncate_definition(definition),
                is_offensive=has_offensive_marker(definition),
            )
    elif text:
        text = re.sub(r"\{(\w+)=\w+\}", r"\1", text)
        yield Sense(
            word, part_of_speech, truncate_definition(text), is_offensive=has_offensive_marker(text)
        )
    for form in filter(str.isupper, forms):
        full_form = word + form[1:] if form.startswith("-") else form
        yield Sense(full_form if word.isupper() else full_form.lower(), part_of_speech, base=word)


def _is_upper_case_base(base: str, word: str) -> bool:
    return base.isupper() and base[0] == word[:1].upper()


def _is_reference(match: re.Match[str]) -> bool:
    """Return False if `match` is a definition such as "a form of government"."""
    return not re.match(r"(?i)(an?|any|the|early) (\w+ )?form of", match[0])
