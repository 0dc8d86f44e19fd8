"""Classify the names of columns, keys and sheets, in the supported languages."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

NumberKind = Literal["count", "rank", "scowl_size", "other"]

# In priority order: a table with both "word" and "lemma" has its words under "word".
_WORD_COLUMN_NAMES = (
    r"words?|word ?(form|list)|headwords?|mots?|wort|worter|palabras?|palavras?|parol[ae]"
    r"|woord(en)?|ord|słow[oa]|wyraz|kelime|sozcuk|слов[оа]|λεξη|cuvant|ortho|token"
    r"|[12] ?gram|ngram|spelling",
    r"terms?|entry|entries|answers?|solutions?|form|vocab(ulary)?|guess(es)?",
    r"lemm?[ae]s?|лемма",
)
_TEXT_COLUMN_NAME = re.compile(
    r"definitions?|meanings?|translations?|gloss|clue|hint|notes?|comments?|examples?|sentence"
    r"|description|pos|part of speech|category|type|class|tags?|source|pronunciation|ipa|name"
    r"|text|front|back|language|lang|synonyms?|plural|singular|topic|level|bedeutung|definicion"
    r"|english|french|german|spanish|italian|dutch|swedish|polish|russian|portuguese|turkish|greek"
    r"|ukrainian|deutsch|englisch|francais|anglais|espanol|ingles|italiano|nederlands|svenska"
    r"|polski|en|fr|de|es|it|nl|sv|pl|ru|pt|tr|uk|el"
)
_TAG = re.compile(
    "[nvarjxmfy]|n[fmn]s?|adj|adv|noun|verb|adjective|adverb|pron(oun)?|prep(osition)?"
    "|conj(unction)?|det|interj|vb|jj|true|false|yes|no|easy|medium|hard"
)
#: Words that indicate a title.
TITLE_KEYWORD = re.compile(
    r"(?i)\b(words|(word)?list[aes]?|dictionary|edition|glossary|vocabulary|wörter|mots|palabras)\b"
)
#: Articles and tags that typically start a definition.
DEFINITION_STARTERS = frozenset(
    ["a", "an", "the", "to", "of", "see", "n", "v", "adj", "noun", "verb"]
)
TOTAL_LABEL = re.compile(r"(?i)(grand )?totals?|sum(me)?|gesamt|итого|razem")
_MISSING_VALUES = frozenset(["", "-", "–", "?", "na", "n/a", "#n/a", "nan", "null", "none"])
#: Names of sheets and keys that contain metadata, and of keys that wrap the word list.
METADATA_SHEET = re.compile(
    r"(?i)read ?me|notes?|about|info(rmation)?|licen[cs]e|sources?|legend|help"
)
METADATA_KEY = re.compile(r"(?i)tags|keywords|authors?|languages?|sources?|letters|alphabet|fields")
WRAPPER_KEY = re.compile(r"(?i)data|items|results|list|rows|records|dictionary|values")
_NUMBER_COLUMN_NAMES: dict[NumberKind, str] = {
    "scowl_size": r"^scowl size$",
    "rank": r"rank|\brang[o]?\b|ранг|\bplatz\b|posici|posizion",
    "other": r"^(|n[or]|num|number|idx|index|line|row|day|unnamed.*)$|\bid\b|score|points|\blen\b"
    r"|length|letters?\b|\bchar|syll|year|date|level|difficult|page|rating|size|\bcum|dispersion",
    "count": r"fre[qck]u?|count\b|counts|occur|million|zipf|tokens|hits|\bcnt\b|^[nf]$|wf$|prob"
    r"|uses|usage|anzahl|haufig|частот|liczba|czesto|a?antal|sıklık|συχνοτ|ocorr|occorr|\bipm\b",
}


def fold_case_and_accents(text: str) -> str:
    """Return `text` in lower case, without combining marks."""
    parts = unicodedata.normalize("NFD", text.lower())
    return "".join(c for c in parts if not unicodedata.combining(c))


def _normalise_name(name: object) -> str:
    """Return `name` as unaccented lower-case words: "wordCount" becomes "word count"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)[:100])
    return " ".join(re.findall(r"[^\W_]+", fold_case_and_accents(spaced)))


def get_word_column_priority(name: object) -> int | None:
    """Return the priority of `name` as a word column name (0 is the highest), or None."""
    normalised_name = _normalise_name(name)
    return next(
        (
            priority
            for priority, pattern in enumerate(_WORD_COLUMN_NAMES)
            if re.fullmatch(pattern, normalised_name)
        ),
        None,
    )


def is_word_column_name(name: object) -> bool:
    return get_word_column_priority(name) == 0


def classify_number_column(name: object) -> NumberKind | None:
    """Return the kind of number that a column called `name` contains, or None if unknown."""
    normalised_name = _normalise_name(name)
    return next(
        (
            kind
            for kind, pattern in _NUMBER_COLUMN_NAMES.items()
            if re.search(pattern, normalised_name)
        ),
        None,
    )


def is_known_column_name(name: object) -> bool:
    """Return whether `name` is a common column name."""
    return get_word_column_priority(name) is not None or bool(
        _TEXT_COLUMN_NAME.fullmatch(_normalise_name(name))
        or re.fullmatch(
            r"count|rank|id|score|length|freq(uency)?|per million", _normalise_name(name)
        )
    )


def is_header(names: Sequence[object]) -> bool:
    """Return whether all `names` are common column names, and one names the word column."""
    return all(is_known_column_name(name) for name in names if name != "") and any(
        map(is_word_column_name, names)
    )


def has_one_word_column(names: Sequence[object]) -> bool:
    """Return whether exactly one of `names` has the best word column priority."""
    priorities = [
        priority for priority in map(get_word_column_priority, names) if priority is not None
    ]
    return bool(priorities) and priorities.count(min(priorities)) == 1


def is_missing_value(cell: object) -> bool:
    return isinstance(cell, str) and cell.lower() in _MISSING_VALUES


def is_tag(text: object) -> bool:
    """Return whether `text` is a part of speech or a similar label."""
    return bool(_TAG.fullmatch(str(text).casefold()))


def classify_glossary_column(
    name: object,
) -> Literal["definition", "part_of_speech", "base_form"] | None:
    """Return whether `name` denotes the definition, the part of speech or the base form."""
    if re.fullmatch(
        "pos|part of speech|word class|class|type|nature|wortart", _normalise_name(name)
    ):
        return "part_of_speech"
    if re.fullmatch(
        "root|base|stem|lemm?[ae]|raiz|racine|stamm|grundform|form of", _normalise_name(name)
    ):
        return "base_form"
    definition_names = (
        r"def(initions?|inicion|inizione)?|meanings?|gloss(es)?|senses?|sens|bedeutung|clue"
    )
    return "definition" if re.fullmatch(definition_names, _normalise_name(name)) else None
