"""Resolve the alphabet, and build the table that folds other characters into its letters."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain

from wordlore.core.alphabet import Alphabet
from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.spelling import Spelling
from wordlore.lexicon.alphabet_option import lowercase_character, parse_alphabet_option
from wordlore.lexicon.languages import LANGUAGES, Language

#: The ISO 639 code for an undetermined language.
UNDETERMINED_LANGUAGE = "und"

#: Soft hyphens, joiners, direction marks and similar. They fold to the empty string.
INVISIBLE_CHARACTERS = "\xad\u034f\u061c\u180e\ufe0e\ufe0f\ufeff" + "".join(
    map(chr, chain(range(0x200B, 0x2010), range(0x202A, 0x202F), range(0x2060, 0x206A)))
)
# Look-alike characters for one letter, used where keyboards or legacy encodings lacked it.
_LETTER_VARIANTS = ("șş", "țţ", "đð", "əǝ", "یي", "کك", "·‧∙•")
# Letters that have no Unicode decomposition.
_TRANSLITERATIONS = {
    "ß": "ss",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "ǆ": "dž",  # NFKD would detach the caron.
    **dict(zip("øłđðħŧıς", "olddhtiσ", strict=True)),
    **dict(zip("ךםןףץ", "כמנפצ", strict=True)),
}
# Combining accents, Hebrew points, Arabic vowel signs and tatweel, and kana voicing marks. They
# fold to the empty string.
_ACCENTS = frozenset("\u0640\u3099\u309a").union(
    chr(code_point)
    for code_point in chain(range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x653))
    if unicodedata.category(chr(code_point)) == "Mn"
)
# Code point ranges with capitals, accented letters, kana, ligatures and full-width forms.
_FOLDABLE_RANGES = (
    (0x41, 0x7B),
    (0xC0, 0x2000),
    (0x2C00, 0x2D30),
    (0x3041, 0x30FB),
    (0xFB00, 0xFB50),
    (0xFF21, 0xFF5B),
)
_HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)
_JAMO_NAME = re.compile(r"HANGUL (?:CHOSEONG|JUNGSEONG|JONGSEONG|LETTER) (.*)")


def resolve_language(code: str | None, alphabet: str | None) -> Language:
    """Return the language for the values of --language (`code`) and --alphabet (`alphabet`)."""
    built_in = None
    if code is not None:
        name = re.split("[-_]", code.strip().lower())[0]  # Drop the region: pt_BR becomes pt.
        built_in = next(
            (
                language
                for language in LANGUAGES.values()
                if name in (language.code, language.name.lower())
            ),
            None,
        )
        if not built_in and (alphabet is None or not re.fullmatch("[a-z]{2,3}", name)):
            raise WordloreError(
                f"--language takes {format_list(sorted(LANGUAGES), 'or')}, not {code!r}. "
                "For any other language, list its letters with --alphabet."
            )
        code = name
    if alphabet is None:
        return built_in or LANGUAGES["en"]
    notation = parse_alphabet_option(alphabet).notation
    if built_in:
        return replace(built_in, notation=notation)
    return Language(code or UNDETERMINED_LANGUAGE, "this alphabet", notation)


def create_spelling(alphabet: Alphabet) -> Spelling:
    """Return the `Spelling` of `alphabet`. Codes in a user's text fold to an invalid character."""
    code_folds = dict.fromkeys(alphabet.codes, "\ufffd") if alphabet.is_encoded else {}
    return Spelling(alphabet, build_fold_table(alphabet.characters) | code_folds)


def has_combining_marks(alphabet: Alphabet) -> bool:
    """Return whether a letter of `alphabet` is a combining mark, such as a Hindi vowel sign."""
    return any(unicodedata.category(letter[0])[0] == "M" for letter in alphabet.letters)


def get_letter_variants(alphabet: str) -> dict[str, str]:
    """Return a mapping from each look-alike variant to its letter of `alphabet`, in both cases."""
    pairs = [
        (variant, letter)
        for group in _LETTER_VARIANTS
        for letter in group
        for variant in group
        if letter in alphabet
    ]
    variants = {variant: letter for variant, letter in pairs if variant not in alphabet}
    return variants | {variant.upper(): letter.upper() for variant, letter in variants.items()}


