"""Write the shards that map an anagram class to its words and to each game's facts about it."""

import heapq
import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from wordlore.dataset.database import Database
from wordlore.site.data_files import DataFiles, Shard
from wordlore.site.game_hooks import get_game_hooks
from wordlore.site.shards import create_keyed_shards, stream_rows

MAX_CLASSES_PER_SHARD = 600


def write_anagram_shards(db: Database, files: DataFiles) -> list[str]:
    """Write the shards, and return the sorted letters of the first class in each.

    They form one group, because most classes start with the same letter and most bans affect none.
    """
    game_facts = [
        fact for hooks in get_game_hooks().values() for fact in hooks.fetch_anagram_facts(db)
    ]
    game_facts.sort(key=itemgetter(0, 1))

    def create_shards(stale_groups: list[str]) -> Iterator[tuple[str, Shard]]:
        shards = create_keyed_shards(_merge_facts(db, game_facts), MAX_CLASSES_PER_SHARD)
        return (("", shard) for shard in shards)

    group_inputs = {"": [db.fetch_value("site/anagrams:hash"), game_facts]}
    return files.write_groups("letters", group_inputs, create_shards)


def _merge_facts(
    db: Database, game_facts: Sequence[tuple[str, str, str]]
) -> Iterator[tuple[str, dict[str, list[object]]]]:
    """Yield (sorted letters, facts by kind) for each class with anagrams or `game_facts`."""
    game_rows = ((letters, kind, json.loads(fact)) for letters, kind, fact in game_facts)
    rows = heapq.merge(stream_rows(db.run("site/anagrams")), game_rows, key=itemgetter(0))
    for letters, class_rows in groupby(rows, itemgetter(0)):
        facts_by_kind: dict[str, list[object]] = {}
        for _, kind, fact in class_rows:
            facts_by_kind.setdefault(kind, []).extend([] if fact is None else [fact])
        yield letters, facts_by_kind
