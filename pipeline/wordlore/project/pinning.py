"""`puzzle --pin`: append puzzles to the schedule file, and keep all of its existing text."""

import csv
import glob
import io
import json
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from pathlib import Path

import duckdb

from wordlore.builder.input_files import read_origins
from wordlore.core.errors import FileAccessError, UsageError, WordloreError
from wordlore.core.formatting import format_count
from wordlore.core.options import Files, InputFile
from wordlore.core.reporting import Reporter
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database
from wordlore.games.puzzles import schedule
from wordlore.games.puzzles.options import Kind
from wordlore.games.puzzles.queries import Puzzle
from wordlore.games.puzzles.stage import PUZZLES
from wordlore.lexicon.io.files import load_files
from wordlore.lexicon.source_file import SourceFile
from wordlore.project.config import ProjectConfig
from wordlore.tasks.state import TaskState

_DEFAULT_FILE_NAME = "schedule.csv"
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")


def pin_puzzles(
    db: Database,
    dataset: Path,
    project: ProjectConfig | None,
    puzzles: Sequence[Puzzle],
    reporter: Reporter,
) -> None:
    """Add `puzzles` to the last text file of the schedule of `project`, or else of `dataset`.

    If `project` has no schedule, create one and add it to wordlore.toml.
    """
    stored_paths, stored_names = _find_stored_schedule(db, dataset)
    is_new_option = project is not None and "schedule" not in project.values
    if not project:
        paths = stored_paths
    elif is_new_option:
        paths = [project.path.parent / _DEFAULT_FILE_NAME]
    else:
        paths = [Path(name) for name in project.parse_values()["schedule"]]
    files = _load_schedule_files(paths, stored_names)
    target = _select_target(files)
    fold = Spelling.load(db).fold
    existing_pins = schedule.read_schedule(
        tuple(f for group in files.values() for f in group), fold
    )
    new_puzzles = [puzzle for puzzle in puzzles if not _is_pinned(puzzle, existing_pins)]
    if new_puzzles:
        file = files[target][0]
        updated_file = InputFile(file.name, _append_puzzles(file, db.alphabet.decode(new_puzzles)))
        schedule.read_schedule((updated_file,), fold)  # Never write a file that cannot be read.
        _replace_file(target, updated_file.data)
    if project and is_new_option and target.exists():
        _add_schedule_option(project.path)
        reporter.note(f'Added schedule = "{_DEFAULT_FILE_NAME}" to {project.path}.')
    if new_puzzles:
        reporter.note(f"Pinned {format_count(len(new_puzzles), 'puzzle')} in {target}.")
    elif puzzles:
        reporter.note("These puzzles are already pinned.")


def _find_stored_schedule(db: Database, dataset: Path) -> tuple[list[Path], set[str]]:
    """Return the known paths, and the names, of the schedule files of the last build."""
    with suppress(duckdb.CatalogException):  # A site's download stores no options.
        values = TaskState(db).get_stored_values([PUZZLES])
        directory = dataset if dataset.is_dir() else dataset.parent
        origins = read_origins(directory, values).get("schedule", {}).values()
        names = {file.name for file in values.get("schedule", ())}
        return [Path(origin) for origin in origins if origin], names
    return [], set()


def _load_schedule_files(paths: Sequence[Path], stored_names: set[str]) -> dict[Path, Files]:
    """Return the files that each of `paths` denotes. A file yet to be created is empty."""
    files = {}
    for path in paths:
        # If the dataset has a copy, a missing file is an error: a new one would lose those pins.
        is_pattern = glob.escape(path.name) != path.name
        is_new = not (path.exists() or path.name in stored_names or is_pattern)
        files[path] = (InputFile(path.name, b""),) if is_new else load_files(str(path))
    return files


def _select_target(files: Mapping[Path, Files]) -> Path:
    """Return the last of `files` that is, or will be, a single text file."""
    if not files:
        raise UsageError(
            "--pin needs a schedule file. Run `wordlore init` to create a project, or save "
            "`wordlore puzzle --format json` to a file and pass it to `wordlore build --schedule`."
        )
    for path, (file, *_) in reversed(list(files.items())):
        is_text = not schedule.is_workbook(file) and path.suffix.lower() not in _WORKBOOK_SUFFIXES
        if is_text and file.name == path.name and not path.is_dir():
            return path
    raise UsageError(
        f"--pin cannot add to {next(iter(files))}: it writes only to a CSV, TSV or JSON file, as "
        "rewriting a workbook could lose its formatting. Name a second schedule file, such as "
        f'schedule = ["{next(iter(files)).name}", "pins.csv"] in wordlore.toml.'
    )


