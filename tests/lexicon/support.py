"""Run the readers alone, or the ingest and normalise stages on an in-memory database."""

from dataclasses import replace

import duckdb

from wordlore.builder.command import Command
from wordlore.builder.config import create_options, load_flag_files
from wordlore.core.options import InputFile, format_option_value
from wordlore.core.reporting import Reporter
from wordlore.core.resources import ResourceLimits
from wordlore.dataset.database import Database
from wordlore.lexicon.ingest.sources import read_sources, translate_format_errors
from wordlore.lexicon.options import IngestOptions
from wordlore.lexicon.stage import INGEST, NORMALISE
from wordlore.tasks.context import TaskContext
from wordlore.tasks.relations import create_decoding_views

WORDS = ["brick", "crane", "ghost", "slate"]


class RecordingReporter(Reporter):
    """Accumulates the notes and warnings in `text`."""

    def __init__(self):
        self.text = ""

    def note(self, message):
        self.text += message + "\n"

    def warn(self, message):
        self.note("Warning: " + message)


def encode_content(content):
    return content.encode() if isinstance(content, str) else content


def write_file(directory, name, content):
    (directory / name).parent.mkdir(parents=True, exist_ok=True)
    (directory / name).write_bytes(encode_content(content))
    return directory / name


def parse_content(content, name="list.txt", **options):
    """Return the ParsedFile objects for `content`, each with its entries as a list."""
    parsed_files = []
    input_files = (InputFile(name, encode_content(content)),)
    for file, parsed_file in read_sources(
        input_files, IngestOptions(**options), "words", RecordingReporter()
    ):
        with translate_format_errors(file):
            parsed_files.append(replace(parsed_file, entries=list(parsed_file.entries)))
    return parsed_files


def read_entry_texts(content, name="list.txt", **options):
    """Return the text of each entry in `content` that the reader did not reject."""
    entries = (
        entry
        for parsed_file in parse_content(content, name, **options)
        for entry in parsed_file.entries
    )
    return [text for _, text, _, reason in entries if not reason]


def build_lexicon(directory, *files, notes=None, **options):
    """Run ingest and normalise, and return the database. Each of `files` is a path or content."""
    options["files"] = [
        write_file(directory, f"list{index}.txt", file) if isinstance(file, str | bytes) else file
        for index, file in enumerate(files, 1)
    ]
    db = Database(duckdb.connect(config={"threads": 1}))
    db.connection.execute("attach ':memory:' as wordlore; use wordlore; create schema internal")
    db.run("dataset/tier")
    db.run("dataset/settings")
    flags = load_flag_files(Command.parse_build(directory, options).flags)
    all_options = {stage.name: create_options(stage, flags) for stage in (INGEST, NORMALISE)}
    for stage in (INGEST, NORMALISE):
        stage.validate_options(all_options[stage.name], all_options)
        db.connection.execute(f"create schema {stage.work_schema}")
        settings = {}
        for task in stage.tasks:
            with db.open_cursor() as cursor:
                context = TaskContext(
                    cursor,
                    notes or RecordingReporter(),
                    ResourceLimits(),
                    directory,
                    directory,
                    directory,
                )
                task.run(context, create_options(stage, flags))
            if context.metadata:
                settings |= {name: format_option_value(v) for name, v in context.metadata.items()}
                db.write_settings({stage.name: settings})
            if "alphabet" in task.public_relations:
                db.load_alphabet()
            create_decoding_views(db, task)
    db.use_decoded_relations()
    return db


def fetch_rows(db, sql):
    return db.connection.execute(sql).fetchall()


def fetch_words(db):
    return [word for (word,) in fetch_rows(db, "select word from words")]


def run_ingest(directory, *files, **options):
    """Run `build_lexicon`, and return its notes and warnings."""
    build_lexicon(directory, *files, notes=(notes := RecordingReporter()), **options)
    return notes.text
