"""Read a house-rule text file: a table with a header, or an informal list of words."""

import re

from wordlore.lexicon.detection import features
from wordlore.lexicon.formats import delimited
from wordlore.lexicon.house_rules import vocabulary
from wordlore.lexicon.house_rules.rows import RuleRow
from wordlore.lexicon.house_rules.tables import find_header_index, read_rules
from wordlore.lexicon.io.models import BLANK_CHARACTERS, ParsedFile
from wordlore.lexicon.source_file import SourceFile

#: One word, then a comment that starts with a dash, a colon, a bracket or similar.
_WORD_WITH_COMMENT = re.compile(r"([^\s,;|]+?)(\s+(?:[-–=]+\s|//|(?=[(\[]))|\s*—|:\s)\s*(.+)")
_DELIMITER = re.compile(r"\t|;|\||, ?")
_OUTER_NUMBER = re.compile(r"^[\d.,]+ +(?=\S)|(?<=\S) +[\d.,]+$")


def read_rule_text(file: SourceFile) -> ParsedFile:
    lines = [
        line for line in file.read_lines() if not delimited.DELIMITER_DECLARATION.match(line[1])
    ]
    has_upper_case_words = features.is_majority(
        features.has_upper_case_headword(line) for _, line in lines
    )
    rows = [
        _parse_rule_line(line_number, line, has_upper_case_words) for line_number, line in lines
    ]
    rows = [row for row in rows if any(row.cells)]
    is_table = bool(re.search(r"(?i)\.[ct]sv\b", file.name))
    header_index = find_header_index(rows, is_table)
    if (
        header_index is not None
        and rows[header_index].cells[1:]
        and (delimiter := rows[header_index].delimiter)
    ):
        return delimited.read_delimited(file, delimiter[0])
    return read_rules(rows, "csv" if is_table else "plain", file)


def _parse_rule_line(line_number: int, line: str, has_upper_case_words: bool) -> RuleRow:
    """Return `line` as a row. If `has_upper_case_words`, trailing lower-case text is a comment."""
    text = features.LIST_MARKER.sub("", line, 1) if features.LIST_MARKER.match(line) else line
    stripped = text.strip(BLANK_CHARACTERS)
    first, *rest = stripped.split(maxsplit=1) or [""]
    if match := _WORD_WITH_COMMENT.fullmatch(stripped):
        word, marker, comment = match.groups()
        # In `rude: ghoul, zebra`, the words follow the colon.
        is_list = all(features.is_word(item.strip()) for item in comment.split(","))
        if ":" in marker and is_list and not vocabulary.is_annotation(comment):
            return RuleRow(line_number, [stripped], " ")
        return RuleRow(line_number, [word], " ", comment.strip("()[]"))
    if (
        has_upper_case_words
        and rest
        and first.isalpha()
        and first.isupper()
        and not rest[0][:2].isupper()
    ):
        return RuleRow(line_number, [first], " ", rest[0])
    if match := _DELIMITER.search(text):
        return RuleRow(line_number, delimited.split_cells(text, match[0][0]), match[0])
    return RuleRow(line_number, delimited.split_cells(_OUTER_NUMBER.sub("", stripped), ","), " ")
