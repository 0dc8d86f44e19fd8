"""Validate the site options and the user's mkdocs.yml before any slow task runs."""

from collections.abc import Mapping
from typing import Any

from wordlore.dataset.connect import open_dataset
from wordlore.lexicon import letters
from wordlore.site.data.definitions import resolve_dictionary_url
from wordlore.site.language import choose_language
from wordlore.site.options import SiteOptions
from wordlore.site.output import parse_max_file_size
from wordlore.site.pages import mkdocs_config


def validate_options(options: SiteOptions, all_options: Mapping[str, Any]) -> None:
    """Validate `options` before the build, using the list language from `all_options`."""
    list_options = all_options["normalise"]
    _validate_for_language(
        options, letters.resolve_language(list_options.language, list_options.alphabet).code
    )
    if options.since:
        with open_dataset(options.since):  # Raises if it is not a readable dataset.
            pass


def _validate_for_language(options: SiteOptions, list_language: str) -> None:
    language = choose_language(options.site_language, list_language, options.site_extras)
    mkdocs_config.create_config(options, language)
    resolve_dictionary_url(options.dictionary_url, list_language)
    parse_max_file_size(options.max_file_size)
