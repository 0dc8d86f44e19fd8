"""Parse the value of --alphabet."""

import re
import unicodedata
from collections import Counter

from wordlore.core.alphabet import Alphabet
from wordlore.core.errors import WordloreError
from wordlore.lexicon import limits

#: A letter in brackets, a run of other characters up to a space or comma, or a stray bracket.
_GROUP_PATTERN = re.compile(r"\[[^\[\]]+\]|[^\s,\[\]]+|[\[\]]")
_BRACKET_HINT = "Put a letter of several characters in brackets, as in 'a-zñ[ch][ll]'."


def parse_alphabet_option(raw_text: str) -> Alphabet:
    """Return the distinct lower-case letters of `raw_text`, in order.

    It may have either case, ranges such as a-z, letters in brackets, and spaces or commas between
    letters. A separated letter of several characters needs no brackets.
    """
    # Jamo are exempt from NFC, which would compose them into syllables.
    text = re.sub("[^\u1100-\u11ff]+", lambda run: unicodedata.normalize("NFC", run[0]), raw_text)
    is_turkic = "ı" in text or "İ" in text
    groups = _GROUP_PATTERN.findall(text.replace("’", "'"))
    separated_letters = _find_separated_letters(text, groups)
    raw_letters: list[str] = []
    for group in groups:
        if group in ("[", "]"):
            raise WordloreError(f"--alphabet has an unmatched or empty bracket. {_BRACKET_HINT}")
        if group.startswith("[") or group in separated_letters:
            raw_letters.append(group.strip("[]"))
        else:
            raw_letters += _reject_repeats(_expand_ranges(group))
    letters = dict.fromkeys(
        "".join(lowercase_character(symbol, is_turkic) for symbol in letter)
        for letter in raw_letters
    )
    for letter in letters:
        _validate_letter(letter)
    if not 1 <= len(letters) <= limits.MAX_ALPHABET_SIZE:
        raise WordloreError(
            f"--alphabet takes from 1 to {limits.MAX_ALPHABET_SIZE} letters, not {len(letters):,}."
        )
    return Alphabet(tuple(letters))


def lowercase_character(symbol: str, is_turkic: bool) -> str:
    return "ı" if is_turkic and symbol == "I" else symbol.lower()[0]


def _expand_ranges(group: str) -> str:
    def expand_range(match: re.Match[str]) -> str:
        span = map(chr, range(ord(match[1]), ord(match[2]) + 1))
        return "".join(c for c in span if unicodedata.category(c) != "Cn") or match[0]

    return re.sub("(.)-(.)", expand_range, group)


def _reject_repeats(characters: str) -> str:
    """Return `characters`, unless one is repeated, which suggests a letter without brackets."""
    for symbol, count in Counter(characters).items():
        if count > 1 and is_letter(symbol):
            raise WordloreError(f"--alphabet has {symbol!r} more than once. {_BRACKET_HINT}")
    return characters


def _find_separated_letters(text: str, groups: list[str]) -> set[str]:
    """Return the `groups` that are one letter of several characters, such as ch in "a b c ch".

    Such a group stands between separators in `text`. It qualifies if all its characters occur
    again. Up to three characters also qualify if one occurs again, or most groups are one letter.
    """
    if len(separated_groups := re.findall(r"[^\s,]+", text)) < 2:
        return set()
    lowered_groups = [_lowercase_group(_expand_ranges(group)) for group in groups]
    counts = Counter("".join(group for group in lowered_groups if not group.startswith("[")))
    are_most_single = 2 * sum(len(group) == 1 for group in lowered_groups) > len(groups)

    def is_one_letter(group: str) -> bool:
        are_repeated = [counts[symbol] > 1 for symbol in group]
        if len(group) <= 3:
            return len(group) > 1 and (are_most_single or any(are_repeated))
        return are_most_single and all(are_repeated)

    return {
        group
        for group in separated_groups
        if "-" not in group and is_one_letter(_lowercase_group(group))
    }


def _lowercase_group(group: str) -> str:
    """Return `group` in lower case. A pair such as "Aa" is one letter."""
    is_case_pair = len(group) == 2 and group.istitle() and group[0].lower() == group[1]
    return group[1:] if is_case_pair else group.lower()


def _validate_letter(letter: str) -> None:
    """Raise unless `letter` is valid. An apostrophe may be part of one, as in Breton c'h."""
    for index, symbol in enumerate(letter):
        if not (is_letter(symbol) or (symbol == "'" and index)):
            raise WordloreError(f"--alphabet takes only letters, such as a-zæøå, not {symbol!r}.")
    if len(letter) > limits.MAX_LETTER_LENGTH:
        raise WordloreError(
            f"A letter of --alphabet has at most {limits.MAX_LETTER_LENGTH} characters, and "
            f"{letter[:60]!r} has {len(letter):,}. {_BRACKET_HINT}"
        )


def is_letter(symbol: str) -> bool:
    """Return whether `symbol` is a Unicode letter, a combining mark or Catalan's middle dot."""
    return unicodedata.category(symbol)[0] in "LM" or symbol == "·"
