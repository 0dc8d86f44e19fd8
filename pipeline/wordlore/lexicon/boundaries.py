"""Parse --letter-boundaries: the exceptions to the rule that the longest letter matches."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wordlore.core.alphabet import SEPARATOR, Alphabet
from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile
from wordlore.core.spelling import Spelling
from wordlore.lexicon import limits
from wordlore.lexicon.letters import create_spelling, resolve_language
from wordlore.lexicon.options import NormaliseOptions
from wordlore.lexicon.source_file import SourceFile


def resolve_alphabet(options: NormaliseOptions) -> Alphabet:
    """Return the alphabet that `options` specify, with its sorted boundary entries."""
    alphabet = resolve_language(options.language, options.alphabet).alphabet
    if not (alphabet.is_encoded and options.letter_boundaries):
        return alphabet
    spelling = create_spelling(alphabet)
    entries_by_text: dict[str, str] = {}
    for file in options.letter_boundaries:
        for line_number, raw_entry in _read_entries(file):
            entry = spelling.fold_characters(raw_entry)
            earlier_entry = entries_by_text.setdefault(entry.replace(SEPARATOR, ""), entry)
            if problem := _find_problem(spelling, entry, earlier_entry):
                raise WordloreError(
                    f"--letter-boundaries {file.name}, line {line_number:,}: "
                    f"{raw_entry[:60]!r} {problem}."
                )
            if len(entries_by_text) > limits.MAX_LETTER_BOUNDARIES:
                raise WordloreError(
                    f"--letter-boundaries takes at most {limits.MAX_LETTER_BOUNDARIES:,} entries. "
                    "An entry covers every word that contains it, so list stems, not words."
                )
    return replace(alphabet, boundaries=tuple(sorted(entries_by_text.values())))


def _read_entries(file: InputFile) -> Iterator[tuple[int, str]]:
    """Yield each entry of `file` with its line number. A `#` starts a comment."""
    for line_number, line in SourceFile(file.name, file.data).read_raw_lines():
        text = re.sub(r"\s*\|\s*", SEPARATOR, line.partition("#")[0])
        yield from ((line_number, entry) for entry in re.findall(r'[^\s,;"]+', text))


def _find_problem(spelling: Spelling, entry: str, earlier_entry: str) -> str | None:
    """Return why the folded `entry` is invalid, if it is. `earlier_entry` has the same text."""
    alphabet, parts = spelling.alphabet, entry.split(SEPARATOR)
    if len(parts) < 2 or not all(parts):
        return "needs a | between two letters, as in dan|gos. Start a comment with #"
    if len(entry) > limits.MAX_WORD_LENGTH:
        return f"is longer than {limits.MAX_WORD_LENGTH} characters"
    if invalid := spelling.find_invalid_characters(alphabet.encode(entry)):
        return f"contains {invalid[0]!r}, which is not in the alphabet: {alphabet.format()}"
    if (text := "".join(parts)) in alphabet.letters:
        return f"would split every {text}. Add the letters around it, as in dan|gos"
    if alphabet.split(entry) != alphabet.split(earlier_entry):
        return f"contradicts the entry {earlier_entry!r}. Remove one of them"
    return None
