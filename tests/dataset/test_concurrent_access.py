"""Builds, queries and other clients at the same time."""

import duckdb
import pytest

import wordlore
from tests.dataset.support import (
    NAMES_AFTER_CHANGE,
    NEW_WORDS,
    OLD_WORDS,
    build,
    list_names,
    open_client,
    read_game_words,
    start_paused_build,
)
from tests.support import run_query


def test_running_build_allows_queries_and_rejects_a_second_build(dataset, new_list):
    with start_paused_build(dataset, new_list) as child, wordlore.connect(dataset) as early:
        assert read_game_words(dataset) == OLD_WORDS
        with pytest.raises(wordlore.WordloreError, match="Another build is already running"):
            build(dataset)
        child.communicate("\n", timeout=30)
        assert child.returncode == 0
        assert early.execute("select list(word order by word) from game").fetchall() == [
            (OLD_WORDS,)
        ]
        assert read_game_words(dataset) == NEW_WORDS


@pytest.mark.parametrize("read_only", [True, False])
def test_a_build_works_while_a_client_has_the_file_open(dataset, new_list, read_only):
    with open_client(dataset, read_only=read_only) as execute:
        assert read_game_words(dataset) == OLD_WORDS
        messages = build(dataset, new_list).messages
        assert read_game_words(dataset) == NEW_WORDS
        assert execute("select min(word) from game") == "[('ant',)]"
    assert ("open for writing" in messages) == (not read_only)
    assert list_names(dataset) == NAMES_AFTER_CHANGE


@pytest.mark.parametrize("read_only", [True, False])
def test_a_build_works_while_this_process_has_the_file_open(dataset, new_list, read_only):
    with duckdb.connect(dataset / "wordlore.duckdb", read_only=read_only):
        assert read_game_words(dataset) == OLD_WORDS
        build(dataset, new_list)
        assert read_game_words(dataset) == NEW_WORDS


def test_changes_in_a_client_wal_survive_a_build(dataset, new_list):
    with open_client(dataset, read_only=False) as execute:
        execute("create table mine as select 42")
        assert "wordlore.duckdb.wal" in list_names(dataset)
        assert run_query(dataset, "from mine") == [(42,)]
        build(dataset, new_list)
    assert (run_query(dataset, "from mine"), list_names(dataset)) == ([(42,)], NAMES_AFTER_CHANGE)


def test_client_write_during_a_build_is_backed_up(dataset, new_list):
    with start_paused_build(dataset, new_list) as child:
        with open_client(dataset, read_only=False) as execute:
            execute("create table mine as select 42")
        _, messages = child.communicate("\n", timeout=30)
    (backup,) = dataset.glob("wordlore-replaced-*.duckdb")
    assert backup.name in messages
    assert (read_game_words(dataset), run_query(backup, "from mine")) == (NEW_WORDS, [(42,)])


def test_write_to_the_replaced_file_does_not_corrupt_the_new_one(dataset, new_list):
    with open_client(dataset, read_only=False) as execute:
        build(dataset, new_list)
        execute("create table late as select 42")
    assert read_game_words(dataset) == NEW_WORDS
    assert "earlier copy" in build(dataset).messages
    with open_client(dataset, read_only=True) as execute:
        assert execute("select min(word) from game") == "[('bear',)]"
