"""Resolve the arguments that the API functions share: `dataset`, `config` and word lists."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from wordlore.core.alphabet import decode_output
from wordlore.core.errors import UsageError
from wordlore.core.paths import DEFAULT_DATASET

if TYPE_CHECKING:
    from wordlore.project.config import ProjectConfig

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
PathArgument = str | PathLike[str]
#: A path, the words themselves, or a mapping of words to counts.
WordList = PathArgument | Iterable[str] | Mapping[str, float]


def decode_result(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Return `function`, changed to return ordinary text in place of encoded words."""

    @wraps(function)
    def call_and_decode(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        return decode_output(function(*args, **kwargs))

    return call_and_decode


def locate_project(
    dataset: PathArgument | None, config: PathArgument | None
) -> tuple[Path, ProjectConfig | None]:
    """Return the dataset directory and the project file, if any. `dataset` overrides the file's."""
    from wordlore.project.config import find_config

    project = find_config(config)
    default_dataset = project.dataset if project else DEFAULT_DATASET
    return default_dataset if dataset is None else Path(dataset), project


def locate_dataset(dataset: PathArgument | None, config: PathArgument | None) -> Path:
    """Return `dataset` or, if it is None, the project's dataset directory."""
    return locate_project(dataset, config)[0]


def add_word_lists(
    options: Mapping[str, object], word_lists: Iterable[WordList]
) -> Mapping[str, object]:
    """Return `options` with `word_lists`, if there are any, as the option `files`."""
    files = [
        file
        for number, word_list in enumerate(word_lists, 1)
        for file in _convert_to_files(word_list, number)
    ]
    return {**options, "files": files} if files else options


def _convert_to_files(word_list: Any, number: int) -> list[Any]:
    """Return the paths in `word_list`, or its words as a JSON file, which needs no detection.

    `number` is its one-based position among the lists, which makes the file's name unique.
    """
    from wordlore.core.options import InputFile

    if isinstance(word_list, str | bytes | PathLike) or not isinstance(word_list, Iterable):
        return [word_list]
    items = dict(word_list) if isinstance(word_list, Mapping) else list(word_list)
    if items and all(isinstance(item, PathLike) for item in items):
        return list(items)
    if not all(isinstance(item, str) for item in items):
        raise UsageError("An in-memory word list must contain strings, or map strings to counts.")
    if isinstance(word_list, set | frozenset):
        items = sorted(items)
    name = "words.json" if number == 1 else f"words-{number}.json"
    return [InputFile(name, json.dumps(items, indent=0, default=float).encode())]
