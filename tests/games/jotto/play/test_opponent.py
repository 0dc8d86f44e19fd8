"""The computer opponent's difficulty levels."""

from collections import Counter
from statistics import mean
from typing import get_args

import pytest

from tests.games.jotto import reference
from tests.support import create_dataset, run_cli, run_query, run_stage
from wordlore.dataset.connect import open_dataset
from wordlore.games.jotto.play.game import Game
from wordlore.games.jotto.play.opponent import Opponent
from wordlore.games.jotto.rules import Clue, Level


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    words = reference.generate_words(900, 5, "abcdefghijklmnopqrst")
    tiers = {word: "common" if index % 9 else "rare" for index, word in enumerate(words)}
    dataset = create_dataset(tmp_path_factory.mktemp("levels"), tiers)
    run_stage(dataset, "jotto", trees=4)
    return dataset


@pytest.fixture(scope="module")
def game(dataset):
    with open_dataset(dataset) as db:
        yield Game(db, None, None)


def play_until_win(opponent, secret):
    clues = []
    while (guess := opponent.choose_guess(clues)) != secret:
        assert guess not in dict(clues)
        clues.append(Clue(guess, reference.compute_score(guess, secret)))
    return [*dict(clues), secret]


@pytest.mark.slow
def test_easier_levels_need_more_guesses(game):
    secrets = list(enumerate(game.list_secrets()[::16]))
    easy, medium, hard = (
        mean(len(play_until_win(Opponent(game, level, seed), secret)) for seed, secret in secrets)
        for level in ("easy", "medium", "hard")
    )
    assert easy > medium > hard


@pytest.mark.parametrize("level", get_args(Level))
def test_every_level_handles_a_rare_secret_and_contradictory_clues(game, level):
    opponent, rare = Opponent(game, level, 1), game.lexicon.words[-1]
    assert play_until_win(opponent, rare)[-1] == rare
    assert opponent.choose_guess([Clue("abcde", 4), Clue("fghij", 4)]) is None


def test_expert_follows_one_tree_for_the_whole_game(game, dataset):
    trees = [games for _, games in reference.load_mixture(dataset).values()]
    secrets, used_trees = game.list_secrets()[:2], set()
    for seed in range(16):
        played = {
            secret: play_until_win(Opponent(game, "expert", seed), secret) for secret in secrets
        }
        used_trees.add([played.items() <= games.items() for games in trees].index(True))
    assert len(used_trees) > 1


def test_expert_draws_its_secret_with_the_stored_probabilities(small_dataset, monkeypatch):
    probabilities = dict(run_query(small_dataset, "select target, chance from jotto_secrets"))
    with open_dataset(small_dataset) as db:
        game = Game(db, None, None)
        assert game.get_secret_probabilities([*probabilities]) == [*probabilities.values()]
        secrets = game.list_secrets(is_expert=True)
    monkeypatch.setattr(game, "list_secrets", lambda is_expert: secrets)
    monkeypatch.setattr(game, "get_tree_weights", lambda: [1])
    monkeypatch.setattr(game, "get_secret_probabilities", lambda words: [0, 0.9] + [0] * 6 + [0.1])
    draw_counts = Counter(Opponent(game, "expert", seed).choose_secret() for seed in range(1000))
    assert draw_counts.keys() == {secrets[1], secrets[8]}
    assert 850 < draw_counts[secrets[1]] < 950


def test_expert_reports_a_missing_mixture(small_dataset):
    command = ["play", "jotto", "--level", "expert", "--mode", "versus", "--dataset", small_dataset]
    assert "no mixture" not in run_cli(*command).stdout
    assert "no mixture" in run_cli(*command, "--vocabulary", "all").stdout


def test_hard_reports_a_missing_strategy_only_when_it_guesses(small_dataset):
    def has_notice(*flags):
        return "no strategy" in run_cli("play", "jotto", "--dataset", small_dataset, *flags).stdout

    assert has_notice("--mode", "computer", "--vocabulary", "all")
    assert not has_notice("--mode", "computer")
    assert not has_notice("--mode", "guess", "--vocabulary", "all")
