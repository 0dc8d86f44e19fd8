"""Data that `normalise` loads by language: bundled offensive words, and wordfreq's counts."""

import gzip
import re
import tomllib
from collections.abc import Iterator

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.lexicon.io.models import Entry, ParsedFile
from wordlore.lexicon.languages import Language
from wordlore.lexicon.letters import UNDETERMINED_LANGUAGE

#: Language codes that differ in each data source.
_OFFENSIVE_CODES = {UNDETERMINED_LANGUAGE: "en", "nb": "no", "nn": "no", "tl": "fil"}
_WORDFREQ_CODES = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}
#: The languages of wordfreq 3.1, whose data is frozen. It need not be installed to be suggested.
_WORDFREQ_LANGUAGES = (
    "ar bg bn ca cs da de el en es fa fi fil fr he hi hu id is it ja "
    "ko lt lv mk ms nb nl pl pt ro ru sh sk sl sv ta tr uk ur vi zh"
)
#: wordfreq has Serbian only in Latin script. The digraphs come first, so that they match first.
_LATIN_TO_CYRILLIC = dict(
    zip(
        ["lj", "nj", "dž", *"abvgdđežzijklmnoprstćufhcčš"],
        "љњџабвгдђежзијклмнопрстћуфхцчш",
        strict=True,
    )
)


def _get_offensive_list_code(language: Language) -> str:
    return _OFFENSIVE_CODES.get(language.code, language.code)


def load_offensive_words(language: Language) -> ParsedFile:
    """Return the bundled offensive words of `language`; none if it has no list."""
    text = gzip.decompress(paths.OFFENSIVE_WORDS.read_bytes()).decode()
    words = re.findall(f"\n{re.escape(_get_offensive_list_code(language))}\t(.+)", text)
    return ParsedFile("tsv", [(0, word, None, None) for word in words])


def has_offensive_words(language: Language) -> bool:
    return bool(load_offensive_words(language).entries)


def load_offensive_pattern(language: Language) -> str:
    """Return a regular expression for derivatives of offensive words in `language`.

    For a language without patterns it is `^$`, which matches no word.
    """
    stems = tomllib.loads(paths.OFFENSIVE_STEMS.read_text(encoding="utf-8"))
    return "|".join(stems.get(_get_offensive_list_code(language), "^$").split())


def has_wordfreq_counts(language: Language) -> bool:
    return _WORDFREQ_CODES.get(language.code, language.code) in _WORDFREQ_LANGUAGES.split()


def load_wordfreq_counts(language: Language) -> ParsedFile:
    """Return wordfreq's words for `language`, with their occurrences per billion words."""
    try:
        import wordfreq
    except ImportError:
        raise WordloreError(
            "--frequencies wordfreq requires the wordfreq package: pip install wordfreq."
        ) from None
    code = _WORDFREQ_CODES.get(language.code, language.code)
    if not (path := wordfreq.available_languages().get(code)):
        raise WordloreError(
            f"wordfreq has no counts for the language {language.code!r}. "
            "Check --language, or pass a file to --frequencies."
        )
    # wordfreq folds case, so the count of York would make york a common word.
    names = set(gzip.decompress(paths.NAMES.read_bytes()).decode().split() if code == "en" else ())
    is_cyrillic = code == "sh" and "а" in language.alphabet.letters

    def generate_entries() -> Iterator[Entry]:
        for band, words in enumerate(wordfreq.read_cBpack(path)):
            for word in words:
                if word not in names:
                    yield (
                        0,
                        _transliterate_to_cyrillic(word) if is_cyrillic else word,
                        10 ** (9 - band / 100),
                        None,
                    )

    return ParsedFile("wordfreq", generate_entries(), measure="count")


def _transliterate_to_cyrillic(word: str) -> str:
    return re.sub("|".join(_LATIN_TO_CYRILLIC), lambda letter: _LATIN_TO_CYRILLIC[letter[0]], word)
