"""Options are declared once, as fields of a stage's dataclass.

The command-line flags, the keywords of the Python API, the rows of `settings` and the stored
options are all derived from that declaration. A field's type is `int`, `str`, `bool`,
`Path`, a `Literal` of choices, one of those or `None`, a tuple of one (a flag that may be
repeated or comma-separated), or `Files`.
"""

import dataclasses
import hashlib
import os
import re
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

from wordlore.core.errors import UsageError, WordloreError
from wordlore.core.formatting import format_list

T = TypeVar("T")


@dataclass(frozen=True)
class InputFile:
    """An input file and its content. `name` never includes the source directory."""

    name: str
    data: bytes = dataclasses.field(repr=False)
    #: Set for a file too large to load, whose `data` is then a placeholder. It is not stored.
    path: Path | None = dataclasses.field(default=None, compare=False)
    #: The absolute path, glob or keyword from which to reread it. None for a pipe.
    origin: str | None = dataclasses.field(default=None, compare=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True)
class StoredFile:
    """A reference to the dataset's stored copy of an input file."""

    name: str
    sha256: str


Files = tuple[InputFile, ...]


@dataclass(frozen=True)
class OptionMetadata:
    """The properties of an option, other than its type and default."""

    help: str
    metavar: str | None = None
    #: The minimum and maximum of an integer option.
    bounds: tuple[int, int | None] | None = None
    #: The name in `build`, if another stage has an option of the same name.
    build_name: str = ""
    #: Whether this is the word list, which commands take as positional arguments.
    is_list: bool = False
    #: Whether the stored value is discarded when the word list is replaced.
    describes_list: bool = False
    #: Whether the option has a row in `settings`.
    is_published: bool = True
    #: Whether `diff` reports a change of value. False if the change shows as changed words.
    is_rule: bool = True
    #: False if the option only selects how the same results are computed.
    changes_result: bool = True
    #: Whether the value is stored for later builds.
    is_remembered: bool = True
    #: Whether repeated values keep their order. Otherwise they are sorted.
    keeps_order: bool = False
    #: Whether repeated values are not split at commas or stripped.
    is_verbatim: bool = False
    #: Mutually exclusive options, whose stored values are discarded when this one is passed.
    conflicts_with: tuple[str, ...] = ()
    #: For `Files`: loads the files for one argument.
    load: Callable[[str], Files] | None = None
    #: For `Files`: the values that are keywords, not paths.
    keywords: tuple[str, ...] = ()
    #: For `Files`: loads the default files, used if none is passed or stored.
    load_default: Callable[[], Files] | None = None


def declare_option(default: T, help: str, **metadata: Any) -> T:
    """Return a dataclass field for an option. `metadata` takes the fields of `OptionMetadata`."""
    return dataclasses.field(default=default, metadata=vars(OptionMetadata(help, **metadata)))


def format_flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True, kw_only=True)
class Option(OptionMetadata):
    """A declared option, with its type annotation resolved."""

    name: str
    default: Any
    kind: type
    choices: tuple[str, ...]
    is_repeatable: bool

    @property
    def key(self) -> str:
        """The option's key in wordlore.toml."""
        return "lists" if self.is_list else self.build_name.replace("_", "-")

    @property
    def label(self) -> str:
        """The option's name in messages."""
        return "the list" if self.is_list else format_flag(self.build_name)

    def parse(self, raw_value: Any, option_name: str) -> Any:
        """Return `raw_value` validated, without reading files. Errors name `option_name`."""
        if not self.is_repeatable:
            return self._parse_one(raw_value, option_name)
        is_collection = isinstance(raw_value, Iterable) and not isinstance(raw_value, str | bytes)
        items: list[Any] = list(raw_value) if is_collection else [raw_value]
        if self.load:
            if not all(isinstance(item, str | os.PathLike | InputFile) for item in items):
                raise _create_option_error(option_name, "paths", raw_value)
            return tuple(x if isinstance(x, InputFile) else os.fspath(x) for x in items)
        parts = [str(item) for item in items]
        if not self.is_verbatim:
            parts = [part.strip() for item in parts for part in item.split(",")]
        values = dict.fromkeys(self._parse_one(part, option_name) for part in parts if part)
        return tuple(values if self.keeps_order else sorted(values))

    def _parse_one(self, raw_value: Any, option_name: str) -> Any:
        if self.kind is int:
            return parse_integer(raw_value, option_name, *(self.bounds or (0, None)))
        if self.kind is bool:
            if not isinstance(raw_value, bool):
                raise _create_option_error(option_name, "True or False", raw_value)
            return raw_value
        if self.kind is Path:
            return Path(raw_value)
        text = str(raw_value)
        if self.choices:
            if text.lower() not in self.choices:
                raise _create_option_error(option_name, format_list(self.choices, "or"), raw_value)
            return text.lower()
        if re.search("[\0\ud800-\udfff]", text):
            raise _create_option_error(option_name, "text in UTF-8", raw_value)
        return text


