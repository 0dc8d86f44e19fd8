"""A first build compiles its kernels in a child process while other tasks run."""

import random

import wordlore
from tests.support import require, run_query, spawn_cli, write_list
from wordlore.core.reporting import Reporter
from wordlore.tasks.stage import RunSettings


def test_a_multithreaded_first_build_equals_a_single_threaded_one(tmp_path, monkeypatch):
    require(RunSettings(tmp_path, Reporter(), threads=2).thread_count == 2, "use two or more cores")
    rng = random.Random(1)
    words = {"".join(rng.sample("abcdefghijklmnop", 5)) for _ in range(80)}
    word_file = write_list(tmp_path / "words.txt", sorted(words))
    expected, actual, cache_directory = (tmp_path / name for name in ("serial", "cold", "kernels"))
    wordlore.build(word_file, dataset=expected, shape="2x5", site=False, threads=1)

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache_directory))
    spawn_cli("build", word_file, "--dataset", actual, "--shape", "2x5", "--threads", 2)

    assert list(cache_directory.glob("*/filled")), "The compiler process did not finish."
    assert list(cache_directory.rglob("*.nbc"))
    assert (actual / "site/index.html").is_file()
    for table in ("ghost", "word_sets", "jotto_games", "jotto_mixture", "jotto_openings"):
        sql = f"from {table} order by all"
        assert run_query(actual, sql) == run_query(expected, sql) != []