@cache
def _list_foldable_characters() -> frozenset[str]:
    characters = (chr(code_point) for block in _FOLDABLE_RANGES for code_point in range(*block))
    letters = (c for c in characters if unicodedata.category(c) in ("Lu", "Ll", "Lt", "Lo", "Mc"))
    return _ACCENTS.union(INVISIBLE_CHARACTERS, letters, *_LETTER_VARIANTS)


def has_jamo(alphabet: str) -> bool:
    """Return whether `alphabet` has Hangul jamo, into which Korean syllables are decomposed."""
    return bool(_map_jamo_variants(alphabet))


@cache
def _decompose_letters(alphabet: str) -> dict[str, set[str]]:
    return {letter: set(unicodedata.normalize("NFD", letter)) for letter in alphabet}


def _find_closest_letter(symbol: str, alphabet: str) -> str | None:
    """Return the letter of `alphabet` with the base of `symbol` and most of its accents, if any.

    The order of the accents is ignored: ặ folds to ă in preference to a.
    """
    base, *marks = list(unicodedata.normalize("NFD", symbol))
    if not marks or not _ACCENTS.issuperset(marks) or set(marks) & set(alphabet):
        return None
    decompositions = _decompose_letters(alphabet)
    matches = [letter for letter in alphabet if base in decompositions[letter] <= {base, *marks}]
    return max(matches, key=lambda letter: len(decompositions[letter]), default=None)


def _map_jamo_variants(alphabet: str) -> dict[str, str]:
    """Return a mapping from each positional form of a jamo to its form in `alphabet`."""

    def get_jamo_names(symbols: Iterable[str]) -> dict[str, str]:
        return {
            c: match[1] for c in symbols if (match := _JAMO_NAME.match(unicodedata.name(c, "")))
        }

    letters_by_name = {name: letter for letter, name in reversed(get_jamo_names(alphabet).items())}
    all_names = (
        get_jamo_names(map(chr, chain(range(0x1100, 0x1200), range(0x3131, 0x318F))))
        if letters_by_name
        else {}
    )
    return {
        symbol: letters_by_name[name]
        for symbol, name in all_names.items()
        if name in letters_by_name
    }


@cache
def build_fold_table(alphabet: str) -> dict[str, str]:
    """Return a mapping from characters outside `alphabet` to zero or more of its letters.

    Apostrophe variants map to `'`, so that an entry with one is found however it is typed.
    """
    is_turkic = "ı" in alphabet
    jamo = _map_jamo_variants(alphabet)
    transliterations = _TRANSLITERATIONS | get_letter_variants(alphabet) | jamo

    def fold(symbol: str) -> str:
        if symbol in alphabet:
            return symbol
        if symbol in _ACCENTS or symbol in INVISIBLE_CHARACTERS:
            return ""
        if (lower := lowercase_character(symbol, is_turkic)) != symbol:
            return fold(lower)
        if symbol not in transliterations and (closest := _find_closest_letter(symbol, alphabet)):
            return closest
        parts = transliterations.get(symbol) or unicodedata.normalize("NFKD", symbol)
        return "".join(map(fold, parts)) if parts != symbol else symbol

    alphabet_letters = set(alphabet)
    capitals = {c.upper() for c in alphabet if len(c.upper()) == 1}
    syllables = {*map(chr, _HANGUL_SYLLABLES)} if jamo else set()
    folded = {
        symbol: fold(symbol)
        for symbol in sorted(
            (_list_foldable_characters() | capitals | syllables | jamo.keys()) - alphabet_letters
        )
    }
    table = {
        symbol: letters
        for symbol, letters in folded.items()
        if alphabet_letters.issuperset(letters)
    }
    return table | {apostrophe: "'" for apostrophe in "’‘ʼ`´" if apostrophe not in alphabet_letters}
