"""The sets section of `wordlore lookup`: the stored sets that contain a word."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wordlore.core.formatting import format_count
from wordlore.dataset.database import Database


@dataclass(frozen=True)
class ShapeMembership:
    shape: str
    #: The number of stored letter sets that contain the word.
    letter_sets: int
    is_sample: bool
    examples: list[list[str]]


@dataclass(frozen=True)
class SetsFinding:
    #: One entry for each stored shape that allows the word's length.
    shapes: list[ShapeMembership]

    def describe(self, format_word: Callable[[str], str]) -> Iterator[str]:
        """Yield the lines of text output. `format_word` returns a word's display spelling."""
        if not self.shapes:
            yield "It is in no set."
        for entry in self.shapes:
            count = format_count(entry.letter_sets, "set") if entry.letter_sets else "no set"
            yield f"It is in {count} of {'the sample of ' * entry.is_sample}{entry.shape}."
            yield from ("  " + " ".join(map(format_word, words)) for words in entry.examples)


def look_up_word(db: Database, word: str) -> SetsFinding:
    """Return, for each shape, the number of sets that contain `word` and up to three examples."""

    def choose_words(classes: list[list[str]]) -> list[str]:
        return sorted(word if word in anagrams else anagrams[0] for anagrams in classes)

    return SetsFinding(
        [
            ShapeMembership(shape, set_count, is_sample, [*map(choose_words, examples)])
            for shape, set_count, is_sample, examples in db.fetch_rows("sets/lookup", word=word)
        ]
    )
