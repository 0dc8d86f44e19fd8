"""`play ghost`, with moves piped to standard input."""

import pytest

from tests.games.ghost.support import build_ghost_dataset
from tests.support import run_cli

TWO_PEOPLE = ("person:Ann", "person:Bo")


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return build_ghost_dataset(tmp_path_factory.mktemp("play"), ["lynch", "lynx", "lynxes", "żuki"])


@pytest.fixture
def play_game(dataset):
    def play_game(user_input, *arguments):
        lines = "".join(f"{line}\n" for line in user_input.split(" "))
        return run_cli("play", "ghost", *arguments, "--dataset", dataset, stdin=lines).stdout

    return play_game


def test_completed_word_ends_the_round(play_game):
    output = play_game("l y N x", *TWO_PEOPLE)
    assert '"lynx" is a word. Bo loses the round.\nBo has G.\n\nRound 2: Bo, then Ann.' in output
    assert output.endswith("stops here: Ann has no letters and Bo has G.\n")


def test_must_challenge_lets_play_pass_an_unchallenged_word(play_game):
    output = play_game("l y n x e s !", *TWO_PEOPLE, "--must-challenge")
    assert '"lynx" is a word' not in output
    assert 'Ann challenges Bo.\n"lynxes" is a word. Bo loses' in output


def test_computer_challenges_a_completed_word(play_game):
    output = play_game("l y n x", "--must-challenge", *["person"] * 4, "perfect")
    assert 'perfect challenges person 4.\n"lynx" is a word. person 4 loses' in output


def test_computer_challenges_a_bluff(play_game):
    assert '"lynx" is not a word that starts with "x". person loses' in play_game("x lynx")
    assert '"xxxx" is not among the words of 4 or more letters. person loses' in play_game("x xxxx")


def test_player_who_extends_a_bluff_loses_the_challenge(play_game):
    assert "No word was named. Bo loses" in play_game("x x ! ", *TWO_PEOPLE)


def test_wrong_challenge_loses(play_game):
    assert 'The word was "żuki". person loses' in play_game("Ż !")
    assert 'The word was "lynx". Bo loses' in play_game("l ! LYNX", *TWO_PEOPLE)


def test_invalid_input_prompts_again_without_penalty(play_game):
    output = play_game("! 7 ly  \x1b[2J l", *TWO_PEOPLE)
    assert "nothing to challenge" in output
    assert "'7' is not in the dataset's alphabet" in output
    assert "\x1b" not in output
    assert output.count("plays") == 1
    assert "Ann plays l: l" in output


def test_super_prepends_and_superduper_reverses(play_game):
    assert "Ann plays l: lyn" not in play_game("n y lyn", *TWO_PEOPLE, "--variant", "super")
    assert "Ann plays l: lyn" in play_game("n yn lyn", *TWO_PEOPLE, "--variant", "super")
    assert "Ann plays l: lyn" in play_game("n y lyn", *TWO_PEOPLE, "--variant", "superduper")


def test_xghost_inserts_a_letter_anywhere(play_game):
    output = play_game("l x lnx lxny lynx", *TWO_PEOPLE, "--variant", "xghost")
    assert 'Bo plays y: lynx\n"lynx" is a word. Bo loses' in output
    assert output.count("plays") == 4


def test_spook_uses_a_pool_but_challenges_need_a_valid_word(play_game):
    output = play_game("x n y l x ! xnyl x ! lynx", *TWO_PEOPLE, "--variant", "spook")
    assert 'Bo plays l: lnxy\nThe letters spell "lynx". Bo loses' in output
    assert '"xnyl" is not among the words of 4 or more letters. Bo loses' in output
    assert 'The word was "lynx". Bo loses' in output


def test_word_overrides_change_which_words_end_the_round(play_game):
    output = play_game("l y n x e l ! lynx", *TWO_PEOPLE, "--ban", "lynx", "--allow", "lynxe")
    assert '"lynxe" is a word. Ann loses' in output
    assert '"lynx" is banned at this table. Bo loses' in output


def test_fifth_loss_eliminates_a_player_as_the_opener_rotates(play_game):
    # Whoever opens bluffs, and concedes the next player's challenge.
    output = play_game(" ".join(["x ! "] * 14), *TWO_PEOPLE, "person:Cy")
    openers = [
        line.split()[2].strip(",") for line in output.splitlines() if line.startswith("Round")
    ]
    assert openers == ["Ann", "Bo", "Cy"] * 4 + ["Ann", "Bo"]
    assert "Ann has G-H-O-S-T, and is out.\n\nRound 14: Bo, then Cy." in output
    assert output.endswith("Cy wins the game.\n")


def test_same_seed_repeats_the_game(play_game):
    first, repeated, other = (
        play_game("", "random", "random", "--seed", seed) for seed in (1, 1, 2)
    )
    assert first == repeated != other


def test_players_option_adds_computer_seats(play_game):
    assert "person, then random 2, then random 3" in play_game(
        "", "--players", 3, "--level", "random"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["perfet"], "SEAT must be person"),
        (["person"] * 9, "at most 8 seats"),
        (["person"] * 3 + ["--players", 2], "--players is 2"),
        (["--vocabulary", "common"], "no 'common' vocabulary"),
        (["--min-length", 9], "No valid words remain with --min-length 9"),
    ],
)
def test_invalid_arguments_fail_before_any_output(dataset, arguments, message):
    result = run_cli("play", "ghost", *arguments, "--dataset", dataset, fails=True)
    assert message in result.stderr
    assert not result.stdout
