"""Convert between a Hunspell dictionary's internal spelling and the ordinary spelling."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from wordlore.lexicon.alphabet_option import is_letter


class _ConversionTable:
    """An ICONV or OCONV table. The longest pattern matches, and _ anchors it to a word boundary."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = {
            pattern: replacement.replace("_", " ")
            for pattern, replacement in rules.items()
            if pattern.strip("_")
        }
        longest_first = sorted(self._rules, key=lambda pattern: -len(pattern.strip("_")))
        self._regex = re.compile("|".join(map(_convert_to_regex, longest_first)) or "(?!)")
        #: The rarest character of a pattern is usually its last, such as a combining mark.
        self.last_characters = {pattern.strip("_")[-1] for pattern in self._rules}

    def __call__(self, word: str) -> str:
        return self._regex.sub(self._get_replacement, word)

    def _get_replacement(self, match: re.Match[str]) -> str:
        """Return the replacement of the most anchored rule that applies to `match`."""
        patterns = (
            start_anchor + match[0] + end_anchor
            for start_anchor in ("_", "")[match.start() > 0 :]
            for end_anchor in ("_", "")[match.end() < len(match.string) :]
        )
        return next(
            (self._rules[pattern] for pattern in patterns if pattern in self._rules), match[0]
        )


def _convert_to_regex(pattern: str) -> str:
    start_anchor, end_anchor = "^" * pattern.startswith("_"), "$" * pattern.endswith("_")
    return start_anchor + re.escape(pattern.strip("_")) + end_anchor


class Conversions:
    """The ICONV (`input_rules`) and OCONV (`output_rules`) tables of an .aff file."""

    def __init__(
        self, input_rules: Iterable[tuple[str, str]], output_rules: Iterable[tuple[str, str]]
    ) -> None:
        rules = dict(input_rules)
        # A character that ICONV substitutes for several letters is expanded, even without an OCONV
        # rule.
        implied = {
            replacement: pattern
            for pattern, replacement in reversed(rules.items())
            if _is_shorthand(replacement, pattern)
        }
        self.convert_output = _ConversionTable(implied | dict(output_rules))
        self._convert_input = _ConversionTable(rules)
        self._last_characters = (
            self._convert_input.last_characters | self.convert_output.last_characters
        )

    def convert_forms(self, words: set[str]) -> set[str]:
        """Return `words` in ordinary spelling, without any that ICONV would not convert back."""
        if self._last_characters.isdisjoint("".join(words)):
            return words
        return {
            converted
            for word in words
            if self._convert_input(converted := self.convert_output(word)) == word
        }


def _is_shorthand(character: str, letters: str) -> bool:
    is_longer = len(unicodedata.normalize("NFC", letters)) > len(character) == 1
    return is_longer and all(map(is_letter, letters))
