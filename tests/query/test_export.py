import csv
import re

import duckdb
import pytest

from tests.query.support import FORMULAS, solve_games
from tests.support import run_cli, run_query, run_stage
from wordlore import WordloreError
from wordlore.builder.stages import STAGES
from wordlore.core.reporting import Reporter
from wordlore.core.resources import ResourceLimits
from wordlore.dataset.catalog import fetch_table_schemas, list_public_tables
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.database import Database
from wordlore.query.export import export_table, export_tables
from wordlore.tasks.stage import RunSettings


def run_export(dataset, directory, format="csv", tables=()):
    return export_tables(RunSettings(dataset, Reporter()), STAGES, directory, format, tables)


def read_csv_rows(path, delimiter=","):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_parquet_files_match_the_public_tables(solved_dataset, tmp_path):
    paths = run_cli("export", tmp_path / "a/b", "--dataset", solved_dataset).stdout.splitlines()
    with open_dataset(solved_dataset) as db:
        tables = [table.name for table in list_public_tables(db, STAGES)]
    assert paths == [str(tmp_path / f"a/b/{name}.parquet") for name in tables]
    for name, path in zip(tables, paths, strict=True):
        assert run_query(solved_dataset, "from read_parquet(?)", path) == run_query(
            solved_dataset, f"from {name} order by all"
        )


def test_csv_escapes_formulas_in_rejected_entries(solved_dataset, tmp_path):
    (path,) = run_export(solved_dataset, tmp_path / "it's a\\b?", tables=["rejects"])
    header, *rows = read_csv_rows(path)
    assert [row[header.index("text")] for row in rows] == [f"'{text}" for text in FORMULAS]


def test_csv_has_no_formula_when_read_with_any_delimiter(tmp_path):
    texts = [
        "=a",
        " =a",
        "\t=a",
        "\r=a",
        "\u200b@a",
        "＝a",
        "a;=b",
        "a\t-b",
        "a\n+b",
        'a;"=b',
        "a,=b",
    ]
    with Database(duckdb.connect()) as db:
        db.connection.execute(
            "create table t as select unnest(?) as text, -1 as n", [[*texts, "a-b"]]
        )
        export_table(db, fetch_table_schemas(db, ["t"])[0], tmp_path / "t.csv", "csv")
    assert ["a-b", "-1"] in read_csv_rows(tmp_path / "t.csv")
    for delimiter in ",;\t":
        rows = [
            row[:1] if delimiter == "," else row
            for row in read_csv_rows(tmp_path / "t.csv", delimiter)
        ]
        assert not [cell for row in rows for cell in row if re.match(r"\s*[-=+@＝\u200b]", cell)]


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_output_is_independent_of_row_order_and_thread_count(tmp_path, format):
    for threads in (1, 4):
        with Database(duckdb.connect()) as db:
            db.set_resource_limits(ResourceLimits(cores=threads), tmp_path)
            db.connection.execute(
                f"create table t as select range as n, [(range % 7)::text] as l "
                f"from range(300_000) order by hash(range + {threads})"
            )
            export_table(db, fetch_table_schemas(db, ["t"])[0], tmp_path / str(threads), format)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "4").read_bytes()


def test_a_union_larger_than_the_memory_limit_is_sorted(tmp_path):
    with Database(duckdb.connect(config={"temp_directory": str(tmp_path / "spill")})) as db:
        branches = (
            f"select md5((range * 6 + {index})::text) as key, [key, key] as l from range(100_000)"
            for index in range(6)
        )
        db.connection.execute(f"create view t as {' union all '.join(branches)}")
        db.connection.execute("set memory_limit = '80MB'")
        path = tmp_path / "t.parquet"
        export_table(db, fetch_table_schemas(db, ["t"])[0], path, "parquet", sort_key=["key"])
    keys = duckdb.read_parquet(str(path)).to_arrow_table()["key"].to_pylist()
    assert len(keys) == 600_000
    assert keys == sorted(keys)


@pytest.mark.parametrize("was_exported", [False, True], ids=["user file", "edited file"])
def test_export_refuses_to_overwrite_a_user_file(solved_dataset, tmp_path, was_exported):
    if was_exported:
        run_export(solved_dataset, tmp_path, tables=["words"])
    (tmp_path / "words.csv").write_text("user content")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(WordloreError, match=r"Cannot overwrite .*words\.csv"):
        run_export(solved_dataset, tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_second_export_replaces_or_removes_only_generated_files(tmp_path):
    dataset, directory = (
        solve_games(tmp_path, ["horse", "mouse"], games=["ghost"]),
        tmp_path / "out",
    )
    run_export(dataset, directory)
    for name in ("notes.txt", "ghost_cribs.csv"):
        (directory / name).write_text("user content")
    solve_games(tmp_path, ["zebra"], games=[])
    run_export(dataset, directory)
    assert [row[0] for row in read_csv_rows(directory / "words.csv")] == ["word", "zebra"]
    assert not (directory / "ghost.csv").exists()
    assert (
        (directory / "notes.txt").read_text()
        == (directory / "ghost_cribs.csv").read_text()
        == "user content"
    )


def test_unavailable_table_raises_an_error(tmp_path):
    dataset, directory = solve_games(tmp_path, ["zebra"], games=[]), tmp_path / "out"
    with pytest.raises(WordloreError, match="Run `wordlore ghost`"):
        run_export(dataset, directory, tables=["ghost"])
    with pytest.raises(WordloreError, match="The tables are"):
        run_export(dataset, directory, tables=["../words"])


def test_exporting_sampled_sets_warns(tmp_path, caplog):
    dataset = solve_games(tmp_path, ["fjord", "gucks", "nymph", "vibex", "waltz"], games=[])
    run_stage(dataset, "sets", words=2, max_sets=1)
    caplog.clear()
    run_export(dataset, tmp_path / "out", tables=["word_sets"])
    assert "only a sample" in caplog.text
