"""The ingest task: load the entries of the word lists, unchanged, into `ingest_work.entries`."""

from dataclasses import replace

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_truncated_list
from wordlore.lexicon.ingest.loader import EntryLoader
from wordlore.lexicon.io.files import WORDFREQ
from wordlore.lexicon.io.models import ParsedFile
from wordlore.lexicon.options import IngestOptions
from wordlore.lexicon.source_file import SourceFile
from wordlore.tasks.context import TaskContext


def run_ingest(context: TaskContext, options: IngestOptions) -> None:
    """Load `options.files` and `options.frequencies`, and create the table `sources`."""
    context.db.run("ingest/parts")
    context.db.run("ingest/entries")
    loader = EntryLoader(context, "ingest_work.parts", "ingest_work.entries")
    list_options = options
    if options.frequencies:  # The number column options then apply to the frequency files only.
        list_options = replace(options, count_column="none", rank_column=None)
    _load_and_validate(context, loader, list_options, "words")
    if files := tuple(file for file in options.frequencies if file != WORDFREQ):
        frequency_options = IngestOptions(
            files, count_column=options.count_column, rank_column=options.rank_column
        )
        _load_and_validate(context, loader, frequency_options, "frequencies")
    if WORDFREQ in options.frequencies:
        file = SourceFile(WORDFREQ.name, role="frequencies", sha256=WORDFREQ.sha256)
        loader.add(file, ParsedFile("wordfreq", ()))
    context.db.run("ingest/sources")
    context.metadata.update(context.db.fetch_dicts("ingest/parts:metadata")[0])


def _load_and_validate(
    context: TaskContext, loader: EntryLoader, options: IngestOptions, role: str
) -> None:
    """Load `options.files` in `role`. Raise WordloreError if they lack words or a named column."""
    parsed_files = loader.load(options.files, options, role)
    file_names = format_truncated_list([file.name for file in options.files])
    if not parsed_files and options.pattern:
        raise WordloreError(f"--pattern {options.pattern} matches no line of {file_names}.")
    if not parsed_files:
        raise WordloreError(f"There are no words in {file_names}. Check that it is the right file.")
    count_column = None if options.count_column == "none" else options.count_column
    for flag, column in (
        ("column", options.column),
        ("count-column", count_column),
        ("rank-column", options.rank_column),
    ):
        if column and not any(parsed_file.has_columns for parsed_file in parsed_files):
            raise WordloreError(
                f"{file_names} was read as {parsed_files[0].format}, which has no columns. Omit "
                f"--{flag}, or set the format with --input-format."
            )
    formats = {parsed_file.format for parsed_file in parsed_files}
    if options.forms == "base" and "hunspell" not in formats:
        context.reporter.warn(
            "--forms base has no effect: it applies only to Hunspell dictionaries."
        )
