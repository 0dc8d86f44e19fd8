"""The options of the sets stage."""

from dataclasses import dataclass
from typing import Literal

from wordlore.core.errors import WordloreError
from wordlore.core.options import declare_option
from wordlore.core.vocabulary import Vocabulary
from wordlore.games.sets.shape import MAX_ALPHABET_SIZE, Shape

_MAX_SHAPES = 32
#: The default and maximum of `--limit`: the number of sets that a query returns.
DEFAULT_LIMIT, MAX_LIMIT = 100, 1_000_000
#: The options that messages suggest for reducing the size of a search.
NARROWING_HINT = "a --shape with more letters or longer words, or a smaller --vocabulary"


@dataclass(frozen=True)
class SetsOptions:
    shape: tuple[str, ...] = declare_option(
        (),
        "Shape to search for: 4x6 is four words of six letters; 26:4 is 26 letters in words of "
        "four or more. Repeatable.  [default: 5x5]",
        metavar="SHAPE",
        keeps_order=True,
        conflicts_with=("words", "length"),
    )
    words: int | None = declare_option(
        None,
        "Number of words in a set.  [default: 5]",
        bounds=(1, MAX_ALPHABET_SIZE),
        conflicts_with=("shape",),
    )
    length: int | None = declare_option(
        None,
        "Number of letters in each word.  [default: 5]",
        bounds=(1, MAX_ALPHABET_SIZE),
        build_name="sets_length",
        conflicts_with=("shape",),
    )
    vocabulary: Vocabulary = declare_option(
        "all", "Vocabulary from which sets take their words.", describes_list=True
    )
    engine: Literal["disk", "memory"] = declare_option(
        "disk",
        "Search engine: disk uses less memory; memory is faster. Both find the same sets.",
        is_rule=False,
        changes_result=False,
    )
    max_sets: int = declare_option(
        100_000_000,
        "Store only a sample of a shape that has more sets than this, with anagrams merged.",
        bounds=(1, None),
    )

    def __post_init__(self) -> None:
        if (shape_count := len(self.get_shapes())) > _MAX_SHAPES:
            raise WordloreError(
                f"Too many --shape values: {shape_count}. A dataset stores at most {_MAX_SHAPES}."
            )

    def get_shapes(self, default: tuple[str, ...] = ("5x5",)) -> list[Shape]:
        """Return the distinct requested shapes, or `default` if none is requested.

        The shape defined by `--words` and `--length` comes first.
        """
        first = (f"{self.words or 5}x{self.length or 5}",) if self.words or self.length else ()
        return list(dict.fromkeys(map(Shape.parse, first + self.shape or default)))
