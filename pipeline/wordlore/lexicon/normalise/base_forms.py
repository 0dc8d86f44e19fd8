"""Find each word's base forms, from WordNet or simplemma, Hunspell stems and suffix rules.

The games need only the offensive flags, so `normalise` finds the base forms of just the words that
may inherit one. A separate task finds those of every word, with the same SQL.
"""

import tomllib
from itertools import product
from pathlib import Path

from wordlore.core import paths
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database, quote_literal
from wordlore.dataset.word_ranges import split_word_ranges
from wordlore.lexicon.ingest.loader import encode_json_columns
from wordlore.lexicon.languages import LANGUAGES, Language
from wordlore.lexicon.normalise.lemma_cache import get_lemma_file
from wordlore.tasks.context import TaskContext

_RULE_COLUMNS = ("suffixes", "replacements", "witnesses")
#: Finding the words that may inherit a flag scans the whole lemma dictionary three times. For a
#: list of up to this many words, it is faster to resolve them all.
_MAX_UNFILTERED_WORDS = 10_000


def store_hunspell_stems(db: Database, language: Language, batch_count: int) -> None:
    """Create `normalise_work.stems`, which is empty unless a list is a Hunspell dictionary."""
    db.run("normalise/stems")
    if ("hunspell",) in db.fetch_rows("normalise/inputs:list_formats"):
        is_english = language.code == "en"
        for batch in range(batch_count):
            db.run(
                "normalise/stems:add", is_english=is_english, batch=batch, batch_count=batch_count
            )


def find_offensive_forms(
    context: TaskContext, language: Language, spelling: Spelling, offensive_pattern: str
) -> None:
    """Create the temporary table `offensive_forms`: the words with only offensive base forms."""
    db = context.db
    lemma_file = _find_lemma_file(context, language.code, spelling)
    if lemma_file:
        context.metadata["lemmatiser"] = "wordnet" if language.code == "en" else "simplemma"
    elif not db.fetch_value("normalise/stems:count"):
        context.reporter.note(
            f"There is no source of base forms for the language {language.code!r}, so every word "
            "is treated as a base form. A Hunspell dictionary or a --definitions glossary can "
            "supply them."
        )
    _create_sources(db, language.code, lemma_file, "merged_words")
    words_table = "list_words"
    if db.fetch_value("dataset/word_ranges:count", table=words_table) > _MAX_UNFILTERED_WORDS:
        db.run("normalise/offensive_forms:suspects", offensive=offensive_pattern)
        words_table = "suspect_words"
    _resolve_forms(db, language.code, words_table, "suspect_forms", is_temporary=True)
    db.run("normalise/offensive_forms", offensive=offensive_pattern)


def create_forms(context: TaskContext) -> None:
    """Create `definitions_work.forms`, with the base forms of every word before bans."""
    db, is_encoded = context.db, context.db.alphabet.is_encoded
    code = db.get_settings("normalise")["language"]
    lemma_file = _find_lemma_file(context, code, Spelling.load(db))
    _create_sources(db, code, lemma_file, "normalise_work.candidates", is_encoded)
    _resolve_forms(db, code, "list_words", "definitions_work.forms")
    if is_encoded:
        db.run("normalise/forms:encode")


def _find_lemma_file(context: TaskContext, code: str, spelling: Spelling) -> Path | None:
    return paths.WORDNET_FORMS if code == "en" else get_lemma_file(context, code, spelling)


def _create_sources(
    db: Database, code: str, lemma_file: Path | None, list_table: str, is_encoded: bool = False
) -> None:
    """Create the temporary relations `list_*`, `lemma_dictionary` and `suffix_rules`."""
    variables = {
        "list_table": list_table,
        "is_encoded": is_encoded,
        "path": lemma_file and quote_literal(lemma_file.as_posix()),
    }
    db.run("normalise/forms:sources", variables, **_load_suffix_rules(code))


def _load_suffix_rules(code: str) -> dict[str, str]:
    """Return the rules of the language `code` as JSON columns, with one row per suffix."""
    rules = tomllib.loads(paths.INFLECTION_SUFFIXES.read_text(encoding="utf-8")).get(code, [])
    rows = [
        (suffix + clitic, rule["base"], rule.get("witness"))
        for rule in rules
        for suffix, clitic in product(rule["suffixes"].split(), rule.get("clitics", "").split(" "))
    ]
    return encode_json_columns(
        **{name: [row[index] for row in rows] for index, name in enumerate(_RULE_COLUMNS)}
    )


def _resolve_forms(
    db: Database, code: str, words_table: str, forms_table: str, is_temporary: bool = False
) -> None:
    """Create `forms_table`, with the base forms of the words of `words_table`."""
    variables = {"words_table": words_table, "forms_table": forms_table}
    [(has_accents, has_case_pairs)] = db.fetch_rows("normalise/forms:list_style")
    capitalises_nouns = code in LANGUAGES and LANGUAGES[code].capitalises_nouns
    word_ranges = split_word_ranges(db, words_table, bytes_per_row=2000)
    db.run("normalise/forms", {**variables, "is_temporary": is_temporary})
    for word_range in word_ranges:
        db.run("normalise/forms:look_up", variables, omits_accents=not has_accents, **word_range)
        if code != "en":  # WordNet's entries have no case.
            db.run(
                "normalise/forms:look_up_capitalised",
                variables,
                omits_noun_capitals=capitalises_nouns and not has_case_pairs,
                **word_range,
            )
    for word_range in word_ranges:
        db.run("normalise/forms:fill", variables, is_english=code == "en", **word_range)
    db.run("normalise/forms:drop_temp_tables")
