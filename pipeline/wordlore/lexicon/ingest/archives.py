"""Extract files from gzip, bzip2, xz, zip and tar containers, within the input limits."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, Any

from wordlore.lexicon import limits
from wordlore.lexicon.io.files import is_ignored_file, is_metadata_file
from wordlore.lexicon.io.models import FormatError
from wordlore.lexicon.source_file import SourceFile

#: The name of each member, and a function that opens it.
Members = list[tuple[str, Callable[[], IO[bytes]]]]

_COMPRESSIONS: dict[str, tuple[bytes, Callable[[IO[bytes]], Any]]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\x00", lzma.open),
}
_EXTRACTION_ERRORS = (
    *(OSError, EOFError, ValueError, OverflowError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
)


class ArchiveExtractor:
    """Applies the limits across files, so that many small archive bombs count as one large one."""

    def __init__(self) -> None:
        self._remaining_bytes, self._member_count = limits.MAX_TOTAL_BYTES, 0
        #: The archive members that were skipped as metadata files.
        self.skipped_names: list[str] = []

    def extract(self, file: SourceFile) -> list[SourceFile]:
        """Return the files inside `file`, recursively, or `[file]` if it is not a container."""
        try:
            return list(self._extract_recursively(file))
        except _EXTRACTION_ERRORS as error:
            reason = re.sub(r"<.*?> ", "", str(error))
            raise FormatError(
                f"cannot be extracted ({reason}). If another program can extract it, pass the "
                "extracted list."
            ) from None

    def _extract_recursively(self, file: SourceFile) -> Iterator[SourceFile]:
        container, members = self._list_members(file)
        if not members:
            self._remaining_bytes -= _measure_stream(io.BytesIO(file.data), self._remaining_bytes)
            yield file
        elif len(file.containers) == limits.MAX_ARCHIVE_DEPTH:
            raise FormatError(
                limits.format_limit_error(f"{limits.MAX_ARCHIVE_DEPTH} nested archives")
            )
        for name, open_member in members:
            _measure_stream(open_member(), self._remaining_bytes)
            yield from self._extract_recursively(
                replace(
                    file,
                    name=name,
                    data=open_member().read(),
                    containers=(*file.containers, container),
                )
            )

    def _list_members(self, file: SourceFile) -> tuple[str, Members]:
        """Return the container format of `file` and its members, or `("", [])` if it has none."""
        for container, (magic, open_stream) in _COMPRESSIONS.items():
            if re.match(magic, file.data):
                return container, [(file.name, lambda: open_stream(io.BytesIO(file.data)))]  # noqa: B023
        if file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            archive = zipfile.ZipFile(io.BytesIO(file.data))
            files = {
                member.filename: member
                for member in archive.infolist()
                if not member.filename.endswith("/")
            }
            if sum(member.file_size for member in files.values()) > self._remaining_bytes:
                raise FormatError(limits.SIZE_LIMIT_ERROR)
            is_document = {"[Content_Types].xml", "META-INF/manifest.xml"} & files.keys()
            if not is_document or any(name.endswith(".dic") for name in files):
                return "zip", self._select_word_lists(
                    file, [(member, partial(archive.open, member)) for member in files]
                )
        elif file.data[257:263] in (b"ustar\0", b"ustar "):
            tar = tarfile.TarFile(fileobj=io.BytesIO(file.data), errors="replace")
            regular_files = islice(
                (member for member in tar if member.isfile()), limits.MAX_FILES + 1
            )
            members: Members = [
                (member.name, partial(tarfile.ExFileObject, tar, member))
                for member in regular_files
            ]
            return "tar", self._select_word_lists(file, members)
        return "", []

    def _select_word_lists(self, archive: SourceFile, members: Members) -> Members:
        """Return the `members` of `archive` that may be word lists, sorted by name."""
        self._member_count += len(members)
        if self._member_count > limits.MAX_FILES:
            raise FormatError(limits.FILE_LIMIT_ERROR)
        word_lists: Members = []
        for name, open_member in sorted(members, key=lambda member: member[0]):
            path = PurePosixPath(name.replace("\\", "/"))
            if is_metadata_file(path.name) and not is_ignored_file(path):
                self.skipped_names.append(f"{archive.name}/{path.name}")
            elif not is_ignored_file(path):
                word_lists.append((f"{archive.name}/{path.name}", open_member))
        if not word_lists:
            raise FormatError("contains no word lists. Extract it, and pass the list itself.")
        return word_lists


def _measure_stream(stream: IO[bytes], max_bytes: int) -> int:
    """Return the size of `stream` in bytes, reading it in chunks.

    Raise FormatError if it exceeds `max_bytes`, or the limit on line count or line length.
    """
    size = lf_count = cr_count = line_bytes = 0
    while chunk := stream.read(1 << 20):
        size += len(chunk)
        lf_count += chunk.count(b"\n")
        cr_count += chunk.count(b"\r")
        last_break = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
        line_bytes = line_bytes + len(chunk) if last_break < 0 else len(chunk) - last_break - 1
        if size > max_bytes:
            raise FormatError(limits.SIZE_LIMIT_ERROR)
        if max(lf_count, cr_count) > limits.MAX_ENTRIES:
            raise FormatError(limits.format_entry_limit_error())
        if line_bytes > limits.MAX_LINE_BYTES:
            raise FormatError(
                limits.format_limit_error(f"{limits.MAX_LINE_BYTES // 10**6} MB on one line")
            )
    return size
