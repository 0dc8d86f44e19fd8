"""`wordlore.toml`: a project's word lists and options, keyed by the flag names of `build`."""

import difflib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordlore.builder.input_files import resolve_argument
from wordlore.builder.stages import get_all_options
from wordlore.core.errors import ConfigError, WordloreError
from wordlore.core.options import Option, parse_options
from wordlore.core.paths import DEFAULT_DATASET, PROJECT_FILE

_MAX_FILE_BYTES = 2**20
_MAX_DISPLAYED_CHARACTERS = 60
_TYPE_DESCRIPTIONS = {bool: "true or false", int: "an integer", str: "a quoted string"}


@dataclass(frozen=True)
class ProjectConfig:
    path: Path
    dataset: Path
    #: By each option's name in `build`. The types are checked, but not the values or the files.
    values: Mapping[str, Any]

    def parse_values(self) -> dict[str, Any]:
        """Return the validated values, with paths relative to the working directory."""
        options = get_all_options()
        try:
            values = parse_options(options.values(), self.values, in_build=True)
        except WordloreError as error:
            raise ConfigError(f"{self.path}: {error}") from None
        directory = self.path.parent
        for name, value in values.items():
            option = options[name]
            if option.load:
                values[name] = tuple(resolve_argument(option, item, directory) for item in value)
            elif isinstance(value, Path):
                values[name] = directory / value
        return values


def get_options_by_key() -> dict[str, Option]:
    """Return every option of `build`, by its key in wordlore.toml."""
    return {option.key: option for option in get_all_options().values()}


def find_config(path: str | os.PathLike[str] | None = None) -> ProjectConfig | None:
    """Load `path` or, if it is None, the working directory's project file if that exists."""
    if path is None and not PROJECT_FILE.exists():
        return None
    file = PROJECT_FILE if path is None else Path(path)
    table, options, values = _read_toml(file), get_options_by_key(), {}
    dataset = table.pop("dataset", str(DEFAULT_DATASET))
    if not isinstance(dataset, str):
        raise _create_type_error(file, "dataset", _TYPE_DESCRIPTIONS[str], dataset)
    negations = {f"no-{key}": option for key, option in options.items() if option.kind is bool}
    for key, raw_value in table.items():
        option = options.get(key) or negations.get(key)
        if not option:
            raise _create_unknown_key_error(file, key, raw_value, options)
        if option.build_name in values:
            raise ConfigError(f"{file} sets both {option.key} and no-{option.key}. Remove one.")
        value = _convert_value(file, key, option, raw_value)
        values[option.build_name] = not value if key in negations else value
    return ProjectConfig(file, file.parent / _expand_path(file, "dataset", dataset), values)


def _read_toml(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        if file.stat().st_size > _MAX_FILE_BYTES:
            raise ConfigError(f"{file} is over 1 MB. Check that it is the right file.")
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise ConfigError(f"{file} is not valid UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(
            f"{file} is not valid TOML: {error}.\n"
            'Write one option per line, as in language = "fr", and use / as the path separator.'
        ) from None


def _convert_value(file: Path, key: str, option: Option, value: Any) -> Any:
    """Return `value`, type-checked for `option`, with its paths expanded."""
    value_type = option.kind if option.kind in _TYPE_DESCRIPTIONS else str
    valid_types = (str, int) if option.metavar == "COLUMN" else (value_type,)  # Name or number.
    items = value if option.is_repeatable and isinstance(value, list) else [value]
    if any(type(item) not in valid_types for item in items):
        suffix = " or an array of them" if option.is_repeatable else ""
        raise _create_type_error(file, key, _TYPE_DESCRIPTIONS[value_type] + suffix, value)
    if option.load or option.kind is Path:
        items = [_expand_path(file, key, item) for item in items]
    return items if option.is_repeatable else items[0]


def _expand_path(file: Path, key: str, path: str) -> str:
    """Return `path` with ~ expanded, as a shell would for a flag."""
    if "\0" in path:
        raise ConfigError(f"{file}: the path {_format_value(path)} in {key} has a NUL character.")
    return os.path.expanduser(path)  # noqa: PTH111


def _format_value(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:_MAX_DISPLAYED_CHARACTERS]


def _create_type_error(file: Path, key: str, expected: str, value: Any) -> ConfigError:
    return ConfigError(f"{file}: {key} takes {expected}, not {_format_value(value)}.")


def _create_unknown_key_error(
    file: Path, key: str, value: Any, options: Mapping[str, Option]
) -> ConfigError:
    if isinstance(value, dict):
        return ConfigError(f"{file} takes no sections. Remove [{key}], and keep its options.")
    # An option's name in its stage's command, such as length, also suggests its key.
    keys_by_name = {option.name: option.key for option in options.values()}
    keys_by_name |= {name: name for name in (*options, "dataset")}
    (closest,) = difflib.get_close_matches(key.lower(), keys_by_name, n=1, cutoff=0)
    return ConfigError(f"{file}: unknown option {key}. Did you mean {keys_by_name[closest]}?")
