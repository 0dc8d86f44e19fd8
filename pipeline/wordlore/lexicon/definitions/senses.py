"""`Sense`, the record that every definition source is parsed into."""

import re
from typing import NamedTuple

MAX_SENSES = 3
MAX_DEFINITION_LENGTH = 200
_OFFENSIVE_LABELS = (
    "offensive|vulgar|obscene|slur|derogatory|disparaging|taboo|pejorative|impolite|injurieux"
    "|vulgaire|péjoratif|derb|vulgär|abwertend|despectivo|malsonante"
)
_OFFENSIVE_MARKER = re.compile(
    rf"(?i)[(\[][^)\]]*\b({_OFFENSIVE_LABELS})\b[^)\]]*[)\]]"
    rf"|^({_OFFENSIVE_LABELS})[.:]|\b(ethnic|racial) slur"
    rf"|\b({_OFFENSIVE_LABELS}) (slang|terms?|words?|names?)\b"
)


class Sense(NamedTuple):
    """One definition of `headword` or, if `base` is set, a reference to its base form."""

    headword: str
    part_of_speech: str = ""
    definition: str = ""
    base: str = ""
    #: Whether the source labels the sense as a slur or an obscenity.
    is_offensive: bool = False


def has_offensive_marker(definition: str) -> bool:
    """Return whether `definition` has a marker such as "(vulgar)" or "offensive term for"."""
    return bool(_OFFENSIVE_MARKER.search(definition))


def is_offensive_label(label: str) -> bool:
    """Return whether a usage `label`, such as "sometimes derogatory", marks a sense offensive."""
    return bool(re.search(rf"(?i)\b({_OFFENSIVE_LABELS}|ethnic|derog|pej|vulg)\b", label))


def truncate_definition(definition: str) -> str:
    """Return `definition` on one line, cut at a word boundary to `MAX_DEFINITION_LENGTH`."""
    text = " ".join(definition.split())
    if len(text) <= MAX_DEFINITION_LENGTH:
        return text
    return text[: MAX_DEFINITION_LENGTH - 1].rsplit(" ", 1)[0] + "…"


def format_sense_line(sense: Sense, word: str) -> str:
    """Return `sense` as a TSV line for sql/definitions/source.sql.

    `word` is the normalised headword. Its cell is empty if it equals the headword.
    """
    cells = ("" if word == sense.headword else word, *sense[:-1], "1" * sense.is_offensive)
    return "\t".join(" ".join(cell.replace("\0", " ").split()) for cell in cells) + "\n"
