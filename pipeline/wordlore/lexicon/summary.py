"""The summary lines of the ingest and normalise stages."""

from wordlore.core.formatting import format_count, format_list
from wordlore.core.protocols import QueryRunner
from wordlore.lexicon.languages import LANGUAGES


def summarise_ingest(db: QueryRunner) -> list[str]:
    lists = db.fetch_rows("ingest/parts:lists")
    entries = format_count(int(db.get_settings("ingest")["entries"]), "entry", "entries")
    if len(lists) > 3:
        return [f"Read {entries} from {len(lists):,} files."]
    names = [f"{name} ({', '.join(filter(None, details))})" for name, *details in lists]
    return [f"Read {entries} from {format_list(names)}."]


def summarise_normalise(db: QueryRunner) -> list[str]:
    settings = db.get_settings("normalise")
    language = LANGUAGES.get(settings["language"])
    words = format_count(int(settings["words"]), f"{language.name} word" if language else "word")
    line = f"{words} in an alphabet of {format_count(len(db.alphabet.letters), 'letter')}"
    if "common_words" in settings:
        common, familiar, total = (
            int(settings[name]) for name in ("common_words", "familiar_words", "words")
        )
        line += f": {common:,} common, {familiar - common:,} familiar and {total - familiar:,} rare"
    lines = [line + "."]
    if reasons := db.fetch_rows("normalise/rejects:reasons", table="rejects"):
        counts = ", ".join(f"{count:,} {reason}" for reason, count, _ in reasons)
        rejects = format_count(int(settings["rejects"]), "entry", "entries")
        lines.append(f"Left out {rejects}, listed in the table `rejects`: {counts}.")
    return lines


def get_word_counts(db: QueryRunner) -> dict[str, int]:
    """Return the settings `words`, `offensive_words` and, with tiers, each vocabulary's size."""
    return {
        name: int(count)
        for name, count in db.get_settings("normalise").items()
        if name.endswith("words")
    }
