"""The Jinja environment of the pages: it translates messages and escapes values."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import jinja2
from markdown.extensions.toc import slugify
from markupsafe import Markup

from wordlore.core import paths
from wordlore.core.alphabet import decode_output
from wordlore.core.formatting import escape_control_characters
from wordlore.core.options import format_option_value
from wordlore.site.language import PLACEHOLDER, Language

_URL_PATTERN = re.compile(r"(https?://[^\s<>\"]*[^\s<>\".,;:!?')\]])")
_MARKUP_CHARACTER_PATTERN = re.compile(
    r"""[&<>"'\\`*{}\[\]#|~\n]"""
    r"|(?<![^\W_])_|_(?![^\W_])"  # An underscore between two letters is not markup.
    r"|^[-+=!]|(?<=^\d)[.)]"  # These would start a list or underline a heading.
)


def escape_text(value: object) -> Markup:
    """Return `value` decoded, with each Markdown or HTML metacharacter as a character reference.

    Markdown passes references through and HTML reads them as text, in attributes too. Markdown
    code spans are the exception, so templates wrap values in <code>, not in backticks.
    """
    text = decode_output("" if value is None else str(value))
    if isinstance(value, Markup):
        return Markup(text)
    text = escape_control_characters(text)
    return Markup(_MARKUP_CHARACTER_PATTERN.sub(lambda match: f"&#{ord(match[0])};", text))


def create_environment(language: Language) -> jinja2.Environment:
    """Return an environment for site/pages/, with gettext and the filters for `language`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(paths.SITE / "pages"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        finalize=escape_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        bytecode_cache=jinja2.FileSystemBytecodeCache(),
    )
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True

    def interpolate(message_id: str, translation: str, values: Mapping[str, Any]) -> Markup:
        """Return `translation` with escaped `values` in its placeholders.

        It may contain Markdown, and HTML only if `message_id` does.
        """
        if "<" not in message_id:
            translation = translation.replace("<", "&lt;").replace('"', "&quot;")
        texts = {
            name: language.format_number(value) if type(value) is int else value
            for name, value in values.items()
        }
        translation = translation.replace("%%", "%")
        return Markup(PLACEHOLDER.sub(lambda match: escape_text(texts[match[1]]), translation))

    def gettext(message_id: str, /, **values: Any) -> Markup:
        return interpolate(message_id, language.translate(message_id), values)

    def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> Markup:
        count = int(count)
        translation = language.translate_plural(singular, plural, count)
        return interpolate(singular, translation, {"num": count, **values})

    def format_number(value: float | str, decimals: int = 0) -> str:
        return language.format_number(float(value) if decimals else int(value), decimals)

    def format_list(items: Iterable[object], conjunction: str = "and") -> Markup:
        return Markup(language.format_list([escape_text(item) for item in items], conjunction))

    quote_url = environment.filters["urlencode"]
    environment.globals.update(gettext=gettext, ngettext=ngettext)
    environment.filters.update(
        format_number=format_number,
        format_estimate=lambda value: format_number(float(f"{value:.2g}")),
        format_size=language.format_size,
        format_list=format_list,
        format_cell=_format_cell,
        slugify=lambda text: slugify(text, "-"),
        translate=lambda text: language.translate(text or ""),
        linkify=_linkify,
        urlencode=lambda text: quote_url(decode_output(str(text))),
        to_mapping=lambda rows, key, value: {row[key]: row[value] for row in rows},
    )
    return environment


def _linkify(text: str) -> Markup:
    """Return `text` escaped, with each URL as a link."""
    segments = [escape_text(segment) for segment in _URL_PATTERN.split(text)]
    segments[1::2] = [Markup('<a href="{0}">{0}</a>').format(url) for url in segments[1::2]]
    return Markup().join(segments)


def _format_cell(value: object) -> str:
    """Return the text of a table cell for the query result `value`."""
    if isinstance(value, list):
        return ", ".join(map(_format_cell, value))
    return format_option_value(round(value, 4) if isinstance(value, float) else value) or ""
