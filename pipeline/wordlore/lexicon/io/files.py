"""Load the input files that the user names: paths, glob patterns, directories and stdin."""

import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cache
from itertools import islice
from pathlib import Path, PurePath

from wordlore.core import paths
from wordlore.core.errors import FileAccessError, WordloreError
from wordlore.core.options import Files, InputFile
from wordlore.lexicon import limits

STDIN_NAME = "standard input"
#: A placeholder for the wordfreq package's counts, which `normalise` loads once the language is
#: known.
WORDFREQ = InputFile("wordfreq", b"The counts of the wordfreq package.")
#: Precomputed, because every build needs it. A test compares it with the bundled list.
_UNCOMPRESSED_DEFAULT_LIST_SHA256 = (
    "e280aa9249f44d939512c3c1169f83249b71be0221cbbdd50cf2351bdad9b97e"
)

_METADATA_FILE_NAME = re.compile(
    r"(.*[-_. ])?(read[-_ ]?me|licen[cs]es?|copying|copyright|change(s|log))([-_. ].*)?"
    r"|(authors|notice|credits|contributing|version|makefile|install|todo)(\.txt)?"
    r"|(l?gpl|mpl|apache|description|desc|addon|package-description)([-_v\d].*)?\.txt"
    r"|cose\.manifest|package(-lock)?\.json|manifest\.json|thumbs\.db|hyph_.*\.dic|th_.*\.(dat|idx)"
    r"|.*\.(md|rst|html?|xml|xcu|rdf|sf|rsa|mf|sig|css|pdf|docx?|rtf|png|jpe?g|gif|svg|ico|pyc?|sh|bat|exe"
    r"|ya?ml|toml|ini|cfg|lock|log|bak|duckdb|wal)",
    re.IGNORECASE | re.DOTALL,
)


def is_ignored_file(path: PurePath) -> bool:
    """Return whether `path` is a hidden, backup or lock file of the system or an editor."""
    return path.name.endswith("~") or any(
        part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts
    )


def is_metadata_file(name: str) -> bool:
    """Return whether `name`, in a directory or archive, is a README, a licence or similar."""
    return bool(_METADATA_FILE_NAME.fullmatch(name))


def load_default_list() -> Files:
    return load_files(str(paths.DEFAULT_LIST))


def is_default_list(sha256: str) -> bool:
    """Return whether `sha256` is the hash of the default list, compressed or uncompressed."""
    return sha256 in (_UNCOMPRESSED_DEFAULT_LIST_SHA256, _hash_default_list())


@cache
def _hash_default_list() -> str:
    return load_default_list()[0].sha256


def load_frequency_file(name: str) -> Files:
    """Return the files for `name`, a value of --frequencies: a path, `default` or `wordfreq`."""
    if name == WORDFREQ.name:
        return (WORDFREQ,)
    return load_default_list() if name == "default" else load_files(name)


def load_files(name: str) -> Files:
    """Return the files that `name` denotes: a file, a directory, a glob pattern, or - for stdin."""
    try:
        return tuple(enforce_file_limits(map(_read_file, dict.fromkeys(_expand_path(name)))))
    except OSError as error:
        hint = "Download it first" if "://" in name else "Check its name and permissions"
        raise FileAccessError(
            f"Cannot read {error.filename or STDIN_NAME}: {error.strerror}. {hint}."
        ) from None


def enforce_file_limits(files: Iterable[InputFile]) -> Iterator[InputFile]:
    """Yield `files`, and raise WordloreError once their count or total size exceeds its limit."""
    remaining_bytes = limits.MAX_TOTAL_BYTES
    for count, file in enumerate(files):
        if count == limits.MAX_FILES:
            raise WordloreError(f"The input {limits.FILE_LIMIT_ERROR}")
        if (remaining_bytes := remaining_bytes - len(file.data)) < 0:
            raise WordloreError(f"{file.name} {limits.SIZE_LIMIT_ERROR}")
        yield file


def _expand_path(name: str) -> Iterator[Path | None]:
    """Yield the paths that the argument `name` denotes. None denotes standard input."""
    path = Path(name)
    if not name:
        raise WordloreError("A file name is empty. Pass a word list, or - for standard input.")
    if name == "-":
        yield None
    elif not path.exists() and (matches := sorted(glob.glob(name))):  # noqa: PTH207
        # Expand globs here, because Windows shells and wordlore.toml do not.
        yield from (expanded_path for match in matches for expanded_path in _expand_path(match))
    elif path.is_dir():
        if not (file_paths := list(_walk_directory(path))):
            raise WordloreError(
                f"The directory {name} contains no word lists. Pass a file instead."
            )
        yield from file_paths
    else:
        yield path
        if path.suffix.lower() == ".dic":
            affix_paths = (path.with_suffix(suffix) for suffix in (".aff", ".AFF"))
            yield from [sibling for sibling in affix_paths if sibling.is_file()][:1]


def _walk_directory(directory: Path) -> Iterator[Path]:
    """Yield the word lists in `directory`, recursively, skipping build output and virtualenvs."""
    for path in sorted(directory.iterdir()):
        if is_ignored_file(PurePath(path.name)):
            continue
        if path.is_file() and not is_metadata_file(path.name):
            yield path
        elif path.is_dir() and not path.is_symlink():
            marker_files = ("wordlore.duckdb", ".wordlore-files", "wordlore-site.txt", "pyvenv.cfg")
            if not any((path / name).exists() for name in marker_files):
                yield from _walk_directory(path)


def _read_file(path: Path | None) -> InputFile:
    """Return the file at `path`, or standard input if `path` is None."""
    max_bytes = limits.MAX_TOTAL_BYTES
    name = os.fsencode(path.name).decode(errors="replace") if path else STDIN_NAME
    if not path and (sys.stdin is None or sys.stdin.isatty()):
        raise WordloreError("Nothing is piped to standard input. Pipe a word list, or pass a file.")
    if not path or path.stat().st_size <= max_bytes:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            chunks = islice(iter(lambda: stream.read(1 << 20), b""), (max_bytes >> 20) + 1)
            if len(data := b"".join(chunks)) <= max_bytes:
                return InputFile(name, data)
    raise WordloreError(f"{name} {limits.SIZE_LIMIT_ERROR}")
