"""Create the site's mkdocs.yml from the bundled settings, the options and --site-extras."""

import html
import re
from collections.abc import Callable
from importlib import resources
from typing import Any
from urllib.parse import quote, urlsplit

import yaml

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.site.extras import MKDOCS_FILENAME, list_custom_pages
from wordlore.site.game_hooks import GAME_NAMES
from wordlore.site.language import Language
from wordlore.site.options import SiteOptions

MkDocsConfig = dict[str, Any]
_RESERVED_KEYS = {"docs_dir", "site_dir", "use_directory_urls", "INHERIT", "custom_dir"}


def load_bundled_config() -> MkDocsConfig:
    """Return site/mkdocs.yml, with each game's navigation inserted after the home page."""
    config: MkDocsConfig = yaml.safe_load((paths.SITE / "mkdocs.yml").read_bytes())
    nav_paths = (paths.SITE / "pages" / name / "nav.yml" for name in GAME_NAMES)
    config["nav"][1:1] = [yaml.safe_load(path.read_bytes()) for path in nav_paths]
    return config


def create_config(options: SiteOptions, language: Language) -> MkDocsConfig:
    """Return the bundled config in `language`, overridden by `options`, then by the user's file."""
    if not options.site_name.strip():
        raise WordloreError("--site-name must not be empty.")
    config = load_bundled_config()
    if not options.downloads:
        config["nav"][-1]["Data"].remove({"SQL": "sql/index.md"})
    translate_config(config, language.translate)
    code = language.locale.language
    if (resources.files("material") / f"templates/partials/languages/{code}.html").is_file():
        config["theme"]["language"] = code
    config["site_name"] = options.site_name
    if options.site_url:
        config["site_url"] = normalise_site_url(options.site_url)
    nav_tokens = yaml.safe_dump(config["nav"]).split()
    custom_pages = list_custom_pages(options.site_extras)
    config["nav"] += [page for page in custom_pages if page not in nav_tokens]
    for file in options.site_extras:
        if file.name == MKDOCS_FILENAME:
            _merge_config(config, _parse_user_config(file.data))
    return config


def translate_config(config: MkDocsConfig, translate: Callable[[str], str]) -> None:
    """Apply `translate` in place to the texts in `config`, since theme templates have no gettext.

    Titles are also HTML-escaped, because Material inserts them into pages unescaped.
    """

    def translate_title(title: str) -> str:
        return html.escape(translate(title), quote=False).replace('"', "&quot;")

    def translate_nav(items: list[Any]) -> list[Any]:
        return [
            {translate_title(title): translate_nav(child) if isinstance(child, list) else child}
            for item in items
            for title, child in item.items()
        ]

    config["nav"] = translate_nav(config["nav"])
    for palette in config["theme"]["palette"]:
        palette["toggle"]["name"] = translate_title(palette["toggle"]["name"])
    texts = config["extra"]["wordlore"]["text"]
    texts.update({name: translate(text) for name, text in texts.items()})


def normalise_site_url(url: str) -> str:
    """Return `url` with a percent-encoded path and a trailing slash. Raise if it is invalid."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:\[\]-]+", parts.netloc)
    except ValueError:
        is_valid = False
    if not is_valid or parts.query or parts.fragment:
        raise WordloreError(
            "--site-url must be an HTTP or HTTPS URL with no query or fragment, such as "
            f"https://example.org/words/, not {url!r}."
        )
    return parts._replace(path=quote(parts.path.rstrip("/") + "/", safe="/%")).geturl()


def _parse_user_config(data: bytes) -> MkDocsConfig:
    """Return the user's mkdocs.yml from `data`. Raise if it is invalid or sets a reserved key."""
    location = f"The {MKDOCS_FILENAME} in --site-extras"
    try:
        config = yaml.safe_load(data) or {}
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
        raise WordloreError(f"{location} is not plain YAML: {cause}") from None
    if not isinstance(config, dict) or not all(
        isinstance(config.get(key, {}), dict) for key in ("theme", "extra")
    ):
        raise WordloreError(f"{location} must be a mapping, as must its `theme` and `extra` keys.")
    if keys := _RESERVED_KEYS & {*config, *config.get("theme", {})}:
        raise WordloreError(f"{location} sets {min(keys)}, which Wordlore reserves. Remove it.")
    return config


def _merge_config(config: MkDocsConfig, overrides: MkDocsConfig) -> None:
    """Deep-merge `overrides` into `config`. Mappings merge, and other values are replaced."""
    for key, value in overrides.items():
        if isinstance(value, dict) and isinstance(config.get(key), dict):
            _merge_config(config[key], value)
        else:
            config[key] = value
