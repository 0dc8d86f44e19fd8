"""A small --memory-limit does not change the site's contents."""

import duckdb
import pytest

import wordlore
from tests.games.sets.reference import generate_words
from tests.support import run_query, run_stage


@pytest.mark.slow
def test_many_shapes_are_diffed_and_exported_under_the_minimum_memory_limit(tmp_path):
    shapes = [f"{words}x3" for words in range(2, 8)]
    words = generate_words(30, 3)
    wordlore.build(words, dataset=tmp_path / "before", shape=shapes, site=False)
    options = {"memory_limit": "32MB", "since": tmp_path / "before"}
    wordlore.build(words[1:], dataset=tmp_path, shape=shapes, **options)
    count_query = "select count(*) from shape_sets where ? in words"
    [(removed_count,)] = run_query(tmp_path / "before", count_query, words[0])
    assert f"({removed_count:,})" in (tmp_path / "site/changes/index.html").read_text()
    download = str(tmp_path / "site/downloads/shape_sets.parquet")
    rows = run_query(tmp_path, "select shape, words from read_parquet(?)", download)
    assert rows == run_query(tmp_path, "select shape, words from shape_sets order by all")
    assert len({shape for shape, _ in rows}) > 4


@pytest.mark.slow
def test_site_build_replaces_views_from_release_0_2(tmp_path):
    path = wordlore.build(generate_words(30, 3), dataset=tmp_path, shape=["2x3"], site=False)
    sets = run_query(tmp_path, "from shape_sets")
    with duckdb.connect(path) as connection:
        connection.execute("create table sets_work.old_rows as from sets_work.word_sets_1")
        connection.execute(
            "create or replace view sets_work.word_sets_1 as from sets_work.old_rows"
        )
        connection.execute("drop table sets_work.spellings_1; delete from sets_work.old_rows")
    run_stage(tmp_path, "site")
    assert run_query(tmp_path, "from shape_sets") == sets != []
