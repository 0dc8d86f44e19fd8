"""The cases in tests/cases/ghost.json, which also test the browser's implementation."""

import json

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import (
    ScriptedPlayer,
    build_ghost_dataset,
    fetch_positions,
    finish_round,
    load_tree,
)
from tests.support import ROOT
from wordlore.dataset.connect import open_dataset
from wordlore.games.ghost.play.game import play_round
from wordlore.games.ghost.play.levels import list_candidate_moves
from wordlore.games.ghost.rules import LEVELS

CASES = json.loads((ROOT / "tests/cases/ghost.json").read_text(encoding="utf-8"))
RULE_KEYS = ("variant", "min_length", "players")


@pytest.fixture(scope="module", params=CASES["lists"], ids=lambda word_list: word_list["name"])
def solved_cases(request, tmp_path_factory):
    """Yield a word list's dataset, and (case, reference solver, game tree) for each rule set."""
    words, cases = request.param["words"], request.param["rule_sets"]
    options = {name: [case[name] for case in cases] for name in RULE_KEYS}
    dataset = build_ghost_dataset(tmp_path_factory.mktemp("case"), words, **options)
    with open_dataset(dataset) as db:
        rule_sets = [{name: case[name] for name in RULE_KEYS} for case in cases]
        solvers = [(ReferenceGhost(words, **rules), load_tree(db, **rules)) for rules in rule_sets]
        yield dataset, [(case, *pair) for case, pair in zip(cases, solvers, strict=True)]


def test_stored_and_reference_positions_match_the_cases(solved_cases):
    dataset, cases = solved_cases
    for case, reference, _ in cases:
        expected = [tuple(row) for row in case["positions"]]
        assert fetch_positions(dataset, **{name: case[name] for name in RULE_KEYS}) == expected
        assert reference.list_rows() == expected


def test_candidate_moves_of_each_level_match_the_cases(solved_cases):
    for case, reference, tree in solved_cases[1]:
        for expected in case["levels"]:
            for level in LEVELS:
                assert list_candidate_moves(tree, level, expected["fragment"]) == expected[level]
                assert (
                    reference.list_candidate_moves(level, expected["fragment"]) == expected[level]
                )


def test_challenge_losers_match_the_cases(solved_cases):
    for case, _, tree in solved_cases[1]:
        for fragment, answer, loser in case["challenges"]:
            players = [
                ScriptedPlayer("challenger", None),
                ScriptedPlayer("challenged", challenge_answer=answer),
            ]
            assert finish_round(play_round(tree, players, fragment=fragment)).loser.name == loser


@pytest.fixture(scope="module")
def ranked_db(tmp_path_factory):
    words, offensive = CASES["shown"]["words"], CASES["shown"]["offensive"]
    directory = tmp_path_factory.mktemp("shown")
    with open_dataset(
        build_ghost_dataset(directory, words, offensive=offensive, is_ranked=True)
    ) as db:
        yield db


@pytest.mark.parametrize("case", CASES["shown"]["cases"], ids=lambda case: case["name"])
def test_best_line_and_bans_match_the_cases(ranked_db, case):
    tree, fragment = load_tree(ranked_db, **case.get("rules", {})), case["fragment"]
    assert tree.find_best_line(fragment) == case["line"]
    assert tree.find_final_word(fragment) == case["line"][-1]
    assert tree.find_bans([fragment]).get(fragment) == case.get("bans")
