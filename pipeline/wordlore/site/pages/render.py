"""Render the templates in site/pages/ to Markdown. They fetch their rows from sql/site/."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from wordlore.core import paths
from wordlore.core.spelling import Spelling, get_display_spellings
from wordlore.core.version import __version__
from wordlore.core.vocabulary import list_vocabularies
from wordlore.dataset.catalog import list_public_tables
from wordlore.dataset.database import Database
from wordlore.games.registry import TABLE_STAGES
from wordlore.query.diff.models import DIFF_CATEGORIES
from wordlore.site.downloads.summary import DatabaseDownload, TableDownloads
from wordlore.site.downloads.tasks import FormatsByTable
from wordlore.site.game_hooks import GAME_NAMES, get_game_hooks
from wordlore.site.language import Language, get_site_language
from wordlore.site.options import SiteOptions
from wordlore.site.pages.changes import redact_changes
from wordlore.site.pages.mkdocs_config import create_config
from wordlore.site.pages.queries import format_sql_command, get_page_query, translate_examples
from wordlore.site.pages.templating import create_environment
from wordlore.site.redaction import TextPredicate, create_offensive_check, open_redacted_connection
from wordlore.tasks.context import TaskContext

#: A user's text cannot contain this, as it is escaped.
_DOWNLOAD_TABLE_MARKER = Markup("<!-- download table -->")


@dataclass(frozen=True)
class MarkdownInputs:
    """The outputs of the site's other tasks."""

    word_lists: Any
    examples: Any
    console: Any
    formats: FormatsByTable
    #: None if the downloads were skipped.
    database: dict[str, Any] | None
    changes: dict[str, Any]


def render_markdown(
    context: TaskContext, options: SiteOptions, inputs: MarkdownInputs
) -> dict[str, str]:
    """Return the text of each page by its path, with a marker for the table of downloads."""
    db, list_options = context.db, context.upstream_options
    language = get_site_language(db, options)
    is_offensive = create_offensive_check(db, list_options)
    downloads = DatabaseDownload.from_task_value(inputs.database, inputs.formats)
    with open_redacted_connection(db) as redacted_db:
        return _render_templates(
            redacted_db,
            language,
            is_offensive=is_offensive,
            downloads=downloads if options.downloads else None,
            word_lists=inputs.word_lists,
            get_example_result=inputs.examples.get,
            site_name=create_config(options, language)["site_name"],
            engine=inputs.console,
            changes=redact_changes(
                db, inputs.changes, is_offensive, list_options["exclude_pattern"]
            ),
        )


def write_pages(
    pages: Mapping[str, str],
    docs_directory: Path,
    language: Language,
    downloads: TableDownloads | None,
) -> None:
    """Write `pages`, from `render_markdown`, with the table of `downloads` at its marker."""
    template = create_environment(language).get_template("download_table.jinja")
    table = template.render(root="../", sizes_by_table=downloads.sizes if downloads else {})
    for name, text in pages.items():
        path = docs_directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace(f"{_DOWNLOAD_TABLE_MARKER}\n", table), encoding="utf-8")


def _render_templates(
    db: Database,
    language: Language,
    *,
    downloads: DatabaseDownload | None,
    is_offensive: TextPredicate,
    **template_variables: object,
) -> dict[str, str]:
    """Render every page template, with `template_variables` as globals."""
    environment = create_environment(language)
    environment.tests["offensive"] = is_offensive
    split_spelling = Spelling.load(db).split_spelling
    environment.filters.update(
        encode_letters=db.alphabet.encode,
        split_spelling=lambda text: split_spelling(db.alphabet.decode(text)),
    )

    @cache
    def fetch_rows(name: str, **values: object) -> list[dict[str, Any]]:
        return db.fetch_dicts(f"site/{name}", **values)

    for hooks in get_game_hooks().values():
        environment.globals.update(hooks.get_template_variables(db))
    environment.globals.update(
        {stage.name: db.get_settings(stage.name) for stage in TABLE_STAGES} | template_variables,
        fetch_rows=fetch_rows,
        fetch_credits=lambda: db.fetch_dicts("ingest/credits")[0],
        get_query=get_page_query,
        format_sql_command=format_sql_command,
        games=GAME_NAMES,
        alphabet=db.alphabet.codes,
        max_letter_length=max(map(len, db.alphabet.letters)),
        diff_categories=DIFF_CATEGORIES,
        version=__version__,
        vocabularies=list_vocabularies(db),
        tables=list_public_tables(db, TABLE_STAGES),
        downloads=downloads,
        download_table_marker=_DOWNLOAD_TABLE_MARKER,
        examples=translate_examples(language),
        read_bundled_text=lambda name: (paths.RAW_DATA / name).read_text(encoding="utf-8"),
    )
    names = environment.list_templates(filter_func=lambda name: name.endswith(".md.jinja"))
    names = [name for name in names if downloads or not name.startswith("sql/")]
    pages = _render_pages(db, environment, names)
    return {name.removesuffix(".jinja"): text for name, text in pages}


def _render_pages(
    db: Database, environment: jinja2.Environment, names: list[str]
) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each of the templates `names`.

    A first pass collects the pages' words, so that one query can fetch all their spellings. Only a
    page with a word whose spelling differs is rendered again.
    """
    words_by_page: dict[str, set[str]] = {name: set() for name in names}

    def render_page(name: str, spellings: Mapping[str, str]) -> str:
        def get_spelling(word: str) -> str:
            words_by_page[name].add(word)
            return spellings.get(word, word)

        root = "../" * name.count("/")  # The relative URL of the site's root.
        return environment.get_template(name).render(root=root, get_spelling=get_spelling)

    texts = {name: render_page(name, {}) for name in names}
    words = list(set[str]().union(*words_by_page.values()))
    spellings = dict(zip(words, get_display_spellings(db, words), strict=True))
    for name, text in texts.items():
        is_final = all(spellings[word] == word for word in words_by_page[name])
        yield name, text if is_final else render_page(name, spellings)
