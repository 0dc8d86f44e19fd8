"""Parse each source into a table that persists across builds, so editing the list reparses none."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.core.options import Files, InputFile
from wordlore.core.spelling import Spelling
from wordlore.lexicon.definitions.glossary import read_glossary
from wordlore.lexicon.definitions.options import WIKTIONARY_MARKER, WORDNET
from wordlore.lexicon.definitions.senses import Sense, format_sense_line
from wordlore.lexicon.definitions.wiktionary import read_extract
from wordlore.lexicon.languages import LANGUAGES
from wordlore.lexicon.letters import UNDETERMINED_LANGUAGE
from wordlore.tasks.context import TaskContext


def get_source_table(file: InputFile) -> str:
    return f"senses_{file.sha256[:16]}"


def has_capitalised_nouns(language: str) -> bool:
    return language in LANGUAGES and LANGUAGES[language].capitalises_nouns


def cache_sources(context: TaskContext, files: Files) -> None:
    """Cache the senses of each of `files` in a persistent table, parsing those that are stale."""
    settings = context.db.get_settings("normalise")
    language = "en" if settings["language"] == UNDETERMINED_LANGUAGE else settings["language"]
    parameters = f"{language} {settings['alphabet']}"
    for file in dict.fromkeys(files):
        create = (
            None if _is_missing_extract(file) else partial(_create_table, context, file, language)
        )
        if not context.cache_relation(get_source_table(file), parameters, create):
            raise WordloreError(
                f"The dataset has no cached senses of {file.name} for this language. "
                "Pass that file to --definitions again."
            )


def _create_table(context: TaskContext, file: InputFile, language: str) -> None:
    variables = {"table": get_source_table(file)}
    with context.reporter.track_progress(file.name):
        if file == WORDNET:
            context.db.run("definitions/source:copy", variables, path=paths.WORDNET.as_posix())
        else:
            path = _write_senses(context, file, language)
            context.db.run("definitions/source", variables, path=path.as_posix())


def _is_missing_extract(file: InputFile) -> bool:
    """Return whether `file` is a Wiktionary extract with no path. Only its senses are stored."""
    return file.data.startswith(WIKTIONARY_MARKER) and not file.path


def _write_senses(context: TaskContext, file: InputFile, language: str) -> Path:
    """Write the senses of `file` in `language` to a temporary TSV file, and return its path."""
    is_extract = file.path is not None
    senses = (
        read_extract(file.path, language) if file.path else read_glossary(file, context.reporter)
    )
    allows_title_case = has_capitalised_nouns(language)
    spelling, path = (
        Spelling.load(context.db),
        context.temp_directory / f"{get_source_table(file)}.tsv",
    )
    is_turkic = "ı" in spelling.alphabet.characters

    def normalise_text(text: str, is_lowered: bool) -> str:
        text = unicodedata.normalize("NFC", text)
        if is_lowered and is_turkic:
            text = text.replace("I", "ı").replace("İ", "i")
        return text.lower() if is_lowered else text

    first_senses = [] if is_extract else list(islice(senses, 200_000))
    is_style = _is_capitalised_by_style(first_senses, allows_title_case)
    headwords = {sense.headword for sense in first_senses}

    def should_lowercase(text: str) -> bool:
        """A glossary's capitals are significant only in a noun, or beside a lower-case entry."""
        is_significant = (allows_title_case and text.istitle()) or text.lower() in headwords
        return is_style or not (is_extract or is_significant)

    with path.open("w", encoding="utf-8", errors="replace", newline="") as stream:
        for sense in chain(first_senses, senses):
            word, base = (
                normalise_text(x, should_lowercase(x)) for x in (sense.headword, sense.base)
            )
            # A capitalised headword is a name in Wiktionary, but may be a word in a glossary.
            if not is_extract or word == word.lower() or (allows_title_case and word.istitle()):
                stream.write(
                    format_sense_line(
                        sense._replace(headword=word, base=base), spelling.fold_characters(word)
                    )
                )
    return path


def _is_capitalised_by_style(senses: Sequence[Sense], allows_title_case: bool) -> bool:
    """Return whether 75% of the headwords have capitals that the language does not require."""
    words = (sense.headword for sense in senses)
    count = sum(not word.islower() and not (allows_title_case and word.istitle()) for word in words)
    return 4 * count >= 3 * len(senses) > 0
