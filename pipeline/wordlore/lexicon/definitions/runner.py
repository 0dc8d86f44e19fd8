"""The tasks of the definitions stage."""

from wordlore.core import paths
from wordlore.core.options import Files, InputFile
from wordlore.dataset.word_ranges import split_word_ranges
from wordlore.lexicon.bundled import load_offensive_pattern, load_offensive_words
from wordlore.lexicon.definitions.options import (
    NO_DEFINITIONS,
    WIKTIONARY_MARKER,
    WORDNET,
    DefinitionsOptions,
)
from wordlore.lexicon.definitions.senses import MAX_SENSES
from wordlore.lexicon.definitions.sources import (
    cache_sources,
    get_source_table,
    has_capitalised_nouns,
)
from wordlore.lexicon.languages import LANGUAGES, Language
from wordlore.tasks.context import TaskContext

#: The longest chain of form-to-base links to follow. A limit is needed because links can be cyclic.
_MAX_LINK_DEPTH = 4


def create_view(context: TaskContext, options: DefinitionsOptions) -> None:
    """Create the view `definitions`, which applies the bans. A ban reruns only this task."""
    context.db.run("definitions/definitions")
    if context.db.get_settings("definitions")["definitions"]:
        context.metadata.update(context.db.fetch_dicts("definitions/definitions:stats")[0])


def select_senses(context: TaskContext, options: DefinitionsOptions) -> None:
    """Fill `definitions_work.senses` and `definitions_work.notes` for the words before bans."""
    db, requested = context.db, _resolve_sources(context, options.definitions)
    files = tuple(source for file in requested for source in _prepend_bundled_glossary(file))
    cache_sources(context, files)
    db.run("definitions/definitions:before_bans")
    db.run("definitions/notes")
    context.metadata.update(
        definitions=[file.name for file in requested],
        has_wordnet=WORDNET in files,
        has_wiktionary=any(file.data.startswith(WIKTIONARY_MARKER) for file in files),
    )
    if not files:
        return
    language = db.get_settings("normalise")["language"]
    variables = {
        "tables": [*map(get_source_table, files)],
        "capitalises_nouns": has_capitalised_nouns(language),
        "is_encoded": db.alphabet.is_encoded,
    }
    db.run("normalise/fold_tokens")
    db.run("definitions/senses", variables)
    _find_offensive_senses(context, files)
    db.run("definitions/senses:select")
    db.run("definitions/links")
    for word_range in split_word_ranges(db, "words", bytes_per_row=2000):
        db.run("definitions/links:add", **word_range)
    for step in range(_MAX_LINK_DEPTH):
        db.run("definitions/links:follow", step=step)
    batch_count = context.resources.count_batches(
        db.fetch_value("definitions/links:count"), bytes_per_row=2000
    )
    for batch in range(batch_count):
        db.run(
            "definitions/selected_senses",
            max_senses=MAX_SENSES,
            batch_count=batch_count,
            batch=batch,
        )
    names = [file.name for file in files]
    for word_range in split_word_ranges(db, "selected_senses", bytes_per_row=3000):
        db.run("definitions/definitions:fill", names=names, **word_range)
    user_sources = {
        number: file.name
        for number, file in enumerate(files, 1)
        if file in requested and file != WORDNET
    }
    db.run("definitions/notes:fill", numbers=[*user_sources], names=[*user_sources.values()])
    for file in requested:
        _warn_if_unused(context, file.name, get_source_table(file))


def _find_offensive_senses(context: TaskContext, files: Files) -> None:
    """Create the table `offensive_senses` from the sources in `files`.

    WordNet and the English Wiktionary define words in English, whatever the list's language.
    """
    settings, english = context.db.get_settings("normalise"), LANGUAGES["en"]
    language = Language(settings["language"], settings["language"], settings["alphabet"])
    context.db.run("definitions/offensive_senses", offensive=load_offensive_pattern(language))
    source_numbers = [
        number
        for number, file in enumerate(files, 1)
        if file == WORDNET or file.data.startswith(WIKTIONARY_MARKER)
    ]
    if source_numbers and language.code != english.code:
        context.db.run(
            "definitions/offensive_senses:add_english",
            source_numbers=source_numbers,
            words=[word for _, word, _, _ in load_offensive_words(english).entries],
            offensive=load_offensive_pattern(english),
        )


def _resolve_sources(context: TaskContext, requested: Files) -> Files:
    """Return the distinct `requested` sources; by default, WordNet for the default list."""
    if requested:
        return tuple(dict.fromkeys(file for file in requested if file != NO_DEFINITIONS))
    if context.db.fetch_value("ingest/parts:is_default_list"):
        return (WORDNET,)
    if context.db.get_settings("normalise")["language"] == "en":
        context.reporter.note("Use `--definitions wordnet` to add English definitions.")
    return ()


def _prepend_bundled_glossary(file: InputFile) -> Files:
    """Return `file`, preceded by the bundled glossary if it is WordNet.

    That glossary has the words that WordNet lacks or defines poorly.
    """
    if file != WORDNET:
        return (file,)
    return InputFile(
        paths.MODEL_WRITTEN_GLOSSARY.stem, paths.MODEL_WRITTEN_GLOSSARY.read_bytes()
    ), file


def _warn_if_unused(context: TaskContext, name: str, table: str) -> None:
    """Warn if the source `name`, stored in `table`, defines no word of the list."""
    [(is_used, word, definition)] = context.db.fetch_rows(
        "definitions/source:usage", {"table": table}
    )
    if not is_used:
        detail = (
            f"Its first entry is {word!r}: {definition[:80]!r}"
            if word
            else "It has no definitions in this language"
        )
        context.reporter.warn(
            f"--definitions {name} defines no word of the list. {detail}. "
            "Check its language, and that each word precedes its definition."
        )
