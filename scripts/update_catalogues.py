"""Extract the site's messages to site/locales/messages.pot, and update each .po from it.

Run it with `make translations`. Each new message is added to every .po with an empty translation.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.messages import Catalog, pofile
from babel.messages.extract import extract

from wordlore.core import paths
from wordlore.core.spelling import REJECTION_EXPLANATIONS
from wordlore.query.examples import list_examples
from wordlore.site import puzzle_sheet
from wordlore.site.language import LOCALES
from wordlore.site.pages.mkdocs_config import load_bundled_config, translate_config
from wordlore.site.pages.queries import extract_messages

MessageId = str | tuple[str, ...]

SCRIPT_KEYWORDS = {"t": None, "translateRich": None, "tn": (1, 2), "translateRichPlural": (1, 2)}
_SQL_COMMENT_PATTERN = re.compile(r"comment on (?:table|view|column) \S+ is\s+'((?:[^']|'')*)'")
#: The reasons in `rejects` that the lookup never has to explain.
_OTHER_REASONS = ("duplicate", "heading")


def iter_messages() -> Iterator[tuple[MessageId, str]]:
    """Yield each message ID with the path of its source file."""
    for path in sorted(paths.SITE.glob("pages/**/*.jinja")):
        yield from _extract_from_file(
            path, "jinja2", {"_": None, "gettext": None, "ngettext": (1, 2)}
        )
    for path in sorted(paths.SITE.glob("assets/**/*.js")):
        yield from _extract_from_file(path, "javascript", SCRIPT_KEYWORDS)
    yield from _extract_from_file(
        Path(puzzle_sheet.__file__), "python", {"translate": (1,), "translate_plural": (1, 2)}
    )
    yield from ((text, "site/mkdocs.yml") for text in _list_config_messages())
    for path in sorted(paths.SQL.rglob("*.sql")):
        for text in _SQL_COMMENT_PATTERN.findall(path.read_text(encoding="utf-8")):
            yield text.replace("''", "'"), _get_relative_path(path)
    for example in list_examples():
        yield from (
            (text, f"sql/examples/{example.name}.sql") for text in extract_messages(example)
        )
    yield from ((text, "site/assets/lib/spelling.js") for text in REJECTION_EXPLANATIONS.values())
    yield from (
        (text, "sql/normalise/rejects.sql") for text in (*REJECTION_EXPLANATIONS, *_OTHER_REASONS)
    )


def create_template() -> Catalog:
    """Return the .pot catalogue of every message."""
    # A fixed date makes the files reproducible.
    date = datetime(2026, 1, 1, tzinfo=UTC)
    catalogue = Catalog(
        project="Wordlore",
        version=" ",
        msgid_bugs_address=" ",
        creation_date=date,
        revision_date=date,
        fuzzy=False,
    )
    catalogue.header_comment = "# The text of Wordlore's site."
    for text, name in iter_messages():
        catalogue.add(text, locations=[(name, 0)])
    return catalogue


def _list_config_messages() -> list[str]:
    """Return the translatable texts of site/mkdocs.yml."""
    messages: list[str] = []

    def record_message(text: str) -> str:
        messages.append(text)
        return text

    translate_config(load_bundled_config(), record_message)
    return messages


def _extract_from_file(
    path: Path, method: str, keywords: dict[str, Any]
) -> Iterator[tuple[MessageId, str]]:
    options = {
        "trimmed": "true",
        "newstyle_gettext": "true",
        "silent": "false",
        "jsx": False,
        "parse_template_string": True,
    }
    with path.open("rb") as file:
        for _, text, _, _ in extract(method, file, keywords, options=options):
            yield text, _get_relative_path(path)


def _get_relative_path(path: Path) -> str:
    return path.relative_to(paths.SITE.parent).as_posix()


def main() -> None:
    template = create_template()
    with (LOCALES / "messages.pot").open("wb") as file:
        pofile.write_po(file, template, width=100, include_lineno=False)
    for path in sorted(LOCALES.glob("*.po")):
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
        catalogue.update(template, no_fuzzy_matching=True)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    main()
