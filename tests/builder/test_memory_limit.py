"""The minimum --memory-limit gives the same tables as the default."""

import gzip
from pathlib import Path

import duckdb
import pytest

import wordlore
from tests.support import create_dataset, require, run_query, run_stage
from wordlore.builder.options import LimitOptions
from wordlore.core import paths
from wordlore.core.errors import WordloreError
from wordlore.core.resources import MIN_MEMORY, ResourceLimits
from wordlore.dataset.errors import translate_memory_errors
from wordlore.games.registry import TABLE_STAGES


def test_a_mid_sized_list_is_built_at_the_minimum_limit(tmp_path):
    lines = gzip.decompress(paths.DEFAULT_LIST.read_bytes()).decode().splitlines()
    words = [line.split("\t")[0] for line in lines[1::4]]
    options = {"site": False, "jotto_length": 3, "shape": ["2x3"]}
    wordlore.build(words, dataset=tmp_path / "default", **options)
    wordlore.build(words, dataset=tmp_path / "limited", memory_limit="32MB", **options)
    tables = {name for (name,) in run_query(tmp_path / "default", "show tables")}
    tables &= {name for stage in TABLE_STAGES for name in stage.public_relations}
    assert {"words", "ghost_positions", "ghost_cribs", "jotto_games", "letter_sets"} <= tables
    for table in tables:
        digest = f"select count(*), sum(hash(each_row)) from {table} as each_row"
        assert run_query(tmp_path / "limited", digest) == run_query(tmp_path / "default", digest), (
            table
        )


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["32MB", "40MB", "48MB", "250MB"])
def test_the_default_list_and_its_meanings_are_built_under_each_small_limit(tmp_path, limit):
    options = {"32MB": {}, "250MB": {"threads": 2}}.get(limit, {"site": False})
    wordlore.build(dataset=tmp_path, frequencies="wordfreq", memory_limit=limit, **options)
    assert run_query(tmp_path, "select base from definitions where word = 'geese' limit 1") == [
        ("goose",)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("language", "name"), [("de", "de_DE"), ("fr", "fr_FR")])
def test_a_hunspell_dictionarys_forms_are_the_same_in_64mb(tmp_path, language, name):
    file = Path(f"/usr/share/hunspell/{name}.dic")
    require(file.exists(), "install the Hunspell dictionaries that .ci/run names")
    options = {"language": language, "frequencies": "wordfreq", "stages": "fair"}
    wordlore.build(file, dataset=tmp_path / "default", **options)
    wordlore.build(file, dataset=tmp_path / "limited", memory_limit="64MB", threads=2, **options)
    for table in ("forms", "fair_words"):
        digest = f"select count(*), sum(hash(each_row)) from {table} as each_row"
        assert run_query(tmp_path / "limited", digest) == run_query(tmp_path / "default", digest), (
            table
        )


def test_the_last_task_starts_no_subprocess(tmp_path, monkeypatch):
    dataset = create_dataset(tmp_path, ["fjord", "waltz"])
    monkeypatch.setattr(
        "subprocess.Popen", lambda *_, **__: pytest.fail("A subprocess was started.")
    )
    run_stage(dataset, "sets", words=2, memory_limit="32MB")
    assert run_query(dataset, "select count(*) from word_sets") == [(1,)]


def test_a_limit_of_600mb_is_the_default():
    assert LimitOptions("600MB").get_limits(cores=4) == LimitOptions().get_limits(cores=4)


def test_an_out_of_memory_error_names_the_stage_and_a_larger_limit():
    connection = duckdb.connect(config={"memory_limit": "5MB"})
    expected_message = "32MB is too small for the test stage. Use --memory-limit 256MB"
    with (
        pytest.raises(WordloreError, match=expected_message),
        translate_memory_errors(ResourceLimits(MIN_MEMORY), "the test stage"),
    ):
        connection.execute("select list(range) from range(9000000)").fetchall()
