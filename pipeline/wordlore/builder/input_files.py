"""Read the files that options name, and record their paths so that a rebuild rereads them.

The paths are stored beside the database and never in it. So a DuckDB file from elsewhere cannot
make a build read a local file, and no path can reach the site.
"""

import glob
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordlore.core.errors import WordloreError
from wordlore.core.options import Files, InputFile, Option, StoredFile
from wordlore.dataset import atomic_replace
from wordlore.lexicon.io.files import enforce_file_limits, is_default_list

PATHS_FILE = "wordlore-paths.json"

#: A path, glob pattern or keyword to read; a file that is already loaded; or a stored file.
FileReference = str | InputFile | StoredFile
#: The `origin` of each file of an option. A pipe has none.
Origins = dict[StoredFile, str | None]


def resolve_argument(option: Option, argument: str, directory: Path) -> str:
    """Return `argument`, a path or glob pattern relative to `directory`, joined to `directory`."""
    if argument in (*option.keywords, "-", "") or directory == Path():
        return argument
    is_pattern = not os.path.lexists(directory / argument) and glob.escape(argument) != argument
    return str(Path(glob.escape(str(directory)) if is_pattern else directory, argument))


def _get_origin(option: Option, argument: str) -> str | None:
    origin = resolve_argument(option, argument, Path.cwd())
    is_stream = origin == "-" or origin.startswith(("/dev/fd/", "/dev/std", "/proc/"))
    return None if is_stream else origin


@dataclass
class FileReader:
    """Rereads each file from its origin, and falls back to the dataset's copy."""

    read_stored_file: Callable[[StoredFile], InputFile]
    #: By each option's name in `build`.
    origins: Mapping[str, Origins]
    #: The files that no longer exist at their origin.
    missing_names: list[str] = field(default_factory=list)
    #: The files whose origin was never recorded on this machine.
    unlocated_names: list[str] = field(default_factory=list)

    def read_files(self, option: Option, references: Iterable[FileReference]) -> Files:
        """Load the distinct files that `references`, the values of `option`, stand for."""
        origins = self.origins.get(option.build_name, {})
        sources = dict.fromkeys(
            origins.get(reference) or reference if isinstance(reference, StoredFile) else reference
            for reference in references
        )
        files = (file for source in sources for file in self._read_source(option, source, origins))
        return tuple(dict.fromkeys(enforce_file_limits(files)))

    def _read_source(self, option: Option, source: FileReference, origins: Origins) -> Files:
        if isinstance(source, InputFile):
            return (source,)
        if isinstance(source, StoredFile):
            is_bundled = source.name in option.keywords or is_default_list(source.sha256)
            if not (source in origins or is_bundled):
                self.unlocated_names.append(source.name)
            return (self.read_stored_file(source),)
        assert option.load
        origin = _get_origin(option, source)
        try:
            files = option.load(source)
        except WordloreError:
            stored_files = [file for file in origins if origin and origins[file] == origin]
            if os.path.lexists(source) or not stored_files:
                raise
            self.missing_names += [file.name for file in stored_files]
            files = tuple(map(self.read_stored_file, stored_files))
        return tuple(replace(file, origin=origin) for file in files)


def read_origins(dataset: Path, stored_values: Mapping[str, object]) -> dict[str, Origins]:
    """Return the origins of each option whose recorded files equal those in `stored_values`."""
    return {
        name: origins
        for section in ("previous_files", "files")
        for name, origins in _read_section(dataset, section).items()
        if tuple(origins) == stored_values.get(name)
    }


def list_recorded_origins(dataset: Path) -> set[str]:
    """Return every path or pattern that the last build of `dataset` read."""
    option_origins = _read_section(dataset, "files").values()
    return {origin for origins in option_origins for origin in origins.values() if origin}


def _read_section(dataset: Path, section: str) -> dict[str, Origins]:
    try:
        document = json.loads((dataset / PATHS_FILE).read_bytes())
        old_dataset, new_dataset = document["dataset"], dataset.resolve()
        return {
            name: {
                StoredFile(*file): _relocate_origin(origin, old_dataset, new_dataset)
                for *file, origin in files
            }
            for name, files in document[section].items()
        }
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _relocate_origin(origin: str | None, old_dataset: str, new_dataset: Path) -> str | None:
    """Return the new path of a file that was moved or copied with the dataset, else `origin`."""
    if not origin or old_dataset == str(new_dataset):
        return origin
    if Path(origin).anchor != Path(old_dataset).anchor:
        return origin
    new_path = os.path.normpath(new_dataset / os.path.relpath(origin, old_dataset))
    return new_path if os.path.lexists(new_path) or glob.glob(new_path) else origin  # noqa: PTH207


def serialise_origins(
    dataset: Path, files: Mapping[str, Files], previous: Mapping[str, Origins]
) -> str:
    """Return the contents of the paths file.

    It is renamed into `dataset` before the database is. `previous` holds the origins for the old
    database, so that the paths file is valid whichever database a kill leaves.
    """
    document = {
        "dataset": str(dataset.resolve()),
        "files": {
            name: [[file.name, file.sha256, file.origin] for file in option_files]
            for name, option_files in files.items()
        },
        "previous_files": {
            name: [[file.name, file.sha256, origin] for file, origin in origins.items()]
            for name, origins in previous.items()
        },
    }
    return json.dumps(document, indent=1)


def write_origins(dataset: Path, files: Mapping[str, Files]) -> None:
    """Write the paths file for a published database that stores `files`."""
    atomic_replace.recover(dataset, [PATHS_FILE])
    text = serialise_origins(dataset, files, previous={})
    path = dataset / PATHS_FILE
    if not path.is_file() or path.read_bytes() != text.encode():
        temp_path = path.with_name(f".{path.name}")
        temp_path.write_bytes(text.encode())
        temp_path.replace(path)
