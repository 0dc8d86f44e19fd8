"""The commands `hint jotto` and `play jotto`."""

import io
import json
import re

import pytest

from tests.games.jotto import reference
from tests.support import create_dataset, run_cli
from wordlore.cli.jotto.session import play_game
from wordlore.core.errors import WordloreError
from wordlore.dataset.connect import open_dataset
from wordlore.games.jotto.play.game import Game
from wordlore.games.jotto.play.opponent import Opponent
from wordlore.games.jotto.play.review import review_game
from wordlore.games.jotto.rules import Clue


@pytest.fixture
def game(small_dataset):
    with open_dataset(small_dataset) as db:
        yield Game(db, None, None)


@pytest.fixture
def play(game, monkeypatch, capsys):
    """Return a function that plays `lines` as input against `secret`, and returns stdout."""

    def run(mode, *lines, secret="spear", show_letters=False):
        seed = next(
            seed for seed in range(1000) if Opponent(game, "hard", seed).choose_secret() == secret
        )
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        play_game(game, mode, "hard", seed, show_letters=show_letters)
        return capsys.readouterr().out

    return run


def iter_responses(game, secret):
    """Yield the correct responses to the computer's guesses until it finds `secret`."""
    clues = []
    while (guess := game.choose_guess(clues)) != secret:
        clues.append(Clue(guess, reference.compute_score(guess, secret)))
        yield from ["5", "no"] if clues[-1].score == 5 else [str(clues[-1].score)]
    yield "yes"


def test_json_hint_accepts_a_guess_that_is_not_in_the_list(small_dataset):
    result = run_cli("hint", "jotto", "EARPZ=4", "--format", "json", "--dataset", small_dataset)
    assert json.loads(result.stdout) == {
        "vocabulary": "common",
        "is_widened": False,
        "possible": ["pears", "spear"],
        "rarer_count": 1,
        "letters_in": list("aeprs"),
        "letters_out": list("bcdfghijklmnoqtuvwxyz"),
        "best_guesses": [
            {"guess": "pears", "mean_left": 0.5, "worst_left": 1, "is_possible": True}
        ],
        "strategy_guess": None,
        "suspects": [],
        "spellings": {},
        "refusals": {},
        "meanings": {},
    }


@pytest.mark.parametrize(
    ("clues", "expected"),
    [
        (["xxxxx=4"], "No common word fits, so this is from the whole list.\n1 word still"),
        (["crane=3", "ghost=4", "booty=0"], "may be mis-scored:\n  ghost=4 could be 1\n"),
        (["cat=3"], "1 common word still possible:\n  act\n"),
    ],
)
def test_text_hint_describes_the_candidates(small_dataset, clues, expected):
    assert expected in run_cli("hint", "jotto", *clues, "--dataset", small_dataset).stdout


def test_hint_gives_the_strategy_guess_only_while_clues_follow_it(game, small_dataset):
    for target, guesses in reference.load_games(small_dataset).items():
        clues = [Clue(guess, reference.compute_score(guess, target)) for guess in guesses]
        assert [
            game.build_hint(clues[:turn]).strategy_guess for turn in range(len(clues))
        ] == guesses
    assert game.build_hint([Clue("xxxix", 0)]).strategy_guess is None


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("crane", "is not a clue"),
        ("=2", "is not a clue"),
        ("crane=6", "from 0 to 5"),
        ("crane=-1", "from 0 to 5"),
        ("crane=²", "from 0 to 5"),
        ("cran=1", "has 4 letters"),
        ("cr4ne=1", "this list's letters"),
    ],
)
def test_invalid_clue_error_names_the_cause(game, text, expected_error):
    with pytest.raises(WordloreError, match=expected_error):
        game.parse_clue(text)


def test_length_with_no_words_is_an_error(small_dataset):
    result = run_cli("hint", "jotto", "ab=1", "--dataset", small_dataset, fails=True)
    assert "no word of 2 letters" in result.stderr


