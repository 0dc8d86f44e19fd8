"""The tasks of the fair stage. Words are classified before bans, so a ban reruns only the views."""

import gzip
import tomllib

from wordlore.core import paths
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import quote_literal
from wordlore.dataset.word_ranges import split_word_ranges
from wordlore.lexicon.fair.options import FairOptions
from wordlore.lexicon.ingest.loader import encode_json_columns
from wordlore.lexicon.languages import LANGUAGES
from wordlore.lexicon.normalise import diagnostics
from wordlore.lexicon.normalise.bans import store_house_rules
from wordlore.lexicon.normalise.lemma_cache import get_lemma_file
from wordlore.tasks.context import TaskContext


def classify_base_forms(context: TaskContext, options: FairOptions) -> None:
    """Fill `fair_work.judged` with each base form and the reason, if any, why it is not fair."""
    db, spelling = context.db, Spelling.load(context.db)
    code = db.get_settings("normalise")["language"]
    names = gzip.decompress(paths.NAMES.read_bytes()).decode() if code == "en" else ""
    capitalises_nouns = code in LANGUAGES and LANGUAGES[code].capitalises_nouns
    lemma_file = get_lemma_file(context, code, spelling) if capitalises_nouns else None
    variables = {"noun_dictionary": lemma_file and quote_literal(lemma_file.as_posix())}
    db.run("fair/labels", **_load_labels(code, spelling))
    db.run("fair/forms:before_bans")
    db.run("fair/judged")
    has_inflections = db.fetch_value("fair/judged:has_inflections")
    for word_range in split_word_ranges(db, "normalise_work.candidates", bytes_per_row=2000):
        db.run("fair/judged:start_batch", **word_range)
        if capitalises_nouns:
            db.run("fair/judged:nouns", variables, has_inflections=has_inflections, **word_range)
        if has_inflections and code == "en":
            db.run("fair/judged:participles", **word_range)
        db.run(
            "fair/judged:add",
            names=names,
            capitalises_nouns=capitalises_nouns,
            has_inflections=has_inflections,
            **word_range,
        )


def _load_labels(code: str, spelling: Spelling) -> dict[str, str]:
    """Return the bundled labels of the language `code` as JSON columns, with one row per word."""
    texts_by_label = tomllib.loads(paths.FAIR_LABELS.read_text(encoding="utf-8")).get(code, {})
    rows = {
        spelling.fold(text): (text, label)
        for label, texts in texts_by_label.items()
        for text in texts.split()
    }
    return encode_json_columns(
        words=list(rows),
        spellings=[text for text, _ in rows.values()],
        labels=[label for _, label in rows.values()],
    )


def create_views(context: TaskContext, options: FairOptions) -> None:
    """Create the views `forms` and `fair_words`, which apply the bans and --never-secret."""
    store_house_rules(context, options.never_secret, "never secret", "fair_work.never_secret")
    context.db.run("fair/forms")
    context.db.run("fair/fair_words")
    context.metadata["fair_words"] = context.db.fetch_value("fair/fair_words:counts")
    if options.never_secret:
        diagnostics.warn_about_unused_rules(
            context, context.db.fetch_rows("fair/never_secret:unused")
        )
