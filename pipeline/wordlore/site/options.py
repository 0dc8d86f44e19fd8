"""The options of the site stage."""

from dataclasses import dataclass
from pathlib import Path

from wordlore.core.options import Files, declare_option
from wordlore.site.extras import load_extras


@dataclass(frozen=True)
class SiteOptions:
    site_name: str = declare_option("Wordlore", "Site name, shown on every page.", metavar="NAME")
    site_url: str | None = declare_option(
        None, "URL at which the site will be published.", metavar="URL"
    )
    site_language: str | None = declare_option(
        None, "Language of the pages: en, fr, de or es.  [default: the word list's]", metavar="CODE"
    )
    downloads: bool = declare_option(True, "Publish the tables as downloads (the default), or not.")
    console: bool = declare_option(
        False, "Add a console that runs SQL in the browser. Requires npm."
    )
    max_file_size: str = declare_option(
        "95MB", "Maximum file size that your host accepts, such as 25MiB.", metavar="SIZE"
    )
    dictionary_url: str | None = declare_option(
        None,
        "Link for words with no definition: a URL that contains {word}, or 'none'.  "
        "[default: Wiktionary]",
        metavar="URL",
    )
    since: Path | None = declare_option(
        None,
        "Baseline dataset for the changes page.  [default: the previous build]",
        metavar="OTHER",
        is_published=False,
        is_remembered=False,
    )
    site_extras: Files = declare_option(
        (),
        "Directory of custom pages, mkdocs.yml settings, theme overrides and .po files.",
        metavar="DIR",
        is_published=False,
        load=load_extras,
    )
