"""The cache of simplemma's dictionary, and the tasks that need it."""

import platformdirs
import pytest

import wordlore
from tests.support import run_query
from wordlore.lexicon.normalise import base_forms, lemma_cache


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    directory = tmp_path / "cache"
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: directory)
    return directory


@pytest.fixture
def load_calls(monkeypatch):
    """Replace simplemma's dictionary by a small one, and record each time that it is loaded."""
    calls = []

    def load_dictionary(code, is_low_memory):
        calls.append(code)
        return {"cheval": "cheval", "chevaux": "cheval", "yeux": "œil"}

    monkeypatch.setattr(lemma_cache, "_load_dictionary", load_dictionary)
    return calls


def assert_builds_forms(dataset):
    wordlore.build(["cheval", "chevaux", "yeux"], dataset=dataset, stages="fair", language="fr")
    assert run_query(dataset, "select word, base from forms order by word") == [
        ("cheval", "cheval"),
        ("chevaux", "cheval"),
        ("yeux", "oeil"),
    ]


def test_second_build_does_not_load_the_dictionary(tmp_path, cache_directory, load_calls):
    assert_builds_forms(tmp_path / "first")
    assert_builds_forms(tmp_path / "second")
    assert load_calls == ["fr"]


@pytest.mark.parametrize("size", [0, 200])
def test_truncated_file_is_replaced(tmp_path, cache_directory, load_calls, size):
    assert_builds_forms(tmp_path / "first")
    [file] = cache_directory.iterdir()
    contents = file.read_bytes()
    file.write_bytes(contents[:size])
    assert_builds_forms(tmp_path / "second")
    assert file.read_bytes() == contents


def test_unwritable_cache_loads_the_dictionary_once_per_build(
    tmp_path, cache_directory, load_calls
):
    cache_directory.write_text("A file prevents the directory from being created.")
    assert_builds_forms(tmp_path / "dataset")
    assert load_calls == ["fr"]


@pytest.mark.parametrize("max_unfiltered_words", [0, 100])
def test_ghost_finds_only_the_forms_that_inherit_an_offensive_flag(
    tmp_path, monkeypatch, max_unfiltered_words
):
    monkeypatch.setattr(base_forms, "_MAX_UNFILTERED_WORDS", max_unfiltered_words)
    marks = tmp_path / "marks.txt"
    marks.write_text("cheval\nfaxer\nporter")
    words = ["cheval", "chevaux", "faxer", "faxez", "porter", "porte", "portes", "table"]
    dataset = tmp_path / "dataset"
    wordlore.build(
        words, dataset=dataset, stages="ghost", players=2, language="fr", offensive=marks
    )
    offensive = run_query(dataset, "select list(word order by word) from words where is_offensive")
    assert offensive == [(["cheval", "chevaux", "faxer", "faxez", "porter"],)]
    assert run_query(dataset, "from duckdb_tables() where table_name = 'forms'") == []
