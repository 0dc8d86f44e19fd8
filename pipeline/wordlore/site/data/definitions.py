"""Write the definition shards, and resolve the dictionary link for words with no definition."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from wordlore.core.errors import WordloreError
from wordlore.dataset.database import Database
from wordlore.lexicon.letters import UNDETERMINED_LANGUAGE
from wordlore.site.data_files import DataFiles, Shard, to_compact_json
from wordlore.site.shards import split_into_chunks, write_shards_by_initial

#: Keeps a shard under 30 KB gzipped, even if its text compresses badly.
MAX_SHARD_BYTES = 36_000
#: The estimated size of a word's reference to a sense.
_SENSE_REFERENCE_BYTES = 8
#: A word and the JSON text of its senses.
_WordSenses = tuple[str, list[str]]


def resolve_dictionary_url(option_value: str | None, language: str) -> str | None:
    """Return the URL template for --dictionary-url `option_value`, or None to disable links.

    The default is the Wiktionary of `language`.
    """
    if option_value is None:
        edition = "en" if language == UNDETERMINED_LANGUAGE else language
        return f"https://{edition}.wiktionary.org/wiki/{{word}}"
    if option_value.lower() == "none":
        return None
    if not re.fullmatch(r"https?://[^\s/{}]+/\S*\{word\}\S*", option_value):
        raise WordloreError(
            "--dictionary-url must be 'none' or a URL that contains {word}, such as "
            f"https://example.org/find?q={{word}}, not {option_value!r}."
        )
    return option_value


def write_definition_shards(db: Database, files: DataFiles) -> list[str]:
    """Write the shards, and return the first word of each."""
    db.run("site/senses")
    return write_shards_by_initial(db, files, "meanings", "senses", _create_shards)


def _create_shards(rows: Iterator[Any]) -> Iterator[Shard]:
    """Yield shards that map words to indexes in a list of senses, which inflected forms share."""
    entries = (
        (word, [row[2] for row in word_rows]) for word, word_rows in groupby(rows, itemgetter(0))
    )
    for chunk in split_into_chunks(entries, _read_batch):
        index_by_sense: dict[str, int] = {}
        words = {
            word: [index_by_sense.setdefault(sense, len(index_by_sense)) for sense in senses]
            for word, senses in chunk
        }
        text = f'{{"senses":[{",".join(index_by_sense)}],"words":{to_compact_json(words)}}}'
        yield Shard(chunk[0][0], text)


def _read_batch(entries: Iterator[_WordSenses]) -> list[_WordSenses]:
    """Consume and return `entries` until their estimated size exceeds `MAX_SHARD_BYTES`."""
    batch, seen_senses, byte_count = [], set(), 0
    for entry in entries:
        batch.append(entry)
        for sense in entry[1]:
            byte_count += _SENSE_REFERENCE_BYTES
            if sense not in seen_senses:
                byte_count += len(sense.encode()) + len(entry[0])
                seen_senses.add(sense)
        if byte_count > MAX_SHARD_BYTES:
            break
    return batch
