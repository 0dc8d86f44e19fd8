"""The schema and file-format guarantees of a complete build."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest

import wordlore
from tests.dataset.support import read_snapshot
from tests.query.support import WORDS
from tests.support import ROOT, run_query, write_list
from wordlore.builder.stages import STAGES
from wordlore.dataset.catalog import list_public_tables
from wordlore.dataset.connect import open_dataset
from wordlore.lexicon.stage import LETTER_MACROS
from wordlore.query.examples import list_examples

TIER = "ENUM('common', 'familiar', 'rare')"
POSITION = (
    "variant VARCHAR; min_length INTEGER; vocabulary VARCHAR; players INTEGER; prefix VARCHAR; "
    "is_word BOOLEAN; is_reachable BOOLEAN; outcome VARCHAR; plies INTEGER; best_moves VARCHAR[]"
)
#: Users' queries depend on these. Add to them, but never rename, retype or remove one.
RELEASED = {
    "sources": "source VARCHAR; sha256 VARCHAR; encoding VARCHAR; format VARCHAR; role VARCHAR",
    "alphabet": "position INTEGER; letter VARCHAR",
    "words": (
        f"word VARCHAR; length INTEGER; tier {TIER}; rank INTEGER; is_offensive BOOLEAN; "
        "preference INTEGER; spellings VARCHAR[]"
    ),
    "rejects": "source VARCHAR; line INTEGER; text VARCHAR; reason VARCHAR",
    "ghost": POSITION,
    "ghost_positions": POSITION,
    "ghost_cribs": (
        "min_length INTEGER; vocabulary VARCHAR; seat INTEGER; opening VARCHAR; word VARCHAR"
    ),
    "ghost_margins": "min_length INTEGER; vocabulary VARCHAR; prefix VARCHAR; margin INTEGER",
    "ghost_searches": (
        "variant VARCHAR; min_length INTEGER; vocabulary VARCHAR; position VARCHAR; outcome VARCHAR"
    ),
    "ghost_by_size": "min_length INTEGER; size INTEGER; word VARCHAR; openings VARCHAR[]",
    "letter_sets": f"groups VARCHAR[]; unused_letters VARCHAR; tier {TIER}",
    "word_sets": f"words VARCHAR[]; unused_letters VARCHAR; tier {TIER}",
    "shapes": (
        "shape VARCHAR; letter_sets BIGINT; word_sets BIGINT; is_sample BOOLEAN; estimate DOUBLE"
    ),
    "shape_sets": f"shape VARCHAR; words VARCHAR[]; unused_letters VARCHAR; tier {TIER}",
    "best_covers": (
        "shape VARCHAR; vocabulary VARCHAR; rank INTEGER; letter_count INTEGER; words VARCHAR[]; "
        "unused_letters VARCHAR; is_optimal BOOLEAN"
    ),
    "jotto_games": "target VARCHAR; guesses VARCHAR[]",
    "jotto_tree": "scores INTEGER[]; guess VARCHAR; targets_left INTEGER",
    "jotto_mixture": "tree INTEGER; weight DOUBLE; target VARCHAR; guesses VARCHAR[]",
    "jotto_secrets": "target VARCHAR; expected_guesses DOUBLE; chance DOUBLE",
    "jotto_openings": (
        "vocabulary VARCHAR; rank INTEGER; words VARCHAR[]; mean_targets_left DOUBLE; "
        "is_exhaustive BOOLEAN; worst_targets_left INTEGER"
    ),
    "jotto_disjoint_openings": (
        "vocabulary VARCHAR; rank INTEGER; words VARCHAR[]; mean_targets_left DOUBLE; "
        "is_exhaustive BOOLEAN; worst_targets_left INTEGER"
    ),
    "jotto_blindfold": "position INTEGER; guess VARCHAR; mean_targets_left DOUBLE",
    "definitions": (
        "word VARCHAR; sense INTEGER; base VARCHAR; part_of_speech VARCHAR; definition VARCHAR; "
        "source VARCHAR; spelling VARCHAR; base_spelling VARCHAR"
    ),
    "forms": "word VARCHAR; base VARCHAR; source VARCHAR",
    "fair_words": "word VARCHAR; length INTEGER; tier ENUM('common', 'familiar', 'rare'); "
    "rank INTEGER; spelling VARCHAR",
    "puzzles": "kind VARCHAR; fragment VARCHAR; clues VARCHAR[]; scores INTEGER[]; answer VARCHAR; "
    "difficulty INTEGER; ending VARCHAR; traps VARCHAR[]",
    "calendar": (
        "date DATE; kind VARCHAR; answer VARCHAR; is_pinned BOOLEAN; fragment VARCHAR; "
        "clues VARCHAR[]; scores INTEGER[]; difficulty INTEGER; ending VARCHAR; traps VARCHAR[]"
    ),
    "settings": "stage VARCHAR; name VARCHAR; value VARCHAR",
}
#: What a later `build` reads from an old file. A change here needs a migration: see schema.py.
RECORDS = {
    "checked_outputs": ["hash"],
    "outputs_hash": ["hash"],
    "persistent_relations": ["task", "name", "parameters", "code_hash"],
    "files": ["sha256", "data"],
    "stages": ["stage", "options"],
    "tasks": ["task", "record"],
}
OLD_CLIENT = """
import duckdb, json, sys
assert duckdb.__version__.startswith("1.4."), duckdb.__version__
if sys.argv[2] == "opened":
    connection = duckdb.connect(sys.argv[1], read_only=True)
