"""The files that `init` writes: `wordlore.toml`, a `.gitignore` and the GitHub Pages workflow."""

import json
import os
import re
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from wordlore.builder.command import Command
from wordlore.builder.config import create_options, load_flag_files
from wordlore.builder.input_files import PATHS_FILE
from wordlore.builder.stages import get_stored_option_sets
from wordlore.core import paths
from wordlore.core.errors import FileAccessError, UsageError
from wordlore.core.options import Option
from wordlore.project.config import get_options_by_key
from wordlore.project.install_source import find_install_source

_WORKFLOW_PATH = Path(".github/workflows/pages.yml")
_CONFIG_HEADER = """\
# The options of `wordlore build`. Each key is the name of a flag, without its dashes.
# Paths are relative to this file. A flag overrides its key for that one command.
"""
#: Written as comments, unless the option is set.
_EXAMPLE_VALUES = {
    "lists": ["words.txt"],
    "language": "fr",
    "exclude": ["banned.txt"],
    "min-length": [4, 3],
    "site-name": "Our club",
}


def create_project(raw_options: Mapping[str, Any], dataset: Path) -> Iterator[str]:
    """Write each project file that does not exist, and yield a message for each file."""
    _validate_options(raw_options, dataset)
    if raw_options.get("puzzle_seed") is None:  # Otherwise projects with one list share their days.
        raw_options = {**raw_options, "puzzle_seed": secrets.token_hex(8)}
    dataset_path = _make_portable(dataset)
    source, is_new_workflow = find_install_source(), not os.path.lexists(_WORKFLOW_PATH)
    contents = {
        paths.PROJECT_FILE: _render_config(raw_options, dataset_path),
        Path(".gitignore"): _render_gitignore(dataset_path),
        _WORKFLOW_PATH: _render_workflow(source.url, dataset_path),
    }
    for path, text in contents.items():
        yield _write_new_file(path, text)
    if is_new_workflow and source.warning:
        action = "Check" if source.url else "Before you push, set"
        yield f"{source.warning} {action} WORDLORE at the top of {_WORKFLOW_PATH}."


def _validate_options(raw_options: Mapping[str, Any], dataset: Path) -> None:
    """Raise `WordloreError` for options or files that `build` would reject."""
    values = load_flag_files(Command.parse_build(dataset, raw_options).flags)
    for option_set in get_stored_option_sets():
        create_options(option_set, values)


def _render_config(raw_options: Mapping[str, Any], dataset_path: str) -> str:
    entries = [_CONFIG_HEADER]
    for key, option in get_options_by_key().items():
        raw_value = raw_options.get(option.build_name)
        if raw_value is not None and raw_value != []:
            comment = f"# {option.help.partition('  [')[0]}\n"
            entries.append(comment + _format_entry(key, _convert_to_toml(option, raw_value)))
        elif key in _EXAMPLE_VALUES:
            entries.append(f"# {_format_entry(key, _EXAMPLE_VALUES[key])}")
    if dataset_path != paths.DEFAULT_DATASET.as_posix():
        entries.append("# Dataset directory.\n" + _format_entry("dataset", dataset_path))
    return "\n".join(entries)


def _render_gitignore(dataset_path: str) -> str:
    if dataset_path == ".":
        patterns = ["wordlore*.duckdb", PATHS_FILE, "docs/", "site/", "mkdocs.yml"]
    else:
        patterns = [re.sub(r"[\\*?\[]", r"\\\g<0>", dataset_path) + "/"]
    return "# The output of `wordlore build`.\n" + "".join(f"/{item}\n" for item in patterns)


def _render_workflow(source_url: str, dataset_path: str) -> str:
    template = paths.WORKFLOW.read_text(encoding="utf-8")
    default_paths = rf"{re.escape(paths.DEFAULT_DATASET.as_posix())}(/\S+)"
    text = re.sub(default_paths, lambda match: json.dumps(dataset_path + match[1]), template)
    return text.replace('WORDLORE: ""', f"WORDLORE: {json.dumps(source_url)}")


def _convert_to_toml(option: Option, raw_value: Any) -> Any:
    """Return the command-line value `raw_value` with the type that wordlore.toml takes."""
    if option.load:
        if "-" in raw_value:
            raise UsageError(
                f"{paths.PROJECT_FILE} cannot refer to standard input. Save the list as a file."
            )
        return [_make_portable(path) for path in raw_value]
    if option.kind is Path:
        return _make_portable(raw_value)
    return option.parse(raw_value, option.build_name)


def _format_entry(key: str, value: Any) -> str:
    """Return `key = value` on one line. `tomli_w` would put each array item on its own."""
    if not isinstance(value, list | tuple):
        return tomli_w.dumps({key: value})
    items = (tomli_w.dumps({"x": item}).removeprefix("x = ").rstrip() for item in value)
    return f"{key} = [{', '.join(items)}]\n"


def _make_portable(raw_path: str | os.PathLike[str]) -> str:
    """Return `raw_path` with forward slashes, and relative if it is inside the project."""
    path = Path(raw_path)
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def _write_new_file(path: Path, text: str) -> str:
    """Write `text` to `path` unless it exists, and return a message that says which."""
    if os.path.lexists(path):
        return f"Kept {path}, which already exists."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise FileAccessError(f"Cannot write {path}: {error.strerror}.") from None
    return f"Wrote {path}."
