"""Remove the banned words from the candidates, and create `words` and `rejects`."""

from typing import Any

from wordlore.core.errors import WordloreError
from wordlore.core.hashing import hash_json
from wordlore.core.options import Files
from wordlore.core.spelling import Spelling
from wordlore.lexicon import bundled
from wordlore.lexicon.ingest.loader import EntryLoader, encode_json_columns
from wordlore.lexicon.letters import resolve_language
from wordlore.lexicon.normalise import diagnostics
from wordlore.lexicon.options import IngestOptions, NormaliseOptions
from wordlore.lexicon.patterns import TimedPattern
from wordlore.tasks.context import TaskContext


def match_exclude_patterns(context: TaskContext, options: NormaliseOptions) -> None:
    """Fill `normalise_work.matched` with the entries that an --exclude-pattern matches.

    Matching is done in Python because DuckDB's RE2 has no lookaround or backreferences.
    """
    context.db.run("normalise/matched")
    for pattern in options.exclude_pattern:
        is_match = TimedPattern(pattern, "--exclude-pattern").matches
        match_count = 0
        batch_count = context.resources.count_batches(
            context.db.fetch_value("normalise/matched:count"), bytes_per_row=1000
        )
        for batch in range(batch_count):
            rows = context.db.fetch_rows(
                "normalise/matched:candidates", batch=batch, batch_count=batch_count
            )
            matches = [
                entry for entry, word, spelling in rows if any(map(is_match, {word, spelling}))
            ]
            context.db.run("normalise/matched:add", **encode_json_columns(entries=matches))
            match_count += len(matches)
        if not match_count:
            context.reporter.warn(f"--exclude-pattern {pattern} matches no word.")


def store_house_rules(context: TaskContext, files: Files, role: str, table: str) -> list[str]:
    """Create `table` from the entries of `files`, and return the entries' original text."""
    rows = []
    if files:
        context.db.run("normalise/inputs")
        source_names = [part["source"] for part in context.db.fetch_dicts("normalise/inputs:parts")]
        EntryLoader(context, "parts", "option_entries", source_names).load(
            files, IngestOptions(count_column="none"), role
        )
        fold = Spelling.load(context.db).fold
        rows = [
            (*row, fold(row[-1])) for row in context.db.fetch_rows("normalise/house_rules:read")
        ]
    sources, lines, texts, words = zip(*rows, strict=True) if rows else [()] * 4
    columns = encode_json_columns(sources=sources, lines=lines, texts=texts, words=words)
    context.db.run("normalise/house_rules", {"table": table}, **columns)
    return [*texts]


def read_bans(context: TaskContext, options: NormaliseOptions) -> str:
    """Apply the --exclude files, and return a hash of their entries.

    The hash ignores comments, so editing one reruns no dependent task (early cutoff).
    """
    db = context.db
    bans = store_house_rules(context, options.exclude, "excluded", "normalise_work.bans")
    db.run("normalise/bans")
    offensive = bundled.load_offensive_pattern(resolve_language(options.language, options.alphabet))
    diagnostics.warn_about_unused_rules(
        context, db.fetch_rows("normalise/bans:unused", offensive=offensive)
    )
    return hash_json([context.code_hash, context.inputs, bans])


def create_words(context: TaskContext[dict[str, Any]], options: NormaliseOptions) -> dict[str, Any]:
    """Create or update `words`, `rejects` and `non_words`.

    Return the input hashes, from which the next run can tell that only the --exclude files changed.
    """
    db, inputs = context.db, dict(context.inputs)
    has_same_candidates = (
        context.update_base is not None
        and context.update_base["normalise_patterns"] == inputs["normalise_patterns"]
    )
    # Deleting rows is much faster than recreating the table, but cannot restore an unbanned word.
    if not (has_same_candidates and db.fetch_value("normalise/words:remove_banned")):
        db.run("normalise/words", {})
    db.run("normalise/rejects")
    db.run("normalise/non_words")
    context.metadata.update(db.fetch_dicts("normalise/words:stats")[0])
    if not context.metadata["words"]:
        raise WordloreError("No words are left: --exclude and --exclude-pattern ban every word.")
    diagnostics.warn_about_unused_rules(
        context, db.fetch_rows("normalise/rejects:banned_additions")
    )
    return inputs