def parse_integer(raw_value: object, option_name: str, minimum: int, maximum: int | None) -> int:
    """Return `raw_value` as an integer within the bounds. 1,000 and 1_000 are accepted."""
    text = str(raw_value).strip()
    if re.fullmatch(r"\d{1,18}|\d{1,3}([,_]\d{3}){1,5}", text):
        number = int(text.replace(",", ""))
        if minimum <= number and (maximum is None or number <= maximum):
            return number
    bounds = f"of {minimum:,} or more" if maximum is None else f"from {minimum:,} to {maximum:,}"
    raise _create_option_error(option_name, f"a whole number {bounds}", text)


def _create_option_error(option_name: str, expected: str, raw_value: object) -> WordloreError:
    return UsageError(f"{format_flag(option_name)} takes {expected}, not {raw_value!r}.")


def get_declared_options(options_class: type) -> tuple[Option, ...]:
    """Return the options that the dataclass `options_class` declares."""
    hints = typing.get_type_hints(options_class)
    options = []
    for field in dataclasses.fields(options_class):
        kind = hints[field.name]
        if typing.get_origin(kind) in (types.UnionType, typing.Union):
            kind = typing.get_args(kind)[0]
        is_repeatable = typing.get_origin(kind) is tuple
        if is_repeatable:
            kind = typing.get_args(kind)[0]
        choices = typing.get_args(kind) if typing.get_origin(kind) is Literal else ()
        metadata = {**field.metadata, "build_name": field.metadata["build_name"] or field.name}
        metadata |= {"kind": str if choices else kind, "choices": choices}
        options.append(
            Option(name=field.name, default=field.default, is_repeatable=is_repeatable, **metadata)
        )
    return tuple(options)


def parse_options(
    options: Iterable[Option], raw_options: Mapping[str, Any], *, in_build: bool = False
) -> dict[str, Any]:
    """Return the validated values of `options` in `raw_options`, keyed by `build_name`.

    `raw_options` is keyed by `build_name` if `in_build`, or else by `name`. None means unset.
    """
    names = {option.build_name if in_build else option.name: option for option in options}
    return {
        option.build_name: option.parse(raw_options[option_name], option_name)
        for option_name, option in names.items()
        if raw_options.get(option_name) is not None
    }


def serialise_options(options: Iterable[Option], values: object) -> dict[str, Any]:
    """Return the non-default fields of the dataclass `values` in JSON-serialisable form."""
    current = {option: getattr(values, option.name) for option in options}
    return {o.name: _as_json(value) for o, value in current.items() if value != o.default}


def _as_json(value: object) -> object:
    if isinstance(value, InputFile):
        return {"name": value.name, "sha256": value.sha256}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.name if isinstance(value, Path) else value  # Never store a directory.


def format_option_value(value: object) -> str | None:
    """Return `value` as it appears in `settings` and `--help`, or None if it is unset."""
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, InputFile | StoredFile):
        return value.name
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(format_option_value(item) or "" for item in value)
    return str(value)
