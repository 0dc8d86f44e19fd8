"""The set search in both engines. tests/site/sets.test.js runs the same cases in JavaScript."""

import json

import pytest

import wordlore
from tests.support import ROOT, create_dataset

CASES = json.loads((ROOT / "tests/cases/sets.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module", params=CASES, ids=[case["name"] for case in CASES])
def case(request):
    return request.param


@pytest.fixture(scope="module")
def dataset(case, tmp_path_factory):
    directory = tmp_path_factory.mktemp("sets")
    return create_dataset(directory, case["words"].split(), alphabet=case["alphabet"])


def format_letter_set(words):
    return " ".join(sorted("".join(sorted(word)) for word in words))


@pytest.mark.parametrize("engine", ["disk", "memory"])
def test_find_sets_returns_the_expected_letter_sets(case, dataset, engine):
    for query in case["queries"]:
        expected = query["letter_sets"]
        [result] = wordlore.find_sets(
            dataset=dataset,
            engine=engine,
            shape=query["shape"],
            include=query["include"],
            without=list(query["without"]),
            limit=len(expected) + 1,
        )
        assert result.letter_sets == len(expected), query
        assert sorted(format_letter_set(row.words) for row in result.sets) == expected, query
