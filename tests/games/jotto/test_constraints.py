"""The options --targets-file, --first-guess and --consistent."""

import shutil

import pytest

import wordlore
from tests.games.jotto import reference
from tests.support import create_dataset, get_setting, run_cli, run_stage
from wordlore.core.errors import WordloreError


@pytest.fixture
def dataset(small_dataset, tmp_path):
    return shutil.copytree(small_dataset, tmp_path / "dataset")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", b"spear\nfjord\ncrane\n"),
        ("a.txt", "SPEAR\r\n\r\nFjörd \r\nCRANE\r\ncrane".encode("utf-16")),
        ("a.csv", b"day;word\n1;spear\n2;fjord\n3;crane\n"),
        ("a.json", b'["spear", "fjord", "crane"]'),
    ],
)
def test_targets_file_accepts_any_word_list_format(dataset, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    result = run_cli("jotto", "--targets-file", tmp_path / name, "--dataset", dataset)
    assert "For 3 targets of 5 letters" in result.stdout
    assert "left out" not in result.stderr
    assert reference.load_games(dataset).keys() == {"spear", "fjord", "crane"}


def test_hint_and_play_use_the_targets_file(dataset, tmp_path):
    (tmp_path / "a.txt").write_text("spear\nzzzzz\ncrane\ncat\n")
    result = run_cli("jotto", "--targets-file", tmp_path / "a.txt", "--dataset", dataset)
    assert "line 2 ('zzzzz') and line 4 ('cat')" in result.stderr
    assert get_setting(dataset, "targets") == "common"

    hint = wordlore.hint_jotto(dataset=dataset)
    assert (hint.possible, hint.strategy_guess) == (["crane", "spear"], "crane")
    common_hint = wordlore.hint_jotto(vocabulary="common", dataset=dataset)
    assert (len(common_hint.possible), common_hint.strategy_guess) == (9, None)
    assert wordlore.hint_jotto({"glass": 5, "crane": 1}, dataset=dataset).is_widened
    play_result = run_cli(
        "play", "jotto", "--level", "expert", "--dataset", dataset, stdin="spear\ncrane\n"
    )
    assert "You found" in play_result.stdout


def test_invalid_targets_file_fails_and_keeps_the_dataset(dataset, tmp_path):
    original_games = reference.load_games(dataset)
    (file := tmp_path / "a.txt").write_text("zzzzz\ncat\n")
    with pytest.raises(WordloreError, match="has no word of 5 letters that is in the list"):
        run_stage(dataset, "jotto", targets_file=file)
    with pytest.raises(WordloreError, match=r"--targets\b"):
        run_stage(dataset, "jotto", targets_file=file, targets="all")
    assert reference.load_games(dataset) == original_games


def test_every_tree_plays_the_first_guesses_in_order(dataset):
    flags = ["--first-guess", "SPEAR", "--first-guess", "fjord,spear", "--consistent"]
    headline = run_cli("jotto", *flags, "--dataset", dataset).stdout
    assert "open with spear" in headline
    assert "optimal under --first-guess and --consistent" in " ".join(headline.split())
    mixture_games = [games for _, games in reference.load_mixture(dataset).values()]
    for games in (reference.load_games(dataset), *mixture_games):
        assert games.pop("spear") == ["spear"]
        assert games["pears"] == ["spear", "fjord", "pears"]
        assert {tuple(game[:2]) for game in games.values()} == {("spear", "fjord")}


@pytest.mark.usefixtures("stub_simplemma")
def test_first_guesses_may_cover_all_targets_in_a_non_latin_script(tmp_path):
    dataset = create_dataset(tmp_path, ["кот", "ток"], language="ru")
    run_stage(dataset, "jotto", length=3, first_guess=["ТОК", "кот"])
    assert reference.load_games(dataset, 3) == {"ток": ["ток"], "кот": ["ток", "кот"]}


@pytest.mark.parametrize("word", ["zzzzz", "cat", "cr4ne"])
def test_first_guess_must_be_a_word_of_the_game(dataset, word):
    with pytest.raises(WordloreError, match=f"a word of the list with 5 letters, not '{word}'"):
        run_stage(dataset, "jotto", first_guess=word)
