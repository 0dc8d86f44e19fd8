"""The stored positions of classic, super and superduper Ghost, and the ghost stage's output."""

import os
import subprocess
import sys
from string import ascii_lowercase

import duckdb
import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import build_ghost_dataset, fetch_positions, generate_words
from tests.support import ROOT, create_dataset, run_cli, run_query, run_stage
from wordlore.core.errors import WordloreError
from wordlore.dataset.storage import get_database_path
from wordlore.games.ghost.solver import retrograde

VARIANTS = ("classic", "super", "superduper")
LONG_PREFIX = "ab" * 9
LONG_WORDS = [
    LONG_PREFIX,
    LONG_PREFIX + "ab",
    LONG_PREFIX + "bab",
    LONG_PREFIX[:15] + "a",
    LONG_PREFIX[:14] + "bb",
    "b" * 40,
]


@pytest.mark.parametrize(
    ("words", "min_length", "players"),
    [
        (generate_words(1, 60, "abż𐐨", (1, 7)), 1, 3),  # UTF-8 letters of one to four bytes.
        (generate_words(2, 60, "abż𐐨", (1, 7)), 3, 5),
        (LONG_WORDS, 4, 8),
        (["किक", "ककि", "किकि", "कखिक"], 3, 3),  # Combining marks reverse as letters.
        (["a"], 1, 3),
    ],
    ids=["short", "random", "long", "marks", "one letter"],
)
def test_positions_match_the_reference_solver(tmp_path, words, min_length, players):
    dataset = build_ghost_dataset(
        tmp_path, words, min_length=min_length, players=[players], variant=VARIANTS
    )
    for variant in VARIANTS:
        for player_count in (2, players):
            expected = ReferenceGhost(words, variant, min_length, player_count).list_rows()
            assert fetch_positions(dataset, variant, player_count) == expected


def test_partitioning_does_not_change_results(tmp_path, monkeypatch):
    def solve_and_fetch_tables(directory):
        dataset = build_ghost_dataset(tmp_path / directory, words, min_length=2, players=[3])
        names = ("ghost_positions", "ghost_margins", "ghost_cribs")
        return [run_query(dataset, f"from {name} order by all") for name in names]

    words, calls = generate_words(4, 300, "abcde"), []
    solve_partition = retrograde.RetrogradeSolver._solve_partition
    expected = solve_and_fetch_tables("unpartitioned")
    monkeypatch.setattr(retrograde, "MAX_PARTITION_WORDS", 20)
    monkeypatch.setattr(
        retrograde.RetrogradeSolver,
        "_solve_partition",
        lambda *arguments: calls.append(arguments) or solve_partition(*arguments),
    )
    assert solve_and_fetch_tables("partitioned") == expected
    assert len(calls) > 2


