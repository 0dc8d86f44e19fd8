"""Classify every entry and create the candidates: the words before any ban is applied."""

from wordlore.core.resources import MEGABYTE
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database, quote_literal
from wordlore.lexicon import bundled, limits
from wordlore.lexicon.ingest.loader import EntryLoader, encode_json_columns
from wordlore.lexicon.languages import Language
from wordlore.lexicon.letters import (
    INVISIBLE_CHARACTERS,
    create_spelling,
    get_letter_variants,
    resolve_language,
)
from wordlore.lexicon.normalise import diagnostics
from wordlore.lexicon.normalise.base_forms import find_offensive_forms, store_hunspell_stems
from wordlore.lexicon.options import IngestOptions, NormaliseOptions
from wordlore.lexicon.source_file import SourceFile
from wordlore.tasks.context import TaskContext

#: With less memory per thread, a parallel sort of the entries intermittently runs out of memory.
_BYTES_PER_THREAD = 64 * MEGABYTE


def create_candidates(context: TaskContext, options: NormaliseOptions) -> None:
    """Create the candidates and the rejects, and report diagnostics."""
    db = context.db
    db.set_resource_limits(
        context.resources.limit_threads(_BYTES_PER_THREAD), context.temp_directory / "spill"
    )
    language = resolve_language(options.language, options.alphabet)
    spelling = create_spelling(language.alphabet)
    alphabet, familiar_rank = language.alphabet, max(options.common_rank, options.familiar_rank)
    _load_inputs(context, options, language)
    _create_fold_macros(db, spelling)
    batch_count = context.resources.count_batches(
        db.fetch_value("normalise/inputs:count"), bytes_per_row=1000
    )
    db.run(
        "normalise/folded_entries",
        single_letters="".join(letter for letter in alphabet.letters if len(letter) == 1)
        or alphabet.codes,
        codes=alphabet.codes,
        batch_count=batch_count,
        max_length=limits.MAX_WORD_LENGTH,
    )
    db.run(
        "normalise/case_policy",
        capitalised=options.capitalised,
        capitalises_nouns=language.capitalises_nouns,
    )
    db.run("normalise/classified_entries", {"is_turkic": "ı" in alphabet.characters})
    db.run("normalise/merged_words")
    with context.reporter.track_progress("words", batch_count) as advance:
        for batch in range(batch_count):
            db.run("normalise/merged_words:add", batch=batch)
            advance(1)
        db.run("normalise/inputs:persist")
        db.run("normalise/sizes")
        store_hunspell_stems(db, language, batch_count)
        offensive_pattern = bundled.load_offensive_pattern(language)
        find_offensive_forms(context, language, spelling, offensive_pattern)
        db.run(
            "normalise/candidates",
            {},
            offensive=offensive_pattern,
            common_rank=options.common_rank,
            familiar_rank=familiar_rank,
        )
    db.run("normalise/rejects:before_bans")
    diagnostics.report_diagnostics(
        context,
        language,
        options,
    )
    context.metadata.update(language=language.code, familiar_rank=familiar_rank)


def _load_inputs(context: TaskContext, options: NormaliseOptions, language: Language) -> None:
    """Create the temporary tables of sources and entries, adding those that `options` names."""
    context.db.run("normalise/inputs")
    parts = context.db.fetch_dicts("normalise/inputs:parts")
    loader = EntryLoader(context, "parts", "option_entries", (part["source"] for part in parts))
    files_by_role = {"added": options.add, "offensive": options.offensive}
    for role, files in files_by_role.items():
        loader.load(files, IngestOptions(count_column="none"), role)
    loader.add(SourceFile("bundled", role="offensive"), bundled.load_offensive_words(language))
    if any(part["format"] == "wordfreq" for part in parts):
        loader.add(
            SourceFile("wordfreq", role="frequencies"), bundled.load_wordfreq_counts(language)
        )


def _create_fold_macros(db: Database, spelling: Spelling) -> None:
    """Store the fold table of `spelling`, and create the SQL macros `clean_text` and `fold`."""
    characters = spelling.alphabet.characters
    fold_table, variants = spelling.folds, get_letter_variants(characters)
    db.run(
        "normalise/folds",
        **encode_json_columns(symbols=[*fold_table], letters=[*fold_table.values()]),
    )
    from_characters = "".join(variants) + INVISIBLE_CHARACTERS
    to_characters = "".join(variants.values())
    db.run(
        "normalise/fold:clean_text",
        {
            "from_characters": quote_literal(from_characters),
            "to_characters": quote_literal(to_characters),
        },
    )
    simple_pattern = db.fetch_value("normalise/fold:simple_pattern", alphabet=characters)
    rows = db.fetch_rows("normalise/fold:used_folds", simple_pattern=simple_pattern)
    pairs = ", ".join(
        f"{quote_literal(symbol)}: {quote_literal(letters)}" for symbol, letters in rows
    )
    fold_map = f"map {{{pairs}}}::map(varchar, varchar)"
    db.run(
        "normalise/fold", {"simple_pattern": quote_literal(simple_pattern), "fold_map": fold_map}
    )