else:
    connection = duckdb.connect()
    connection.execute(f"attach '{sys.argv[1]}' as other (read_only)")
results = [connection.execute(sql).fetchall() for sql in json.load(sys.stdin)]
print(json.dumps(results, default=str))
"""


def build(directory, threads):
    tiers = dict(zip(WORDS, ["common", "familiar", "rare"] * len(WORDS), strict=False))
    wordlore.build(
        write_list(directory / "words.txt", tiers),
        dataset=directory / "d",
        words=2,
        threads=threads,
    )
    return directory / "d"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("built"), threads=1)


@pytest.fixture(scope="module")
def built_with_long_letters(tmp_path_factory):
    directory = tmp_path_factory.mktemp("built")
    options = {"letter_boundaries": write_list(directory / "boundaries.txt", ["g|host"])}
    wordlore.build(WORDS, dataset=directory, alphabet="a-z[gh][ck]", words=2, site=False, **options)
    return directory


@pytest.fixture(scope="module")
def tables(built):
    with open_dataset(built) as db:
        return list_public_tables(db, STAGES)


def test_the_released_tables_and_columns_are_kept(tables):
    actual = {t.name: "; ".join(f"{c.name} {c.type}" for c in t.columns) for t in tables}
    assert actual == RELEASED


def test_the_records_keep_their_shape(built):
    columns = """select table_name, list(column_name order by column_index) from duckdb_columns()
        where schema_name = 'internal' group by all"""
    assert dict(run_query(built, columns)) == RECORDS


def test_only_public_tables_are_in_the_users_schema_and_all_are_described(built, tables):
    assert {name for (name,) in run_query(built, "show tables")} == RELEASED.keys()
    assert [t.name for t in tables if not t.description] == []
    assert [(t.name, c.name) for t in tables for c in t.columns if not c.description] == []


@cache
def fetch_json_rows(dataset, sql):
    return json.loads(json.dumps(run_query(dataset, sql), default=str))


@pytest.mark.parametrize("access_mode", ["opened", "attached"])
@pytest.mark.parametrize("fixture", ["built", "built_with_long_letters"])
def test_every_view_macro_and_example_works_in_duckdb_1_4(request, tmp_path, fixture, access_mode):
    built = request.getfixturevalue(fixture)
    client = ROOT / ".venv" / "duckdb-1.4"
    if not client.is_dir():
        pytest.skip("DuckDB 1.4 is not in .venv/duckdb-1.4, where `make test` puts it")
    relations = "select table_schema || '.' || table_name from information_schema.tables"
    macros = "select distinct schema_name, function_name from duckdb_functions() where not internal"
    arguments = {"jotto_score": "'glass', 'sissy'", "in_vocabulary": "'rare', 'familiar'"}
    arguments |= dict.fromkeys(LETTER_MACROS, "'ghost'") | {"join_letters": "['g', 'h']"}
    queries = [
        f"from @{name} order by all"
        for (name,) in run_query(built, relations)
        if name != "internal.files"
    ] + [
        f"select @{schema}.{name}({arguments[name]})"
        for schema, name in run_query(built, macros)
        if name != "decode_letters"  # It calls other macros. The views use it.
    ]
    if access_mode == "opened":
        queries += [example.sql for example in list_examples()]
    result = subprocess.run(
        [sys.executable, "-c", OLD_CLIENT, built / "wordlore.duckdb", access_mode],
        input=json.dumps(
            [q.replace("@", "" if access_mode == "opened" else "other.") for q in queries]
        ),
        env=os.environ | {"PYTHONPATH": str(client)},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    for sql, rows in zip(queries, json.loads(result.stdout), strict=True):
        assert rows == fetch_json_rows(built, sql.replace("@", "")), sql


def test_tables_and_site_are_independent_of_thread_count_and_directory(built, tmp_path):
    other = build(tmp_path, threads=4)
    for name in RELEASED:
        assert run_query(other, f"from {name} order by all") == run_query(
            built, f"from {name} order by all"
        )
    for name in ("docs", "site"):
        first, second = read_snapshot(built / name), read_snapshot(other / name)
        assert "index.md" in first or "index.html" in first
        differing = {path for path in first | second if first.get(path) != second.get(path)}
        # DuckDB does not always write the same rows as the same bytes, so those are compared below.
        assert differing <= {"downloads/wordlore.duckdb"}
    for name in RELEASED:
        sql = f"from {name} order by all"
        assert run_query(other / "site/downloads", sql) == run_query(built / "site/downloads", sql)


@pytest.mark.usefixtures("stub_simplemma")
def test_every_example_runs_on_a_list_with_no_results(tmp_path):
    file = wordlore.build(write_list(tmp_path / "a.txt", ["да"]), dataset=tmp_path, language="ru")
    non_empty = {example.name for example in list_examples() if run_query(file, example.sql)}
    assert non_empty <= {"longest_isograms", "ghost_rules_compared"}