def test_labelling_in_hash_buckets_does_not_change_results(tmp_path, monkeypatch):
    for name in (
        "_RECURSIVE_BYTES_PER_WORD",
        "_LABEL_BYTES_PER_ROW",
        "_REACHABILITY_BYTES_PER_ROW",
        "_INSERT_BYTES_PER_ROW",
    ):
        monkeypatch.setattr(retrograde, name, 10**9 // 50)
    words = generate_words(5, 150, "abcd", (2, 6))
    dataset = build_ghost_dataset(
        tmp_path, words, min_length=3, players=[3], variant=["superduper"]
    )
    for variant in ("classic", "superduper"):
        assert (
            fetch_positions(dataset, variant, 3) == ReferenceGhost(words, variant, 3, 3).list_rows()
        )


@pytest.mark.slow
def test_low_memory_error_suggests_a_sufficient_limit(tmp_path):
    words = [
        "n" + suffix for suffix in generate_words(1, 200_000, ascii_lowercase, (4, 7))[:140_000]
    ]
    dataset, players = create_dataset(tmp_path, words), [*range(2, 9)]
    expected_error = (
        "for the ghost stage, as 140,000 words start with n. Use --memory-limit 34MB or more"
    )
    with pytest.raises(WordloreError, match=expected_error):
        run_stage(dataset, "ghost", players=players, memory_limit="32MB")
    run_stage(dataset, "ghost", players=players, memory_limit="34MB")
    assert run_query(dataset, "select count(*) from ghost where is_word") == [(140_000,)]


def test_every_min_length_is_stored_and_the_first_is_the_default(tmp_path):
    words = ["flu", "flue", "lynx", "lynch"]
    dataset = create_dataset(tmp_path, words)
    result = run_cli("ghost", "--min-length", "4,3,9", "--variant", "spook", "--dataset", dataset)
    assert result.stdout.splitlines() == [
        "Ghost: the first player wins by opening with f (11 positions, minimum length 4).",
        "Ghost, spook: the first player wins by opening with e, f, u or x (minimum length 4).",
        "Ghost: the second player wins, whatever the opening (11 positions, minimum length 3).",
        "Ghost, spook: the first player wins by opening with e, f, u or x (minimum length 3).",
        "Ghost: there is no game, as no word has 9 letters or more. Try a lower --min-length.",
    ]
    for table in ("ghost_positions", "ghost_margins", "ghost_cribs", "ghost_searches"):
        assert run_query(dataset, f"select distinct min_length from {table} order by 1") == [
            (3,),
            (4,),
        ]
    assert fetch_positions(dataset, min_length=3) == ReferenceGhost(words, min_length=3).list_rows()
    assert run_query(dataset, "select distinct min_length from ghost") == [(4,)]
    assert "words of 4 or more" in run_cli("hint", "ghost", "--dataset", dataset).stdout


def test_large_superghost_position_count_is_reported(tmp_path, monkeypatch):
    dataset = create_dataset(tmp_path, [*LONG_WORDS, *generate_words(1, 3, "abcdefgh", (60, 60))])
    arguments = ("ghost", "--variant", "super", "--players", 2, "--force", "--dataset", dataset)
    assert "Superghost has" not in run_cli(*arguments).stderr
    monkeypatch.setattr("wordlore.games.ghost.solver.tasks._LARGE_POSITION_COUNT", 1000)
    position_count = len(fetch_positions(dataset, "super"))
    assert f"Superghost has {position_count:,} positions" in run_cli(*arguments).stderr


def test_each_vocabulary_is_solved_independently(tmp_path):
    tiers = {"lynx": "common", "lynch": "familiar", "lyre": "rare", "lynxes": "rare"}
    dataset = build_ghost_dataset(tmp_path, tiers, players=[3])
    for vocabulary, word_count in (("common", 1), ("familiar", 2), ("all", 4)):
        for players in (2, 3):
            expected = ReferenceGhost(list(tiers)[:word_count], players=players).list_rows()
            assert fetch_positions(dataset, players=players, vocabulary=vocabulary) == expected
    assert run_query(dataset, "select distinct variant, vocabulary, players from ghost") == [
        ("classic", "all", 2)
    ]


def test_rule_sets_omit_a_vocabulary_without_valid_words(tmp_path):
    dataset = build_ghost_dataset(
        tmp_path, {"cat": "common", "lynx": "familiar"}, variant=["super"]
    )
    assert run_query(dataset, "select * exclude (is_readable) from ghost_work.rule_sets") == [
        (variant, 4, vocabulary, 2)
        for variant in ("classic", "super")
        for vocabulary in ("familiar", "all")
    ]


def test_results_do_not_depend_on_word_row_order(tmp_path):
    words = ["flu", "flue", "fluent", "fluff", "flux", "able", "ably", "zebra"]
    dataset = create_dataset(tmp_path, words)
    with duckdb.connect(get_database_path(dataset)) as connection:
        connection.execute("create or replace table words as from words order by md5(word)")
    run_stage(dataset, "ghost")
    assert fetch_positions(dataset) == ReferenceGhost(words).list_rows()


def test_summary_reports_a_list_without_valid_words(tmp_path):
    dataset = create_dataset(tmp_path, ["cat", "dog"])
    result = run_cli("ghost", "--variant", "super", "--dataset", dataset)
    assert "no word has 4 letters or more" in result.stdout
    assert (
        run_query(dataset, "from ghost_positions") == run_query(dataset, "from ghost_cribs") == []
    )


def test_summary_names_the_winner(tmp_path):
    dataset = create_dataset(tmp_path, ["lynch", "ghost", "game"])
    assert run_stage(dataset, "ghost") == [
        "Ghost: the second player wins, whatever the opening (14 positions, minimum length 4)."
    ]
    dataset = create_dataset(tmp_path, ["lynx", "ghost", "bear"])
    assert "first player wins by opening with b or l" in run_stage(dataset, "ghost")[0]


@pytest.mark.parametrize(
    ("flag", "value"),
    [("--players", "1"), ("--players", "2,9"), ("--variant", "hyper"), ("--min-length", "4,0")],
)
def test_invalid_option_error_names_the_flag(tmp_path, flag, value):
    assert flag in run_cli("ghost", flag, value, "--dataset", tmp_path, fails=True).stderr


def test_duckdb_1_4_reads_the_views_under_another_alias(tmp_path):
    old_client = ROOT / ".venv" / "duckdb-1.4"
    if not old_client.is_dir():
        pytest.skip("DuckDB 1.4 is not in .venv/duckdb-1.4: `make test` installs it")
    dataset = build_ghost_dataset(tmp_path, ["lynch", "lynx", "lynxes"], variant=["super"])
    sql = "from {0}ghost_positions union all from {0}ghost order by all"
    sql = f"select * from ({sql}) left join {{0}}ghost_margins using (prefix) order by all"
    script = (
        "import duckdb, sys; assert duckdb.__version__.startswith('1.4.');"
        "duckdb.execute(\"attach 'wordlore.duckdb' as other (read_only)\");"
        "print(duckdb.execute(sys.argv[1]).fetchall())"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script, sql.format("other.")],
        cwd=dataset,
        env=os.environ | {"PYTHONPATH": str(old_client)},
        text=True,
    )
    assert output.strip() == str(run_query(dataset, sql.format("")))
