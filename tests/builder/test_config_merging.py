"""The precedence of flags, wordlore.toml and the options that the dataset stores."""

import pytest

from wordlore.builder.config import merge_values
from wordlore.core.options import InputFile, StoredFile

CLUB, EDITED = InputFile("club.txt", b"ant"), InputFile("club.txt", b"bee")
RENAMED, OTHER = InputFile("new.txt", b"ant"), InputFile("other.txt", b"cat")
STORED = (StoredFile(CLUB.name, CLUB.sha256),)
STORED_VALUES = {"files": STORED, "language": "fr", "effort": 3}


@pytest.mark.parametrize(
    ("flags", "project", "forgotten", "values"),
    [
        ({}, None, (), STORED_VALUES),
        ({"effort": 1}, None, (), STORED_VALUES | {"effort": 1}),
        ({}, None, ["effort"], {"files": STORED, "language": "fr"}),
        ({"effort": 1}, None, ["effort"], STORED_VALUES | {"effort": 1}),
        ({"files": (EDITED,)}, None, (), STORED_VALUES | {"files": (EDITED,)}),
        ({"files": (RENAMED, OTHER)}, None, (), STORED_VALUES | {"files": (RENAMED, OTHER)}),
        ({"files": (OTHER,)}, None, (), {"files": (OTHER,), "effort": 3}),
        ({}, None, ["files"], {"effort": 3}),
        ({}, {}, (), {}),
        ({}, {"effort": 2}, ["effort"], {"effort": 2}),
        ({"effort": 1}, {"effort": 2, "trees": 4}, (), {"effort": 1, "trees": 4}),
        ({"sets_length": 4}, {"shape": ("3x7",)}, (), {"sets_length": 4}),
        (
            {"shape": ("3x7",)},
            {"words": 4, "jotto_length": 4},
            (),
            {"shape": ("3x7",), "jotto_length": 4},
        ),
    ],
)
def test_merged_values(flags, project, forgotten, values):
    assert merge_values(flags, project, STORED_VALUES, forgotten).values == values


def test_only_options_discarded_for_a_new_list_are_reported():
    assert merge_values({"files": (OTHER,)}, None, STORED_VALUES).not_inherited == ["language"]
    assert not merge_values(
        {"files": (OTHER,), "language": "de"}, None, STORED_VALUES
    ).not_inherited
