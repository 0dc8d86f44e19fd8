"""wordlore.toml: precedence, paths and error messages."""

from pathlib import Path

import pytest

import wordlore
from tests.dataset.support import OLD_WORDS, read_game_words
from tests.support import get_setting, run_cli, write_list
from wordlore.project.config import find_config

DATASET = Path("data/build")


def test_flag_overrides_the_file_for_one_command(project):
    project("game-length = 4")
    wordlore.build(game_length=5, site_name="Club")
    assert (DATASET / "site/index").read_text() == "Club: horse"
    assert wordlore.status().not_in_config == {"site-name": "Club"}
    assert "The next build resets site-name, which" in run_cli("status").stdout
    wordlore.build()
    assert (DATASET / "site/index").read_text() == "Toy: bear horse"


def test_missing_input_file_warns_and_uses_the_stored_copy(project):
    project()
    wordlore.build()
    Path("old.txt").unlink()
    assert (
        "Warning: Cannot find old.txt; using the copy stored in the dataset."
        in run_cli("build").stderr
    )
    assert read_game_words(DATASET) == OLD_WORDS
    run_cli("check", "--strict", fails=True)


def test_removed_key_returns_to_its_default_even_if_a_flag_set_it_first(project):
    project()
    wordlore.build(game_length=5)
    project("game-length = 5")
    wordlore.build()
    project()
    wordlore.build()
    assert read_game_words(DATASET) == OLD_WORDS


def test_input_files_are_reread(project):
    project('exclude = ["no.txt"]')
    write_list(Path("no.txt"), ["ant"])
    wordlore.build()
    write_list(Path("no.txt"), ["bear"])
    reasons = [stage.reason for stage in wordlore.status().stages]
    assert reasons == [
        None,
        "no.txt changed",
        "it depends on normalise",
        "it depends on normalise and game",
    ]
    wordlore.build()
    assert read_game_words(DATASET) == ["ant", "horse"]


def test_paths_are_relative_to_the_file_for_every_command(project, tmp_path, monkeypatch):
    file = project('dataset = "out"', 'language = "fr"', 'temp-dir = "temp"')
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    run_cli("ingest", "--config", "../wordlore.toml")
    run_cli("normalise", "--config", file)
    assert get_setting(tmp_path / "out", "language") == "fr"
    for arguments, directory in ((["--config", file], "."), ([], tmp_path)):
        assert "horse" in run_cli("sql", "from words", *arguments, cwd=directory).stdout
    assert "no dataset in x" in run_cli("status", "--dataset", "x", fails=True).stderr
    assert not any(Path().iterdir())


def test_utf16_file_is_rejected(tmp_path):
    (tmp_path / "wordlore.toml").write_text('site-name = "Société"', encoding="utf-16")
    assert "Save it as UTF-8" in run_cli("build", cwd=tmp_path, fails=True).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_crlf_and_a_byte_order_mark_are_accepted(tmp_path, encoding):
    text = 'site-name = "Société des élèves"\r\nno-downloads = true\r\ncolumn = 2\r\n'
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    values = {"site_name": "Société des élèves", "downloads": False, "column": 2}
    assert find_config(tmp_path / "a.toml").values == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('langauge = "fr"', "Did you mean language?"),
        ("min_length = 3", "Did you mean min-length?"),
        ('files = ["a.txt"]', "Did you mean lists?"),
        ('effort = "3"', 'effort takes an integer, not "3"'),
        ("players = [2, true]", "players takes an integer or an array"),
        ('language = ["fr"]', "language takes a quoted string"),
        ('strict = "yes"', "strict takes true or false"),
        ("effort = 9", "wordlore.toml: --effort takes a whole number from 1 to 5"),
        ('lists = "none.txt"', "wordlore.toml: Cannot read none.txt"),
        ("[ghost]\nmin-length = 3", "Remove [ghost]"),
        ("language = fr", "line 1"),
    ],
)
def test_invalid_file_is_explained_and_nothing_is_written(tmp_path, text, message):
    (tmp_path / "wordlore.toml").write_text(text)
    assert message in run_cli("build", cwd=tmp_path, fails=True).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["wordlore.toml"]
