"""An MkDocs plugin that keeps the generated tables out of Markdown conversion and search indexing.

The tables are raw HTML that neither step changes, but they are most of a page's tags, and MkDocs
would run Python's slow HTML parser over them three times.
"""

import re

from mkdocs.plugins import BasePlugin, event_priority

#: The output of the macro `table` in site/pages/macros.jinja, inside its wrapper.
_TABLE_PATTERN = re.compile(
    r'(?<= tabindex="0" data-search-exclude>\n)<table class="wl-table .*?</table>', re.DOTALL
)
_PLACEHOLDER_PATTERN = re.compile(r"<!-- wordlore-table-(\d+) -->")


class TablePlugin(BasePlugin):  # type: ignore[no-untyped-call,type-arg]
    """Replaces each table with a placeholder, and restores it in the finished page."""

    def __init__(self) -> None:
        self._tables: list[str] = []

    @event_priority(-100)  # After any plugin of the user's.
    def on_page_markdown(self, markdown: str, /, **_: object) -> str:
        return _TABLE_PATTERN.sub(self._store_table, markdown)

    @event_priority(100)  # Before any plugin of the user's.
    def on_post_page(self, output: str, /, **_: object) -> str:
        return _PLACEHOLDER_PATTERN.sub(lambda match: self._tables[int(match[1])], output)

    def _store_table(self, match: re.Match[str]) -> str:
        self._tables.append(match[0])
        return f"<!-- wordlore-table-{len(self._tables) - 1} -->"