def _is_pinned(puzzle: Puzzle, pins: Mapping[tuple[date, Kind], schedule.Pin]) -> bool:
    """Return whether `pins` has the whole question of `puzzle`. Raise if it has another puzzle."""
    day = date.fromisoformat(puzzle.date)
    if not (pin := pins.get((day, puzzle.kind))):
        return False
    if not pin.merge(schedule.Pin(day, puzzle.kind, puzzle.answer, puzzle.fragment, puzzle.clues)):
        raise WordloreError(
            f"{pin.location} already pins another {puzzle.kind} puzzle for {day}, so nothing was "
            "pinned. Run `wordlore build` to apply the schedule, or remove that pin."
        )
    return (pin.fragment, pin.clues) == (puzzle.fragment, puzzle.clues)


def _append_puzzles(file: InputFile, puzzles: Sequence[Puzzle]) -> bytes:
    """Return the content of `file` with `puzzles`, in its format, encoding and line ending."""
    encoding = SourceFile(file.name, file.data).encoding if file.data else "utf-8"
    try:
        text = file.data.decode(encoding)
        newline = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
        is_json = schedule.is_json(text) if text.strip() else ".json" in file.name.lower()
        append = _append_to_json if is_json else _append_to_table
        text = append(re.sub(r"\r\n?", "\n", text), puzzles, file.name)
        return text.replace("\n", newline).encode(encoding)
    except UnicodeError:
        raise WordloreError(
            f"--pin cannot write these puzzles in {encoding}, the encoding of {file.name}. Save "
            "the file as UTF-8."
        ) from None


def _append_to_json(text: str, puzzles: Sequence[Puzzle], file_name: str) -> str:
    objects = [json.dumps(asdict(puzzle), ensure_ascii=False) for puzzle in puzzles]
    text = text.rstrip() or ("" if file_name.lower().endswith(".jsonl") else "[]")
    if not text.endswith("]"):  # JSON Lines.
        return "\n".join([text, *objects, ""]).lstrip("\n")
    start = text[:-1].rstrip()
    return f"{start}{'' if start.endswith('[') else ','}\n  " + ",\n  ".join(objects) + "\n]\n"


def _append_to_table(text: str, puzzles: Sequence[Puzzle], file_name: str) -> str:
    """Append a row for each of `puzzles`, and extend the header with any columns that they need."""
    text += "\n" if text.strip("\ufeff") and not text.endswith("\n") else ""
    if not (layout := schedule.find_table_layout(text)):
        delimiter = "\t" if file_name.lower().endswith(".tsv") else ","
        return _append_to_table(text + delimiter.join(schedule.COLUMNS), puzzles, file_name)
    rows = [{name: getattr(puzzle, name) for name in schedule.COLUMNS} for puzzle in puzzles]
    needed_columns = [name for name in schedule.COLUMNS if any(row[name] for row in rows)]
    columns, lines = layout.columns, text.split("\n")
    if missing_columns := [name for name in needed_columns if name not in columns]:
        columns = [*columns, *missing_columns]
        extra_cells = "".join(layout.delimiter + name for name in columns[layout.header_width :])
        lines[layout.header_line - 1] += extra_cells
    output = io.StringIO()
    csv.writer(output, delimiter=layout.delimiter, lineterminator="\n").writerows(
        [_format_cell(row.get(name)) for name in columns] for row in rows
    )
    return "\n".join(lines) + output.getvalue()


def _format_cell(value: object) -> object:
    return " ".join(map(str, value)) if isinstance(value, list) else value


def _add_schedule_option(project_path: Path) -> None:
    data = project_path.read_bytes()
    newline = "\r\n" if b"\r\n" in data else "\n"
    lines = ["", "# The pinned puzzles.", f'schedule = "{_DEFAULT_FILE_NAME}"', ""]
    _replace_file(project_path, data + newline.join(lines).encode())


def _replace_file(path: Path, data: bytes) -> None:
    """Write `data` to `path` atomically, keeping its permissions and any symbolic link to it."""
    destination = path.resolve()
    temp_path = destination.with_name(f".{destination.name}.tmp")
    try:
        temp_path.write_bytes(data)
        if destination.exists():
            destination.open("ab").close()  # Fails if the file is read-only.
            shutil.copymode(destination, temp_path)
        temp_path.replace(destination)
    except OSError as error:
        raise FileAccessError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        temp_path.unlink(missing_ok=True)
