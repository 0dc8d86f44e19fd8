"""Write the shards that the word lookup reads: words, spellings, non-words and fairness."""

import heapq
import math
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from wordlore.core.spelling import REJECTION_EXPLANATIONS, Spelling
from wordlore.core.vocabulary import list_vocabularies
from wordlore.dataset.database import Database
from wordlore.site.data_files import DataFiles, Shard, to_compact_json
from wordlore.site.shards import (
    create_batch_reader,
    create_keyed_shards,
    pack_words,
    split_into_chunks,
    write_shards_by_initial,
)

#: The average shard has three quarters of this.
MAX_WORDS_PER_SHARD = 2000
MAX_FAIRNESS_ENTRIES_PER_SHARD = 4000
#: The number of completions that represent a shard when a prefix spans the whole shard.
HIGHLIGHTS_PER_SHARD = 6


def write_word_files(db: Database, files: DataFiles) -> dict[str, object]:
    """Write the word, spelling and non-word shards, and return the word list's index entries."""
    spelling, write_shards = Spelling.load(db), partial(write_shards_by_initial, db, files)
    labels = write_shards("words", "ranked_words", _create_word_shards)
    alphabet = spelling.alphabet
    files.write("highlights", [highlights for _, highlights in labels])
    return {
        "alphabet": alphabet.codes,
        "letterTexts": alphabet.letters if alphabet.is_encoded else None,
        "boundaries": alphabet.boundaries,
        "folds": spelling.folds,
        "accents": [symbol for (symbol,) in db.fetch_rows("site/accents")],
        "vocabularies": list_vocabularies(db),
        "explanations": [*REJECTION_EXPLANATIONS.values()],
        "words": [first_word for first_word, _ in labels],
        "spellings": write_shards("spellings", "respelled_words", _create_spelling_shards),
        "nonWords": write_shards("nonWords", "non_words", _create_non_word_shards),
    }


def write_fairness_shards(db: Database, files: DataFiles) -> list[str]:
    """Write each word's fairness and base forms, and return the first word of each shard."""
    db.run("site/fairness")
    return write_shards_by_initial(db, files, "fairness", "fairness", _create_fairness_shards)


def _create_word_shards(rows: Iterable[Any]) -> Iterator[Shard]:
    """Yield shards of `rows`, each labelled with its first word and its highlights."""
    for chunk in split_into_chunks(rows, create_batch_reader(MAX_WORDS_PER_SHARD)):
        highlights = heapq.nsmallest(HIGHLIGHTS_PER_SHARD, chunk, key=_get_completion_sort_key)
        yield Shard([chunk[0][0], pack_words(highlights)], to_compact_json(pack_words(chunk)))


def _get_completion_sort_key(row: tuple[str, int, float | None]) -> tuple[float, ...]:
    """Sort common and short words first. A hash breaks ties, to spread them over the alphabet."""
    word, tier_code, rank_key = row
    return tier_code, rank_key or math.inf, len(word), zlib.crc32(word.encode())


def _create_spelling_shards(rows: Iterable[Any]) -> Iterator[Shard]:
    return create_keyed_shards(rows, MAX_WORDS_PER_SHARD)


def _create_non_word_shards(rows: Iterable[Any]) -> Iterator[Shard]:
    """Yield shards that map each non-word to the index of its rejection explanation."""
    index_by_reason = {reason: index for index, reason in enumerate(REJECTION_EXPLANATIONS)}
    entries = ((word, index_by_reason.get(reason)) for word, reason in rows)
    return create_keyed_shards(entries, MAX_WORDS_PER_SHARD)


def _create_fairness_shards(rows: Iterable[Any]) -> Iterator[Shard]:
    return create_keyed_shards(_merge_fairness_rows(rows), MAX_FAIRNESS_ENTRIES_PER_SHARD)


def _merge_fairness_rows(rows: Iterable[Any]) -> Iterator[tuple[str, list[str]]]:
    """Yield each word with why it is not fair ("" if it is), followed by its base forms."""
    current_word, entry = None, [""]
    for word, base, reason in rows:
        if word != current_word:
            if current_word:
                yield current_word, entry
            current_word, entry = word, [""]
        if base:
            entry.append(base)
        elif reason:
            entry[0] = reason
    if current_word:
        yield current_word, entry
