"""Fast, non-cryptographic hashes for cache keys."""

import json
import os
from functools import cache
from pathlib import Path

import xxhash


def hash_bytes(data: bytes) -> str:
    """Return the hex digest of `data`. It equals `hash_file` of a file with those contents."""
    return xxhash.xxh3_128_hexdigest(data)


def hash_json(value: object) -> str:
    """Return the hex digest of a JSON-serialisable `value`, independent of its key order."""
    return hash_bytes(json.dumps(value, sort_keys=True).encode())


def hash_file(path: str | Path) -> str:
    """Return the hex digest of the file at `path`."""
    digest = xxhash.xxh3_128()
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        while block := file.read(1 << 18):
            digest.update(block)
    return digest.hexdigest()


@cache
def hash_directory(directory: str) -> str:
    """Return the hex digest of the files under `directory`, cached for the life of the process.

    Every build calls this, so it uses `os.scandir`, which is faster than pathlib.
    """
    return hash_json(
        {
            entry.name: hash_directory(entry.path) if entry.is_dir() else hash_file(entry.path)
            for entry in os.scandir(directory)
            if entry.name != "__pycache__"
        }
    )
