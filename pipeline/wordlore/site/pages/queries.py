"""Prepare SQL for display on the pages: example queries, query links and shell commands."""

import re
from dataclasses import replace

from wordlore.dataset.database import quote_literal, render_standalone_sql
from wordlore.query.examples import Example, list_examples
from wordlore.site.language import Language

#: Matches a comment line, or a string literal of several words.
_TRANSLATABLE_PATTERN = re.compile(r"^-- (.+)$|'([a-z]+(?: [a-z]+)+)'", re.MULTILINE)


def extract_messages(example: Example) -> list[str]:
    """Return the translatable texts of `example`: its title, comments and string literals."""
    return [
        example.title,
        *(comment or text for comment, text in _TRANSLATABLE_PATTERN.findall(example.sql)),
    ]


def translate_examples(language: Language) -> list[Example]:
    """Return the examples with their SQL texts in `language`. Titles stay English, for anchors."""

    def translate_match(match: re.Match[str]) -> str:
        text = " ".join(language.translate(match[1] or match[2]).split())
        return f"-- {text}" if match[1] else quote_literal(text)

    return [
        replace(
            example,
            sql=_TRANSLATABLE_PATTERN.sub(translate_match, _strip_lint_comments(example.sql)),
        )
        for example in list_examples()
    ]


def get_page_query(name: str, **values: object) -> str:
    """Return sql/site/`name` with `values` inlined, and without its untranslated comments."""
    return re.sub(
        r"(?m)^ *--.*\n", "", _strip_lint_comments(render_standalone_sql(f"site/{name}", **values))
    ).strip()


def format_sql_command(query: str) -> str:
    """Return the shell command that runs `query`, as site/assets/sql/fallback.js also does."""
    return 'wordlore sql -- "{}"'.format(re.sub(r'["$`\\]', r"\\\g<0>", query))


def _strip_lint_comments(sql: str) -> str:
    """Return `sql` without its `-- noqa` comments."""
    return re.sub(r" *-- noqa.*", "", sql)
