"""The options of the definitions stage."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from wordlore.core.errors import WordloreError
from wordlore.core.options import Files, InputFile, declare_option
from wordlore.lexicon.definitions import wiktionary
from wordlore.lexicon.io.files import load_files

WORDNET = InputFile("wordnet", b"The bundled senses of WordNet.")
NO_DEFINITIONS = InputFile("none", b"No definitions.")
#: The prefix of the placeholder that the dataset stores instead of a Wiktionary extract.
WIKTIONARY_MARKER = b'["An extract of Wiktionary"'
#: A larger extract is identified by its size and modification time, so a rebuild need not read it.
_MAX_HASHED_BYTES = 50 * 10**6


def _load_source(name: str) -> Files:
    """Return the files for one --definitions value. An extract is represented by a fingerprint."""
    if built_in := tuple(file for file in (WORDNET, NO_DEFINITIONS) if file.name == name):
        return built_in
    if not (path := Path(name)).is_file() or not wiktionary.is_extract(path):
        return load_files(name)
    file_stat = path.stat()
    if file_stat.st_size > wiktionary.MAX_FILE_BYTES:
        raise WordloreError(
            f"{name} exceeds the limit of {wiktionary.MAX_FILE_BYTES // 10**9} GB for "
            "--definitions. Use the extract for one language, or compress it with gzip."
        )
    is_small = file_stat.st_size <= _MAX_HASHED_BYTES
    fingerprint = (
        hashlib.sha256(path.read_bytes()).hexdigest() if is_small else file_stat.st_mtime_ns
    )
    data = WIKTIONARY_MARKER + b", " + json.dumps([file_stat.st_size, fingerprint]).encode()[1:]
    return (InputFile(path.name, data, path.resolve()),)


@dataclass(frozen=True)
class DefinitionsOptions:
    definitions: Files = declare_option(
        (),
        "A source of definitions: a file, 'wordnet' or 'none'. May be repeated; the first to "
        "define a word wins.  [default: wordnet for the default list]",
        metavar="SOURCE",
        describes_list=True,
        load=_load_source,
        keywords=(WORDNET.name, NO_DEFINITIONS.name),
    )

    def __post_init__(self) -> None:
        if NO_DEFINITIONS in self.definitions and len(self.definitions) > 1:
            raise WordloreError("--definitions none cannot be combined with another source.")
