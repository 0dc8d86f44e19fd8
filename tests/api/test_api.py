import logging
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import wordlore
from tests.dataset.support import OLD_WORDS, read_game_words
from tests.support import run_query


def test_build_takes_flags_as_keywords_and_logs_instead_of_printing(
    dataset, new_list, caplog, capfd
):
    path = wordlore.build(new_list, dataset=str(dataset), game_length=5, threads=1)
    assert (path, read_game_words(path)) == (dataset / "wordlore.duckdb", ["moose", "zebra"])
    with caplog.at_level(logging.INFO, "wordlore"):
        wordlore.build(dataset=dataset, forget="game_length", verbose=True)
    assert "ingest: skipped" in caplog.text
    assert len(read_game_words(dataset)) == 3
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lenght": 4}, "--lenght is not an option"),
        ({"forget": ["colour"]}, "--colour is not an option"),
        ({"game_length": 0}, "--game-length takes a whole number from 1 to 9"),
        ({"threads": 0}, "--threads takes"),
    ],
)
def test_invalid_option_raises_before_anything_is_written(toy_stages, tmp_path, options, message):
    with pytest.raises(wordlore.WordloreError, match=message):
        wordlore.build(dataset=tmp_path / "new", **options)
    assert not (tmp_path / "new").exists()


def test_connection_and_its_cursors_are_read_only(dataset):
    with wordlore.connect(dataset) as connection:
        for client in (connection, connection.cursor()):
            client.execute("create temp table scratch_table as select shout(word) from game_view")
            assert client.execute("from scratch_table").fetchall() == [
                (word.upper(),) for word in OLD_WORDS
            ]
            with pytest.raises(duckdb.Error, match="read-only"):
                client.execute("delete from game")


def test_connect_to_a_missing_dataset_creates_no_directory(tmp_path):
    with pytest.raises(wordlore.WordloreError, match="Run `wordlore build`"):
        wordlore.connect(tmp_path / "none")
    assert not (tmp_path / "none").exists()


def test_importing_the_package_loads_no_slow_library():
    code = "import sys, wordlore; print({'duckdb', 'pyarrow', 'numpy', 'typer'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_connection_spills_to_a_temporary_directory(dataset):
    with wordlore.connect(dataset) as connection:
        connection.execute("set memory_limit = '40MB'; set threads = 1")
        connection.execute("create temp table big as select md5(range::text) from range(2_000_000)")
        ((directory,),) = connection.execute("select current_setting('temp_directory')").fetchall()
        assert any(Path(directory).iterdir())
    assert not Path(directory).exists()


def test_build_accepts_in_memory_words_and_counts(dataset):
    wordlore.build(["word", "true", "élan", "two words"], dataset=dataset)
    assert read_game_words(dataset) == ["elan", "true", "word"]
    wordlore.build({"rare": 1, "frequent": 900}, dataset=dataset)
    assert run_query(dataset, "select word from words order by rank") == [("frequent",), ("rare",)]
    with pytest.raises(wordlore.WordloreError, match="must contain strings"):
        wordlore.build([1, 2], dataset=dataset)


def test_every_exported_name_resolves():
    assert all(getattr(wordlore, name) for name in wordlore.__all__)
    assert not hasattr(wordlore, "Unknown")
