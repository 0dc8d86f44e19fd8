"""The site's final task: write the Markdown, create mkdocs.yml, and build the HTML."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordlore.core import paths
from wordlore.dataset import outputs
from wordlore.site.data.definitions import resolve_dictionary_url
from wordlore.site.data_files import DataFiles
from wordlore.site.downloads.summary import DatabaseDownload, TableDownloads
from wordlore.site.downloads.tasks import FormatsByTable
from wordlore.site.extras import write_extras
from wordlore.site.language import get_site_language
from wordlore.site.options import SiteOptions
from wordlore.site.output import FileTaskOutput, check_sizes, measure_files, parse_max_file_size
from wordlore.site.pages import mkdocs_config
from wordlore.site.pages.assets import copy_directory_contents
from wordlore.site.pages.mkdocs_runner import build_html
from wordlore.site.pages.render import write_pages
from wordlore.site.pages.sql_blocks import render_sql_blocks
from wordlore.tasks.context import TaskContext


@dataclass(frozen=True)
class PageInputs:
    """The outputs of the site's other tasks."""

    pages: dict[str, str]
    file_outputs: list[FileTaskOutput]
    index_entries: list[dict[str, Any]]
    word_lists: Any
    scripts: Any
    formats: FormatsByTable
    #: None if the downloads were skipped, in which case `table_resources` is empty.
    database: dict[str, Any] | None
    table_resources: dict[str, Any]
    sql_blocks: Any


def write_site(context: TaskContext, options: SiteOptions, inputs: PageInputs) -> None:
    """Build the pages from the outputs of the file tasks, and check the site's file sizes."""
    db = context.db
    docs_directory = context.staging_directory / "docs"
    site_directory = context.staging_directory / "site"
    language = get_site_language(db, options)
    config = mkdocs_config.create_config(options, language)
    database = downloads = None
    if options.downloads:
        database = DatabaseDownload.from_task_value(inputs.database, inputs.formats)
        downloads = TableDownloads.from_resources(inputs.table_resources, inputs.formats)
    write_pages(inputs.pages, docs_directory, language, downloads)
    if downloads:
        downloads.write_descriptor(db, docs_directory)
    theme_directory = context.staging_directory / config["theme"]["custom_dir"]
    copy_directory_contents(paths.SITE / "theme", theme_directory)
    (docs_directory / outputs.MARKER).write_text("Wordlore made this site.\n", encoding="utf-8")
    write_extras(
        render_sql_blocks(options.site_extras, inputs.sql_blocks, language, database),
        docs_directory,
        theme_directory,
    )
    definition_settings = db.get_settings("definitions")
    config["extra"]["wordlore"] |= {
        "assets": inputs.scripts,
        "index": _write_index(context, options, inputs.index_entries),
        "has_default_list": db.get_settings("ingest").get("has_default_list") == "true",
        "credits": db.fetch_dicts("ingest/credits")[0],
        "has_wordnet": definition_settings["has_wordnet"] == "true",
        "lemmatiser": db.get_settings("normalise").get("lemmatiser"),
        "has_wiktionary": definition_settings["has_wiktionary"] == "true",
        "has_sql": options.downloads,
    }
    word_list_paths = [f"downloads/{name}" for name in inputs.word_lists]
    with _create_placeholders(
        downloads.link_targets + word_list_paths if downloads else [],
        docs_directory,
        site_directory,
    ):
        build_html(config, context.staging_directory, context.resources)
    max_file_bytes = parse_max_file_size(options.max_file_size)
    check_sizes(
        [*inputs.file_outputs, measure_files(site_directory, None)],
        max_file_bytes,
        context.reporter,
    )


def _write_index(
    context: TaskContext, options: SiteOptions, index_entries: list[dict[str, Any]]
) -> str:
    """Merge `index_entries` into the index of all data files, and return its hash."""
    language = context.db.get_settings("normalise")["language"]
    index: dict[str, Any] = {"dictionary": resolve_dictionary_url(options.dictionary_url, language)}
    for entries in index_entries:
        index |= entries | {"files": index.get("files", {}) | entries["files"]}
    return DataFiles(context, "docs").write("index", index)


@contextmanager
def _create_placeholders(
    names: list[str], docs_directory: Path, site_directory: Path
) -> Iterator[None]:
    """Temporarily create empty files for the missing `names`.

    MkDocs can then validate the links to them without copying the real files.
    """
    missing_names = [name for name in names if not (docs_directory / name).exists()]
    for name in missing_names:
        (docs_directory / name).parent.mkdir(exist_ok=True)
        (docs_directory / name).touch()
    yield
    for directory in (docs_directory, site_directory):
        for name in missing_names:
            with suppress(FileNotFoundError):
                (directory / name).unlink()
