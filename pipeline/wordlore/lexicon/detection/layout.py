"""Detect the layout of non-tabular text, and where a headword ends and its definition starts."""

from collections import Counter
from collections.abc import Sequence

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.detection.features import is_majority, is_nearly_all, is_rare
from wordlore.lexicon.detection.rules import DecisionList


class LayoutFeatures:
    """Features of a sample of `lines`, each split at whitespace into a row of tokens."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines, self.rows = lines, [line.split() for line in lines]
        self.multiword_rows = multiword_rows = [row for row in self.rows if len(row) > 1]
        self.first_tokens = [row[0].casefold() for row in self.rows]
        token_counts = Counter(token.casefold() for row in multiword_rows for token in row[1:])
        frequent_tokens = {token for token, count in token_counts.most_common(20) if count > 1}
        self.has_headwords = not features.is_categorical(self.first_tokens) and is_rare(
            token in frequent_tokens for token in self.first_tokens[1:]
        )
        self.starts_definition = [
            len(row) > 2 and row[1].casefold() in column_names.DEFINITION_STARTERS
            for row in multiword_rows
        ]
        has_tags = len(multiword_rows) > 3 and features.is_categorical(
            [row[1] for row in multiword_rows]
        )
        self.is_prose = has_tags or not is_rare(
            token in frequent_tokens and len(token) < 5 for token in token_counts.elements()
        )
        self.has_sentences = len(multiword_rows) > 2 and is_nearly_all(
            row[0].istitle() and row[1].islower() for row in multiword_rows
        )
        self.has_phrases = is_majority(len(row) < 4 for row in multiword_rows)
        is_wrapped = multiword_rows == self.rows[:-1] and all(
            len(row) > 2 for row in multiword_rows
        )
        self.has_single_words = not is_wrapped and not is_nearly_all(
            len(row) > 1 for row in self.rows
        )


#: The outcome is a value of --input-format, or "ambiguous".
LAYOUT = DecisionList[LayoutFeatures, str]()


@LAYOUT.register_rule("brick\ncrane\nghost", "plain")
def has_only_single_words(text: LayoutFeatures) -> bool:
    """Reading one entry per line: no line contains a space."""
    return not text.multiword_rows


@LAYOUT.register_rule("brick - clay\ncrane: bird\nghost (noun)", "definitions")
def has_marked_definitions(text: LayoutFeatures) -> bool:
    """Detected definitions: most multi-word lines have a marker after the first word."""
    lines = (line for line, row in zip(text.lines, text.rows, strict=True) if 1 < len(row) < 1000)
    has_enough_lines = len(text.multiword_rows) >= min(3, len(text.rows) / 2)
    return has_enough_lines and is_majority(map(features.has_definition_marker, lines))


@LAYOUT.register_rule("brick\ncrane a tall bird\nghost", "definitions")
def has_partial_definitions(text: LayoutFeatures) -> bool:
    """Detected definitions: among single words, over a quarter of the lines continue in prose."""
    is_prose = is_majority(text.starts_definition) or (text.is_prose and not text.has_phrases)
    is_common = 4 * len(text.multiword_rows) > len(text.rows)
    return text.has_single_words and text.has_headwords and is_prose and is_common


@LAYOUT.register_rule("brick\nice cream\nghost", "plain")
def has_occasional_phrases(text: LayoutFeatures) -> bool:
    """Reading one entry per line: among single words, the phrases are short or a minority."""
    return text.has_single_words and (
        text.has_phrases or 2 * len(text.multiword_rows) < len(text.rows)
    )


@LAYOUT.register_rule("brick crane\nghost plank\nslate zebra", "words")
def is_sorted_or_single_line(text: LayoutFeatures) -> bool:
    """Reading every word: the words are on one line, or are sorted by row or by column."""
    return len(text.rows) == 1 or features.is_sorted_grid(text.rows)


@LAYOUT.register_rule("brick a block\ncrane a bird\nghost a spirit", "definitions")
def has_prose_definitions(text: LayoutFeatures) -> bool:
    """Detected definitions: each line has a distinct first word followed by prose."""
    has_articles = (
        is_majority(text.starts_definition) and sum(text.starts_definition) > 1
    )  # A single article may be a word of the list.
    return text.has_headwords and (text.is_prose or text.has_sentences or has_articles)


@LAYOUT.register_rule("we sat on the mat\nwe lay on the rug\nwe ran on the sand", "ambiguous")
def is_prose(text: LayoutFeatures) -> bool:
    """The layout is ambiguous: prose without distinct first words may not be a word list."""
    return text.is_prose or text.has_sentences or is_majority(text.starts_definition)


@LAYOUT.register_rule("slate ardoise\nbrick brique\ncrane grue", "ambiguous")
def has_word_pairs(text: LayoutFeatures) -> bool:
    """The layout is ambiguous: pairs, or lines sorted only by first word, may be translations."""
    is_sorted = len(text.rows) > 3 and features.is_alphabetical(text.first_tokens)
    is_grouped = is_nearly_all(row[0][0] == row[-1][0] for row in text.multiword_rows)
    return (is_sorted and not is_grouped) or is_nearly_all(len(row) == 2 for row in text.rows)


@LAYOUT.register_rule("slate brick ghost\nzebra crane plank\nlemon", "words")
def is_unstructured(text: LayoutFeatures) -> bool:
    """Reading every word: nothing distinguishes the first word of a line."""
    return True


#: The input is the lines that have a definition. If no rule matches, the headword ends at the first
#: space.
HEADWORD_END = DecisionList[Sequence[str], str]()


@HEADWORD_END.register_rule("BRICK  a block\nICE CREAM  a dessert\nGHOST  a spirit", "double_space")
def has_double_space(lines: Sequence[str]) -> bool:
    """Headwords end at two spaces, which precede nearly every definition."""
    return is_nearly_all("  " in line for line in lines)


@HEADWORD_END.register_rule("BRICK a block\nICE CREAM a dessert\nGHOST a spirit", "upper_case")
def has_upper_case_headwords(lines: Sequence[str]) -> bool:
    """Headwords end with the upper-case text, because most are in upper case."""
    return is_majority(map(features.has_upper_case_headword, lines))


@HEADWORD_END.register_rule("brick - a block\nice cream - a dessert\nghost - a spirit", "marker")
def has_annotation_marker(lines: Sequence[str]) -> bool:
    """Headwords end at a dash, colon, bracket or tab, which precedes most definitions."""
    return is_majority(len(features.ANNOTATION_START.split(line)[0].split()) == 1 for line in lines)