@pytest.mark.usefixtures("stub_simplemma")
def test_play_needs_no_strategy_and_accepts_a_non_latin_script(tmp_path):
    dataset = create_dataset(tmp_path, ["кот", "ток", "дом"], language="ru")
    result = run_cli("play", "jotto", "--length", 3, "--dataset", dataset, stdin="КОТ\nток\nдом\n")
    assert "You found" in result.stdout


def test_printed_seed_repeats_a_game_that_ended_at_end_of_input(small_dataset):
    first = run_cli("play", "jotto", "--dataset", small_dataset, stdin="fjord\n").stdout
    seed = re.search(r"--seed (\d+)", first)[1]
    assert "My word was" in first
    repeated = run_cli("play", "jotto", "--seed", seed, "--dataset", small_dataset, stdin="fjord\n")
    assert repeated.stdout == first


def test_secrets_are_common_fair_and_inoffensive(game):
    game.lexicon.is_offensive[game.lexicon.word_ids["booty"]] = True
    common = set(game.lexicon.get_words(game.lexicon.select_vocabulary("common")))
    secrets = {Opponent(game, "hard", seed).choose_secret() for seed in range(60)}
    assert secrets == common - {"booty", "pears", "fools"}


def test_invalid_guess_costs_no_turn_and_a_rare_word_is_legal(play):
    output = play("guess", "spea", "zzzzz", "", "/what", "fjord", "fjord", "Pears", "spear")
    assert output.count("costs no turn") == 3
    assert "pears scores 5, but is only an anagram" in output
    assert re.search(r"1  fjord +1\n +2  pears +5\n", output)
    assert "You found spear in 3 guesses." in output


def test_deduced_letters_and_hints_are_shown_only_on_request(play):
    assert "Certainly" not in play("guess", "pears")
    assert "Certainly in:  a e p r s" in play("guess", "pears", show_letters=True)
    assert "Certainly in:  a e p r s" in play("guess", "pears", "/letters")
    assert "1 common word left. I would try spear." in play("guess", "pears", "/hint")


def test_review_compares_each_guess_with_the_best(game, play):
    targets = game.lexicon.get_words(game.lexicon.select_vocabulary("common"))
    first, last = review_game(game.lexicon, game.targets, ["xxxix", "spear"], "spear")
    assert (first.remaining, last.remaining) == (8, 0)
    (partition,) = [
        group
        for group in reference.partition_targets(first.best_guess, targets)
        if "spear" in group
    ]
    assert first.best_remaining == len(partition)
    assert first.best_mean_remaining < first.mean_remaining == pytest.approx((8 * 8 + 1) / 9)
    assert re.search(rf"xxxix +0 +8 +7.2 +{first.best_guess} ", play("guess", "xxxix", "/quit"))


def test_computer_finds_every_word_of_the_list(game, play):
    for secret in game.lexicon.words:
        assert f"I found {secret} in" in play("computer", *iter_responses(game, secret))
    assert "try the whole list" in play("computer", *iter_responses(game, "xxxix"))


def test_earlier_score_can_be_corrected(game, play):
    correct_score, *responses = iter_responses(game, "tubby")
    correction = f"{game.choose_guess([])}={correct_score}"
    assert "I found tubby" in play(
        "computer", "seven", (int(correct_score) + 1) % 5, correction, *responses
    )


def test_contradictory_scores_are_checked_against_the_secret(play):
    output = play("computer", *["4"] * 6, "quoth")
    assert "No word in the list fits" in output
    assert re.search(r"scores \d against quoth, not 4", output)


def test_versus_mode_gives_both_players_equal_turns(game, play):
    assert "A draw: we each needed 1 guess." in play("versus", "spear", "yes")
    assert "You found spear in 1 guess. You win." in play("versus", "spear", "0")
    assert f"I found {game.choose_guess([])} in 1 guess. I win." in play("versus", "crane", "yes")
    assert "You win" not in play("versus", "spear")
