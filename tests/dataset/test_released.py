"""Datasets that released versions really wrote.

Each file in `released/` is the work of the release that it is named after: a list of 29 entries
with tiers, built with the options of REMEMBERED, to which a client then added the table `my_notes`.
"""

import lzma
from pathlib import Path

import duckdb
import pytest

import wordlore
from tests.support import get_setting, run_cli, run_query, write_list
from wordlore.dataset import schema

REMEMBERED = {"language": "en", "players": [2, 3], "variant": ["super"], "site-name": "Our club"}
#: The answers that no release may change. Which of two equal choices a solver makes may change.
ANSWERS = [
    "select word, length, tier, rank, is_offensive from words",
    "select source, line, text, reason from rejects",
    "select variant, min_length, vocabulary, players, prefix, outcome, plies from ghost_positions",
    "select groups, unused_letters, tier from letter_sets",
    "select words, unused_letters, tier from word_sets",
    "select target from jotto_games",
    "from my_notes",
]


@pytest.fixture(params=["0.1", "0.2", "0.3", "0.4"])
def released(request, tmp_path):
    packed = Path(__file__).parent / f"released/{request.param}.duckdb.xz"
    (tmp_path / "old").mkdir()
    (tmp_path / "old/wordlore.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    return tmp_path / "old"


def as_stored(dataset, queries):
    with duckdb.connect(dataset / "wordlore.duckdb", read_only=True) as plain:
        return [plain.execute(f"{sql} order by all").fetchall() for sql in queries]


def test_every_table_and_every_reader_works_and_the_file_stays_as_it_is(released, tmp_path):
    before = (released / "wordlore.duckdb").read_bytes()
    (columns,) = as_stored(
        released,
        [
            "select table_name, string_agg(format('\"{}\"', column_name)) from duckdb_columns() "
            "where schema_name = 'main' and not internal and table_name != 'settings' group by all"
        ],
    )
    queries = [f"select {names} from {table}" for table, names in columns]
    with wordlore.connect(released) as connection:
        read = [connection.execute(f"{sql} order by all").fetchall() for sql in queries]
    assert len(read) in (12, 18, 20, 23)  # In each release.
    assert read == as_stored(released, queries)
    for arguments, stdin, expected in [
        (["hint", "ghost", "gh"], "", "gho"),
        (["hint", "ghost", "os", "--variant", "super"], "", "hos"),
        (["hint", "jotto", "crane=2"], "", "slate"),
        (["play", "jotto", "--seed", "1"], "crane\n", "crane"),
        (["sets", "--words", "3", "--include", "fjord"], "", "nymph"),
        (["sql", "--example", "sets_commonest_words"], "", "waltz"),
        (["status"], "", "built by Wordlore 0."),
        (["status"], "", "ghost        out of date: Wordlore itself has changed"),
        (["diff", released], "", "Word sets: no change"),
        (["export", tmp_path / "tables"], "", "words.parquet"),
    ]:
        assert expected in run_cli(*arguments, "--dataset", released, stdin=stdin).stdout, arguments
    result = run_cli("sql", "from best_covers", "--dataset", released, fails=True)
    assert "Run `wordlore build` to add it." in result.stderr
    assert (released / "wordlore.duckdb").read_bytes() == before


def test_its_site_can_be_made_and_a_rebuild_keeps_its_list_options_and_answers(released):
    answers = as_stored(released, ANSWERS)
    run_cli("ingest", "--dataset", released)
    limits = run_query(released, "select options from internal.stages where stage = 'limits'")
    assert "64MB" in limits[0][0]
    # That limit would give each stage a process of its own, which takes longer.
    run_cli("site", "--site-name", "Our club", "--memory-limit", "1GB", "--dataset", released)
    assert "Our club" in (released / "site/index.html").read_text()
    wordlore.build(dataset=released, site=False)
    assert as_stored(released, ANSWERS) == answers
    assert REMEMBERED.items() <= wordlore.status(released).options.items()
    assert get_setting(released, "min_length") == "3"
    assert get_setting(released, "format_version") == str(schema.FORMAT_VERSION)


def test_a_rebuild_says_what_changed_since_it(released, tmp_path):
    [(word,)] = run_query(released, "select min(word) from words where length = 5")
    bans = write_list(tmp_path / "bans.txt", [word])
    report = wordlore.check(dataset=released, exclude=bans, memory_limit="1GB")
    assert any(line.endswith(f"{word} is banned.") for line in report.news)
