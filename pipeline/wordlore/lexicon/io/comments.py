"""Split the trailing `#` comment from a line or cell of a house-rule file."""

import re

from wordlore.lexicon.io.models import BLANK_CHARACTERS

#: A # that ends a word or fills a cell, as in `C#` or `id,#,word`, does not start a comment.
_COMMENT_START = r'(?:(?<=\s)#|#(?=[^,;|\t\n"]))'
_CELL_WITH_COMMENT = re.compile(rf"(.*?){_COMMENT_START}(.*)", re.DOTALL)
#: Skips a leading #, which `features.COMMENT_LINE` handles, and a quoted #, which
#: `split_cell_comment` handles. The group is atomic, because Python before 3.11.5 mismatches a
#: possessive group that contains a lookahead or a repeat.
_LINE_WITH_COMMENT = re.compile(
    rf'(\s*+#*+(?>(?:"[^"]*"|(?!{_COMMENT_START}).)*)){_COMMENT_START}(.*)', re.DOTALL
)
#: A spreadsheet exports a single column in this way.
_SINGLE_QUOTED_CELL = re.compile(r'"([^"]*)"\s*')


def split_line_comment(line: str) -> tuple[str, str]:
    """Return the content of `line` and its comment, which may be empty."""
    if "#" in line and (cell := _SINGLE_QUOTED_CELL.fullmatch(line)):
        return split_cell_comment(cell[1])
    return _split_comment(line, _LINE_WITH_COMMENT)


def split_cell_comment(text: str) -> tuple[str, str]:
    """Return the content of `text` (a cell or JSON string) and its comment, which may be empty."""
    return _split_comment(text, _CELL_WITH_COMMENT)


def _split_comment(text: str, pattern: re.Pattern[str]) -> tuple[str, str]:
    match = pattern.fullmatch(text) if "#" in text else None
    return (
        (match[1].rstrip(BLANK_CHARACTERS), match[2].strip(BLANK_CHARACTERS + "#"))
        if match
        else (text, "")
    )
