"""Split long sorted lists into shards, so that an edit changes only the shard that contains it."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from duckdb import DuckDBPyConnection

from wordlore.core.alphabet import MAX_CHARACTER
from wordlore.dataset.database import Database
from wordlore.site.data_files import DataFiles, Shard, to_compact_json

#: Consumes and returns as many rows as one shard can hold, without reading ahead.
BatchReader = Callable[[Iterator[Any]], list[Any]]
#: Sorts after every word.
_MAX_KEY = MAX_CHARACTER * 2


def stream_rows(cursor: DuckDBPyConnection) -> Iterator[Any]:
    """Return the rows of the pending result of `cursor`, fetching them in batches."""
    return chain.from_iterable(iter(lambda: cursor.fetchmany(2048), []))


def create_batch_reader(max_rows: int) -> BatchReader:
    return lambda rows: [*islice(rows, max_rows)]


def split_into_chunks(rows: Iterable[Any], read_batch: BatchReader) -> Iterator[list[Any]]:
    """Split `rows` by content-defined chunking. The first item of a row is its key.

    Every chunk but the last is at least half of a batch from `read_batch`. Of the rows that could
    start the next chunk, the one with the lowest key hash does. Inserting or deleting a row seldom
    moves that boundary, and if it does, later boundaries soon resynchronise.
    """
    unread_rows, carried_rows = iter(rows), iter(list[Any]())
    while batch := read_batch(chain(carried_rows, unread_rows)):
        lookahead = [*carried_rows] or [*islice(unread_rows, 1)]
        if not lookahead:
            yield batch
            return
        window = batch + lookahead
        min_length = (len(batch) + 1) // 2
        hashes = [zlib.crc32(row[0].encode()) for row in window[min_length : len(batch) + 1]]
        end = min_length + hashes.index(min(hashes))
        yield batch[:end]
        carried_rows = iter(window[end:])


def create_keyed_shards(rows: Iterable[tuple[str, Any]], max_rows: int) -> Iterator[Shard]:
    """Yield JSON objects of up to `max_rows` (key, value) `rows`, labelled by their first keys."""
    chunks = split_into_chunks(rows, create_batch_reader(max_rows))
    return (Shard(chunk[0][0], to_compact_json(dict(chunk))) for chunk in chunks)


def hash_rows_by_initial(db: Database, view: str) -> dict[str, str]:
    """Return a hash of the rows of `view` for each first character of its `word` column."""
    return dict(db.fetch_rows("site/by_initial:hashes", view=view))


def write_shards_by_initial(
    db: Database,
    files: DataFiles,
    series: str,
    view: str,
    create_shards: Callable[[Iterator[Any]], Iterable[Shard]],
) -> list[Any]:
    """Write the rows of `view` as the shards of `series`, and return their labels.

    Each letter of the alphabet is a group, which is rebuilt only if its rows changed. A word that
    starts with any other character belongs to the group of the preceding letter.
    """
    starts = ["", *sorted(db.alphabet.codes)[1:]]
    end_by_start = dict(zip(starts, [*starts[1:], _MAX_KEY], strict=True))
    hashes_by_start: dict[str, list[str]] = {}
    for initial, digest in hash_rows_by_initial(db, view).items():
        hashes_by_start.setdefault(starts[bisect_right(starts, initial) - 1], []).append(digest)

    def create_group_shards(stale_starts: list[str]) -> Iterator[tuple[str, Shard]]:
        for start in stale_starts:
            cursor = db.run("site/by_initial", view=view, start=start, end=end_by_start[start])
            yield from ((start, shard) for shard in create_shards(stream_rows(cursor)))

    return files.write_groups(series, hashes_by_start, create_group_shards)


def pack_words(rows: Sequence[Any]) -> dict[str, object]:
    """Encode (word, tier code, rank key) `rows` for `unpackWords` in site/assets/lib/words.js."""
    rank_keys = [encode_rank_key(row[2]) for row in rows]
    return {
        "words": " ".join([row[0] for row in rows]),
        "marks": "".join([str(row[1]) for row in rows]),
        "places": rank_keys if any(rank_keys) else None,
    }


def encode_rank_key(rank_key: float | None) -> float:
    """Return `rank_key` in its shortest JSON form: an integer if possible, and 0 for None."""
    if rank_key is None:
        return 0
    return int(rank_key) if rank_key.is_integer() else rank_key
