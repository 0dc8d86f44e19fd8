"""Computer levels and the `match` command."""

import random
import re
from functools import cache

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import (
    build_ghost_dataset,
    finish_round,
    generate_words,
    load_tree,
    open_tree,
)
from tests.support import run_cli
from wordlore.dataset.connect import open_dataset
from wordlore.games.ghost.play.game import ComputerPlayer, play_round
from wordlore.games.ghost.play.levels import list_candidate_moves, trace_moves
from wordlore.games.ghost.rules import LEVELS

#: The first completion of "a" is "able", which wins, but the opponent can steer to "acorn".
FIRST_WORD_TRAP = ["able", "acorn", "about", "beau"]


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return build_ghost_dataset(tmp_path_factory.mktemp("match"), FIRST_WORD_TRAP)


def run_match(dataset, *arguments):
    return run_cli("match", *arguments, "--dataset", dataset).stdout


@pytest.fixture(scope="module")
def random_dataset(tmp_path_factory):
    words = generate_words(3, 25, length_range=(4, 7))
    with open_dataset(build_ghost_dataset(tmp_path_factory.mktemp("perfect"), words)) as db:
        yield words, db


@pytest.mark.parametrize(
    ("variant", "players"),
    [("classic", 2), ("classic", 4), ("super", 3), ("superduper", 2), ("spook", 2), ("xghost", 2)],
)
def test_perfect_never_loses_from_a_won_position(random_dataset, variant, players):
    (banned, *words), db = random_dataset
    reference = ReferenceGhost([*words, "żżab"], variant, players=players)
    options = {"variant": variant, "players": players, "ban": [banned], "allow": ["żżab"]}
    tree = load_tree(db, is_preloaded=True, **options)

    @cache
    def find_losers(fragment, seat):
        """Return the possible losers if `seat` plays `perfect`.

        With two players the opponent makes any move; with more, the others make any best move.
        """
        if fragment in reference.terminals:
            return {(len(fragment) - 1) % players}
        if len(fragment) % players == seat:
            moves = list_candidate_moves(tree, "perfect", fragment)
        else:
            moves = (
                reference.list_moves(fragment)
                if players == 2
                else reference.solve(fragment).best_moves
            )
        return set().union(*(find_losers(move, seat) for move in moves))

    for fragment in sorted(reference.find_reachable()):
        if reference.solve(fragment).outcome == "win":
            seat = len(fragment) % players
            assert seat not in find_losers(fragment, seat)


def test_first_word_can_lose_a_won_position(dataset):
    with open_tree(dataset) as tree:
        assert tree.get_best_moves("") == ["b"]

        def find_losers(level):
            rng = random.Random(0)
            players = [
                ComputerPlayer("player", level, rng),
                ComputerPlayer("opponent", "perfect", rng),
            ]
            return {finish_round(play_round(tree, players)).loser.name for _ in range(30)}

        assert find_losers("perfect") == {"opponent"}
        assert "player" in find_losers("first-word")


def test_computers_avoid_offensive_words(tmp_path):
    with open_tree(
        build_ghost_dataset(tmp_path, ["darn", "darned", "daut"], offensive=["darn"])
    ) as tree:
        for level in LEVELS:
            assert [move.word for move in trace_moves(tree, level, "d")] == ["daut"]
            computer = ComputerPlayer("", level, random.Random(0))
            assert {computer.choose_move(tree, "da") for _ in range(20)} == {"dau"}
            assert computer.choose_move(tree, "dar") == "darn"
            assert computer.answer_challenge(tree, "da") == "daut"


def test_scores_are_consistent_and_reproducible(dataset):
    arguments = ("perfect", "random", "lookahead", "--games", 30)
    output = run_match(dataset, *arguments)
    rows = [line.split() for line in output.splitlines()[3:]]
    assert [row[1] for row in rows] == ["perfect", "random", "lookahead"]
    assert sum(int(row[2]) for row in rows) == 30
    assert all(int(row[3]) >= 5 * (30 - int(row[2])) for row in rows)
    assert output == run_match(dataset, *arguments)
    assert output.splitlines()[3:] != run_match(dataset, *arguments, "--seed", 1).splitlines()[3:]


def test_word_overrides_change_the_opening(dataset):
    """The only winning opening is b, for beau."""
    output = run_match(dataset, "perfect", "perfect", "--trace", "--ban", "beau", "--allow", "note")
    assert "less beau, plus note: seed 0." in output
    assert "perfect 1 plays n: n\n" in output
    assert "beau " not in output


@pytest.mark.parametrize("variant", ["spook", "xghost"])
def test_every_level_plays_the_searched_variants(dataset, variant):
    table = run_match(dataset, "--cross-table", "--games", 4, "--variant", variant).splitlines()[4:]
    assert [row.split()[0] for row in table] == list(LEVELS)
    assert int(table[3].split()[1]) >= 2
    assert "finished by" in run_match(dataset, "--trace", "--variant", variant)


def test_trace_lists_the_alternatives_to_each_move(dataset):
    output = run_match(dataset, "perfect", "first-word", "--trace")
    assert output.splitlines()[2:6] == [
        "Round 1: perfect, then first-word.",
        "perfect plays b: b",
        "    a  a  acorn  finished by perfect",
        "    b  b  beau   finished by first-word  chosen",
    ]
    assert output.count(" plays ") == output.count("chosen")
    assert output.endswith("wins game 1.\n")


def test_cross_table_matches_single_matches(dataset):
    table = run_match(dataset, "--cross-table", "--games", 20).splitlines()[3:]
    assert table[0].split() == list(LEVELS)
    wins = re.search(r"random +(\d+)", run_match(dataset, "random", "perfect", "--games", 20))[1]
    assert table[1].split()[-1] == wins
    assert table[4].split()[1] == str(20 - int(wins))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["person"], "LEVEL must be random"), (["--trace", "--cross-table"], "mutually exclusive")],
)
def test_invalid_arguments_are_reported(dataset, arguments, message):
    assert message in run_cli("match", *arguments, "--dataset", dataset, fails=True).stderr
