"""Alphabets, and the encoding that lets the rest of the code treat a letter as one character.

If any letter has several characters, as Welsh ll does, every letter gets a private-use code point,
and words are strings of those codes. Otherwise a letter is its own code. A run of codes can be
recognised in any text, so decoding is idempotent, and is done once, where text leaves the program.

sql/normalise/letter_macros.sql has the same rules in SQL. tests/cases/letters.json tests both.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

Value = TypeVar("Value")

#: The code of the first letter of an encoded alphabet.
FIRST_CODE = 0xE000
#: Forces a boundary between two letters that the longest match would join.
SEPARATOR = "|"
#: `prefix + MAX_CHARACTER` is an exclusive upper bound on the words that start with `prefix`.
MAX_CHARACTER = chr(sys.maxunicode)


@dataclass(frozen=True)
class Alphabet:
    letters: tuple[str, ...] = ()
    #: The folded entries of --letter-boundaries, such as "dan|gos".
    boundaries: tuple[str, ...] = ()

    @classmethod
    def parse(cls, notation: str) -> Alphabet:
        """Return the alphabet whose `notation` is given."""
        return cls(tuple(group.strip("[]") for group in re.findall(r"\[.+?\]|.", notation)))

    @property
    def notation(self) -> str:
        """The letters in order, with brackets around those of several characters: abc[ch]d."""
        return "".join(letter if len(letter) == 1 else f"[{letter}]" for letter in self.letters)

    @cached_property
    def is_encoded(self) -> bool:
        return any(len(letter) > 1 for letter in self.letters)

    @cached_property
    def codes(self) -> str:
        """The code of each letter, in order."""
        if not self.is_encoded:
            return "".join(self.letters)
        return "".join(chr(FIRST_CODE + index) for index in range(len(self.letters)))

    @property
    def characters(self) -> str:
        """The distinct characters of the letters."""
        return "".join(dict.fromkeys("".join(self.letters)))

    def format(self) -> str:
        """Return the letters as text for a message."""
        return (" " if self.is_encoded else "").join(self.letters)

    @cached_property
    def boundary_letters(self) -> dict[str, list[str]]:
        """The letters of each of `boundaries`, by its text without separators."""
        split = Alphabet(self.letters).split if self.boundaries else self.split
        return {entry.replace(SEPARATOR, ""): split(entry) for entry in self.boundaries}

    @cached_property
    def token_pattern(self) -> str:
        """A regular expression, for Python and RE2, that matches the longest key at a position."""
        keys = {*self.boundary_letters, *(letter for letter in self.letters if len(letter) > 1)}
        return "|".join([*sorted(keys, key=lambda key: (-len(key), key)), f"[^{SEPARATOR}]"])

    def split(self, text: str) -> list[str]:
        """Return the letters of the folded `text`. Any other character is an item of its own."""
        if not self.is_encoded:
            return list(text)
        tokens = re.findall(self.token_pattern, text)
        return [letter for token in tokens for letter in self.boundary_letters.get(token, [token])]

    def join(self, letters: Sequence[str]) -> str:
        """Return the text of `letters`, with a separator only where `split` would misread it."""
        segments, remaining = [], list(letters)
        while remaining:
            end = len(remaining)
            while end > 1 and self.split("".join(remaining[:end])) != remaining[:end]:
                end -= 1
            segments.append("".join(remaining[:end]))
            del remaining[:end]
        return SEPARATOR.join(segments)

    def encode(self, text: str) -> str:
        """Return the codes of the folded `text`. Characters that are not letters are unchanged."""
        if not self.is_encoded:
            return text
        return "".join([self._codes_by_letter.get(letter, letter) for letter in self.split(text)])

    def decode(self, value: Value) -> Value:
        """Return `value`, a string or any nesting of containers and dataclasses, without codes."""
        return self._decode_nested(value) if self.is_encoded else value

    @cached_property
    def _codes_by_letter(self) -> dict[str, str]:
        return dict(zip(self.letters, self.codes, strict=True))

    def _join_codes(self, codes: Iterable[str]) -> str:
        return self.join([self.letters[ord(code) - FIRST_CODE] for code in codes])

    def _decode_nested(self, value: Any) -> Any:
        decode = self._decode_nested
        if isinstance(value, str):
            return re.sub(f"[{self.codes}]+", lambda run: self._join_codes(run[0]), value)
        if isinstance(value, dict):
            return {decode(key): decode(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(decode, value))
        if is_dataclass(value) and not isinstance(value, type):
            names = [field.name for field in fields(value) if field.init]
            return replace(value, **{name: decode(getattr(value, name)) for name in names})
        return value


#: The alphabet of the dataset that this thread last used. `Database.use_database` sets it.
OUTPUT_ALPHABET = ContextVar("output_alphabet", default=Alphabet())  # noqa: B039 (It is frozen.)


def decode_output(value: Value) -> Value:
    """Return `value` decoded with `OUTPUT_ALPHABET`, for code that has no `Database`."""
    return OUTPUT_ALPHABET.get().decode(value)
