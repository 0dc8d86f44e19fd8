"""A database file that is truncated, or has a corrupt block."""

import os

import pytest

import wordlore
from tests.dataset.support import NEW_WORDS, build, read_game_words, read_snapshot
from tests.query.support import run_sql
from tests.support import run_query
from wordlore import WordloreError


def truncate_database(dataset, size):
    file = dataset / "wordlore.duckdb"
    file.write_bytes(file.read_bytes()[:size])
    return file.read_bytes()


@pytest.mark.parametrize("size", [0, 100, 20_000, -768 * 1024])
def test_truncated_file_is_an_error_until_force_rebuilds_it(dataset, new_list, size):
    build(dataset, padding_rows=100_000)
    truncated, before = truncate_database(dataset, size), read_snapshot(dataset)
    for attempt in (read_game_words, build, wordlore.status):
        with pytest.raises(WordloreError, match=r"is corrupt\. `wordlore build --force` rebuilds"):
            attempt(dataset)
    assert read_snapshot(dataset) == before
    assert "is kept as" in build(dataset, new_list, force=True).messages
    assert read_game_words(dataset) == NEW_WORDS
    assert [f.read_bytes() for f in dataset.glob("wordlore-replaced-*")] == [truncated]


def test_a_published_file_has_all_of_its_blocks(dataset):
    for padding_rows in (300_000, 0, 100_000):  # Dropped tables leave free blocks at the end.
        build(dataset, padding_rows=padding_rows)
        [(size,)] = run_query(
            dataset, "select max(total_blocks * block_size) from pragma_database_size()"
        )
        assert (dataset / "wordlore.duckdb").stat().st_size >= size


def test_force_recovers_the_options_of_a_corrupt_file(dataset):
    build(dataset, game_length=5, padding_rows=100_000)
    truncate_database(dataset, -768 * 1024)
    build(dataset, force=True)
    assert read_game_words(dataset) == ["horse"]


def test_force_does_not_replace_an_unrecoverable_list_with_the_default(dataset):
    truncate_database(dataset, 20_000)
    before = read_snapshot(dataset)
    with pytest.raises(WordloreError, match="corrupt, and its options are unreadable"):
        build(dataset, force=True)
    assert read_snapshot(dataset) == before


def test_corrupt_block_is_reported_when_read(dataset):
    build(dataset, padding_rows=400_000)
    with (dataset / "wordlore.duckdb").open("r+b") as file:
        file.seek(file.seek(0, os.SEEK_END) * 3 // 4)
        file.write(b"rot" * 100)
    with pytest.raises(WordloreError, match="is corrupt"):
        run_sql(dataset, "select max(columns(*)[2:]) from game_work.padding")
