"""A brute-force reference solver, and a generator of word lists to test against it."""

import random

from wordlore.games.sets.shape import Shape

LATIN = "abcdefghijklmnopqrstuvwxyz"
#: 64 letters from three scripts, of one or two UTF-8 bytes each.
WIDE_ALPHABET = LATIN + "бгджзилпфцчшщыэюя" + "αβγδεζηθικλμνξπρτυφχψ"


def find_word_sets(words, shape_name):
    """Return every set of `words` that has the shape, as a sorted list of sorted lists."""
    shape = Shape.parse(shape_name)
    eligible = sorted({word for word in words if shape.min_length <= len(word) <= shape.max_length})

    def extend(prefix, remaining):
        letters = "".join(prefix)
        if len(set(letters)) < len(letters) or len(letters) > shape.letter_count:
            return []
        if len(letters) == shape.letter_count:
            return [prefix]
        return [
            word_set
            for index, word in enumerate(remaining)
            for word_set in extend([*prefix, word], remaining[index + 1 :])
        ]

    return extend([], eligible)


def find_letter_sets(words, shape_name):
    """Return every set with anagrams merged, each word replaced by its sorted letters."""
    return find_word_sets({"".join(sorted(word)) for word in words}, shape_name)


def generate_words(count, length, alphabet=LATIN, seed=0):
    """Return up to `count` distinct random words, each of `length` distinct letters."""
    rng = random.Random(seed)
    return sorted({"".join(rng.sample(alphabet, length)) for _ in range(count)})
