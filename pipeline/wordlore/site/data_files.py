"""Write the content-addressed JSON files that the site's scripts fetch.

A file is named by the hash of its contents, so its URL changes only when they do.
site/assets/lib/store.js builds the same URLs.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from wordlore.core.hashing import hash_bytes, hash_file, hash_json
from wordlore.dataset.atomic_replace import link_or_copy
from wordlore.site.output import ASSETS_DIRECTORY, HASH_LENGTH
from wordlore.tasks.context import TaskContext


class Shard(NamedTuple):
    """One file of a numbered series."""

    #: The shard's entry in the index, such as its first key.
    label: Any
    text: str


def to_compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class DataFiles:
    """The data files of one task. The index lists them by names such as "words/17"."""

    def __init__(self, context: TaskContext[Any], output_name: str = "site") -> None:
        """`output_name` is the output directory to write under: "site" or "docs"."""
        relative_path = Path(output_name, ASSETS_DIRECTORY, "data")
        self._directory = context.staging_directory / relative_path
        self._previous_directory = context.dataset / relative_path
        self._previous_groups = context.update_base["groups"] if context.update_base else {}
        #: The hash of each file, by name.
        self.hashes: dict[str, str] = {}
        #: The label and hash of each shard of a group, by the group's cache key.
        self.groups: dict[str, list[tuple[Any, str]]] = {}

    def write(self, name: str, value: object) -> str:
        """Write `value` as the JSON file `name`, and return its hash."""
        self.hashes[name] = self._store_file(re.sub(r"/\d+$", "", name), to_compact_json(value))
        return self.hashes[name]

    def write_series(self, series: str, shards: Iterable[Shard]) -> list[Any]:
        """Write `shards` as `series`/0, `series`/1 and so on, and return their labels."""
        stored = [(label, self._store_file(series, text)) for label, text in shards]
        return self._register_series(series, stored)

    def write_groups(
        self,
        series: str,
        group_inputs: Mapping[str, object],
        create_shards: Callable[[list[str]], Iterable[tuple[str, Shard]]],
    ) -> list[Any]:
        """Write `series` incrementally, reusing unchanged groups, and return the shards' labels.

        `group_inputs` maps each group, in series order, to everything that determines its shards,
        or to a hash of that. `create_shards` takes the stale groups and yields (group, shard).
        """
        keys = {group: hash_json([series, group, inputs]) for group, inputs in group_inputs.items()}
        stale_groups = [group for group, key in keys.items() if not self._reuse_group(series, key)]
        self.groups |= {keys[group]: [] for group in stale_groups}
        for group, (label, text) in create_shards(stale_groups) if stale_groups else ():
            self.groups[keys[group]].append((label, self._store_file(series, text)))
        stored = [shard for key in keys.values() for shard in self.groups[key]]
        return self._register_series(series, stored)

    def _reuse_group(self, series: str, cache_key: str) -> bool:
        """Link the previous build's files for `cache_key`. Return False unless all are intact."""
        if cache_key not in self._previous_groups:
            return False
        shards = self._previous_groups[cache_key]
        names = {digest: f"{series}/{digest}.json" for _, digest in shards}
        try:
            for digest, name in names.items():
                if hash_file(self._previous_directory / name)[:HASH_LENGTH] != digest:
                    return False
        except OSError:
            return False
        (self._directory / series).mkdir(parents=True, exist_ok=True)
        for name in names.values():
            if not (self._directory / name).exists():
                link_or_copy(self._previous_directory / name, self._directory / name)
        self.groups[cache_key] = shards
        return True

    def _store_file(self, series: str, text: str) -> str:
        """Write `text` in the directory `series` under its hash, and return the hash."""
        data = text.encode()
        digest = hash_bytes(data)[:HASH_LENGTH]
        path = self._directory / series / f"{digest}.json"
        # An existing file has the same contents, and may be a hard link into the published site.
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return digest

    def _register_series(self, series: str, shards: list[tuple[Any, str]]) -> list[Any]:
        """Add the (label, hash) pairs `shards` to `hashes`, and return the labels."""
        self.hashes |= {f"{series}/{index}": digest for index, (_, digest) in enumerate(shards)}
        return [label for label, _ in shards]
