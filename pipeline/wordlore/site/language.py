"""The site's language: its message catalogue, and locale-aware formatting."""

import codecs
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from pathlib import PurePosixPath

from babel import Locale, UnknownLocaleError, lists, numbers, units
from babel.messages import Catalog, pofile

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.options import Files, InputFile
from wordlore.core.protocols import QueryRunner
from wordlore.site.options import SiteOptions

LOCALES = paths.SITE / "locales"
PLACEHOLDER = re.compile(r"%\((\w+)\)s")
_ENGLISH_PLURAL_RULE = "n != 1"
_compile_plural_rule = cache(c2py)


@dataclass(frozen=True)
class Language:
    locale: Locale
    #: The translations of each message ID, one for each plural form.
    messages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    plural_rule: str = _ENGLISH_PLURAL_RULE

    @property
    def tag(self) -> str:
        """The BCP 47 language tag, such as fr or pt-BR."""
        return str(self.locale).replace("_", "-")

    def translate(self, message_id: str) -> str:
        """Return the translation of `message_id`, or the English text if there is none."""
        return self.messages.get(message_id, [message_id])[0]

    def translate_plural(self, singular: str, plural: str, count: int) -> str:
        """Return the translation of `singular` for `count`, falling back to English."""
        translations, index = self.messages.get(singular, ()), self.get_plural_index(count)
        if index < len(translations):
            return translations[index]
        return singular if count == 1 else plural

    def get_plural_index(self, count: int) -> int:
        return int(_compile_plural_rule(self.plural_rule)(count))

    def format_number(self, value: float, decimals: int = 0) -> str:
        return numbers.format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), self.locale)

    def format_size(self, byte_count: int) -> str:
        """Return `byte_count` in kilobytes or megabytes, with the localised unit."""
        divisor, unit = (1e6, "megabyte") if byte_count >= 1e6 else (1e3, "kilobyte")
        amount = round(byte_count / divisor, 1)
        return units.format_unit(amount, f"digital-{unit}", "short", locale=self.locale)

    def format_list(self, items: Sequence[str], conjunction: str = "and") -> str:
        locale = "en_GB" if self.tag == "en" else self.locale  # en_GB has no serial comma.
        return lists.format_list(items, "or" if conjunction == "or" else "standard", locale)


def get_site_language(db: QueryRunner, options: SiteOptions) -> Language:
    list_language = db.get_settings("normalise")["language"]
    return choose_language(options.site_language, list_language, options.site_extras)


def choose_language(requested: str | None, list_language: str, extras: Files) -> Language:
    """Return the `requested` language, else `list_language` if it has a catalogue, else English.

    Catalogues in `extras` add languages, and override messages of the bundled catalogues.
    """
    user_catalogues = [_parse_user_catalogue(file) for file in extras if file.name.endswith(".po")]
    available_codes = {"en", *(path.stem for path in LOCALES.glob("*.po"))}
    available_codes.update(code for code, _ in user_catalogues)
    default_code = list_language if list_language in available_codes else "en"
    locale = _parse_locale(requested or default_code)
    if not locale or locale.language not in available_codes:
        raise WordloreError(
            f"--site-language must be {format_list(sorted(available_codes), 'or')}, not "
            f"{requested!r}. To add a language, put its .po file in --site-extras."
        )
    catalogues = [catalogue for code, catalogue in user_catalogues if code == locale.language]
    if (bundled_path := LOCALES / f"{locale.language}.po").exists():
        catalogues.insert(0, pofile.read_po(io.BytesIO(bundled_path.read_bytes())))
    messages = dict(item for catalogue in catalogues for item in iter_translations(catalogue))
    plural_rule = catalogues[0].plural_expr if catalogues else _ENGLISH_PLURAL_RULE
    return Language(locale, messages, plural_rule)


def iter_translations(catalogue: Catalog) -> Iterable[tuple[str, list[str]]]:
    """Yield (message ID, plural forms) for each complete, non-fuzzy message of `catalogue`."""
    for message in catalogue:
        translations = [str(text or "") for text in _to_sequence(message.string)]
        if message.id and all(translations) and not message.fuzzy:
            yield _to_sequence(message.id)[0], translations


def _to_sequence(texts: str | Sequence[str] | None) -> Sequence[str]:
    return [texts or ""] if isinstance(texts, str | None) else texts


def _parse_locale(code: str) -> Locale | None:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None


def _parse_user_catalogue(file: InputFile) -> tuple[str, Catalog]:
    """Return the language code of `file`, from its header or else its name, and its catalogue."""
    try:
        stream = io.BytesIO(file.data.removeprefix(codecs.BOM_UTF8))
        filename_locale = _parse_locale(PurePosixPath(file.name).stem)
        catalogue = pofile.read_po(stream, filename_locale, abort_invalid=True)
        c2py(catalogue.plural_expr)
    except (ValueError, LookupError, pofile.PoFileError) as error:
        raise WordloreError(
            f"{file.name} in --site-extras is not a valid .po file: {error}. Check its syntax, and "
            "save it as UTF-8 or in the charset that its header declares."
        ) from None
    locale = catalogue.locale or filename_locale
    if not locale:
        raise WordloreError(
            f"{file.name} in --site-extras has no Language header. Add one, or name the file by "
            "its language code, such as it.po."
        )
    for message in catalogue:
        valid_names = {"num", *PLACEHOLDER.findall("".join(_to_sequence(message.id)))}
        used_names = set(PLACEHOLDER.findall("".join(_to_sequence(message.string))))
        if unknown_names := used_names - valid_names:
            raise WordloreError(
                f"{file.name}, line {message.lineno}: the msgid has no placeholder "
                f"%({min(unknown_names)})s. Use the msgid's placeholder names in the translation."
            )
    return locale.language, catalogue


def list_script_messages() -> list[str]:
    """Return the message IDs that the browser scripts use, excluding those used only by pages."""
    template = pofile.read_po(io.BytesIO((LOCALES / "messages.pot").read_bytes()))
    return [
        _to_sequence(message.id)[0]
        for message in template
        if any(filename.startswith("site/assets") for filename, _ in message.locations)
    ]
