"""Cache simplemma's dictionary as a sorted Parquet file, which DuckDB joins with a word list."""

import gc
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import duckdb
import platformdirs

from wordlore.core.hashing import hash_json
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import quote_literal
from wordlore.tasks.context import TaskContext
from wordlore.tasks.task import read_version

#: Increment this when a change to this module or to normalise/lemma_cache.sql alters the file.
_FORMAT_VERSION = 1
#: Language codes that differ in simplemma.
_SIMPLEMMA_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}


def get_lemma_file(context: TaskContext, language_code: str, spelling: Spelling) -> Path | None:
    """Return simplemma's dictionary as Parquet, or None if it lacks the language.

    The file is created on first use. If the user's cache directory is not writable, it lasts for
    one build. See normalise/lemma_cache.sql for its columns.
    """
    code = _SIMPLEMMA_CODES.get(language_code, language_code)
    key = hash_json([_FORMAT_VERSION, read_version("simplemma"), spelling.folds])
    filename = f"lemmas-{code}-{key[:16]}.parquet"
    cached_file = platformdirs.user_cache_path("wordlore") / filename
    temp_file = context.temp_directory / filename
    for file in (cached_file, temp_file):
        with suppress(duckdb.IOException, duckdb.InvalidInputException):  # Missing or truncated.
            context.db.run("normalise/lemma_cache:validate", path=file.as_posix())
            return file

    with context.reporter.track_progress("base forms"):
        if (dictionary := _load_dictionary(code, context.resources.is_low_memory)) is None:
            return None
        text_file = temp_file.with_suffix(".tsv")
        _write_text_file(text_file, dictionary, spelling)
        del dictionary
        gc.collect()  # The factory is in a reference cycle. Free it before DuckDB sorts the rows.
        context.db.run(
            "normalise/lemma_cache",
            {"text_path": quote_literal(text_file.as_posix())},
            path=temp_file.as_posix(),
            is_turkish=code == "tr",
        )
        text_file.unlink()
    with suppress(OSError):
        _copy_atomically(temp_file, cached_file)
    return temp_file


def _load_dictionary(code: str, is_low_memory: bool) -> Mapping[str, str] | None:
    """Return simplemma's mapping from form to lemma, or None if it does not support `code`."""
    from simplemma.strategies import DefaultDictionaryFactory, StreamDictionaryFactory

    # The streaming factory is slower, but uses a quarter of the memory.
    factory = StreamDictionaryFactory() if is_low_memory else DefaultDictionaryFactory()
    try:
        return factory.get_dictionary(code)
    except ValueError:
        return None


def _write_text_file(path: Path, dictionary: Mapping[str, str], spelling: Spelling) -> None:
    fold_lemma = lru_cache(1024)(spelling.fold_characters)
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(
            f"{spelling.fold_characters(form)}\t{form}\t{fold_lemma(lemma)}\t{lemma}\n"
            for form, lemma in dictionary.items()
            if form.isprintable() and lemma.isprintable()
        )


def _copy_atomically(source: Path, destination: Path) -> None:
    """Copy `source` so that a concurrent build never reads a partial `destination`."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent) as directory:
        Path(shutil.copy(source, directory)).replace(destination)
