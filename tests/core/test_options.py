from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pytest

from wordlore import WordloreError
from wordlore.builder.stages import STAGES
from wordlore.core.options import (
    Files,
    InputFile,
    declare_option,
    format_option_value,
    get_declared_options,
    parse_options,
)


@dataclass(frozen=True)
class Options:
    size: int = declare_option(4, "", bounds=(1, 9), build_name="big_size")
    max_count: int | None = declare_option(None, "")
    players: tuple[int, ...] = declare_option((2,), "", bounds=(2, 9))
    engine: Literal["disk", "memory"] = declare_option("disk", "")
    is_loud: bool = declare_option(False, "")
    title: str = declare_option("", "")
    extra: Files = declare_option((), "", load=lambda name: (InputFile(name, b""),))


@pytest.mark.parametrize(
    ("name", "raw_value", "value"),
    [
        ("size", " 9", 9),
        ("max_count", 0, 0),
        ("max_count", "1,000,000", 10**6),
        ("max_count", "1_000", 1000),
        ("players", ["4, 2", "2,"], (2, 4)),
        ("players", range(2, 4), (2, 3)),
        ("players", 3, (3,)),
        ("engine", "Memory", "memory"),
        ("is_loud", False, False),
        ("title", "a, 'b'", "a, 'b'"),
        ("extra", Path("a,b"), ("a,b",)),
    ],
)
def test_valid_value_is_parsed(name, raw_value, value):
    assert parse_options(get_declared_options(Options), {name: raw_value}).popitem()[1] == value


@pytest.mark.parametrize(
    ("name", "raw_value"),
    [
        *(("size", raw_value) for raw_value in (0, 10, -1, "", "four", "²", 2.5, True, [4])),
        ("max_count", "1,5"),
        pytest.param("max_count", "9" * 5000, id="long"),
        ("players", "2,1"),
        ("players", 2.5),
        ("engine", "tape"),
        ("is_loud", "false"),
        ("title", "caf\udce9"),
        ("extra", [3]),
    ],
)
def test_invalid_value_error_names_the_flag(name, raw_value):
    with pytest.raises(WordloreError, match=f"^--{name.replace('_', '-')} takes "):
        parse_options(get_declared_options(Options), {name: raw_value})


def test_build_uses_build_names_and_ignores_none():
    raw_value = {"size": 1, "big_size": 2, "max_count": None}
    assert parse_options(get_declared_options(Options), raw_value, in_build=True) == {"big_size": 2}


def test_build_names_are_unique():
    names = [option.build_name for stage in STAGES for option in stage.declared_options]
    assert len(names) == len(set(names))


def test_option_values_are_formatted_as_text():
    values = [None, True, 3, (2, 3), (InputFile("a", b""),)]
    assert [format_option_value(value) for value in values] == [None, "true", "3", "2,3", "a"]
