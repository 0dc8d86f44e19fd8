"""`wordlore sql --output` and `--format parquet`."""

import io
import os
import pty
import shutil
import stat
import subprocess
from datetime import date
from decimal import Decimal

import polars
import pyarrow.parquet
import pytest

import wordlore
from tests.support import COMMAND, run_cli

QUERY = "select '=é' as text, 1 as n"


@pytest.fixture
def run_sql_command(solved_dataset, tmp_path):
    def run(*args, fails=False):
        return run_cli("sql", *args, "--dataset", solved_dataset, cwd=tmp_path, fails=fails)

    return run


@pytest.mark.parametrize(
    ("filename", "format"),
    [
        ("a.CSV", "csv"),
        ("a.json", "json"),
        ("a.ndjson", "jsonl"),
        ("a.md", "markdown"),
        ("a", "table"),
        ("it's a\\b?.csv", "csv"),
    ],
)
def test_extension_implies_the_format(run_sql_command, tmp_path, filename, format):
    assert run_sql_command(QUERY, "--output", filename).stdout == ""
    expected = run_sql_command(QUERY, "--format", format).stdout
    assert (tmp_path / filename).read_bytes() == expected.encode()
    assert [path.name for path in tmp_path.iterdir()] == [filename]


def test_format_and_no_defuse_apply_to_the_output_file(run_sql_command, tmp_path):
    run_sql_command(QUERY, "--output", "a.json", "--format", "csv", "--no-defuse")
    assert (tmp_path / "a.json").read_text("utf-8") == "text,n\n=é,1\n"


def test_only_the_last_result_is_written(run_sql_command, tmp_path):
    script = "from words; select 2 as n; create temp table t (n int)"
    run_sql_command(script, "--output", "a.csv")
    run_sql_command(script, "--output", "a.parquet")
    assert (tmp_path / "a.csv").read_text() == "n\n2\n"
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist() == [{"n": 2}]
    assert run_sql_command(script, "--output", "-", "--format", "csv").stdout == "n\n2\n"


def test_empty_last_result_replaces_an_earlier_one(run_sql_command, tmp_path):
    run_sql_command("from words; from words limit 0", "--output", "a.jsonl")
    assert (tmp_path / "a.jsonl").read_bytes() == b""


def test_parquet_preserves_types(run_sql_command, tmp_path):
    query = """set variable v = 7;
        select $w as word, ['a', null] as list, date '2027-01-02' as day, 1.50 as price,
        true as flag, sum(2::hugeint << 100) + 1 as total, {'HUGEINT': sum(1)} as nested,
        1 as n, 2 as n, getvariable('v'); -- A comment."""
    run_sql_command(query, "--param", "w==x", "--output", "a.parquet")
    expected = {
        "word": "=x",
        "list": ["a", None],
        "day": date(2027, 1, 2),
        "price": Decimal("1.50"),
        "flag": True,
        "total": 2**101 + 1,
        "nested": {"HUGEINT": 1},
        "n": 1,
        "n_1": 2,
        "getvariable('v')": 7,
    }
    path = tmp_path / "a.parquet"
    assert pyarrow.parquet.read_table(path).to_pylist() == [expected]
    assert polars.read_parquet(path).to_dicts() == [expected]
    assert polars.read_parquet_metadata(path)["wordlore_version"] == wordlore.__version__


def test_parquet_preserves_row_order_across_row_groups(run_sql_command, tmp_path):
    run_sql_command(
        "select range as n from range(300_000) order by n desc", "--output", "a.parquet"
    )
    assert polars.read_parquet(tmp_path / "a.parquet")["n"].to_list() == [*range(300_000)][::-1]


def test_parquet_is_written_to_a_pipe(solved_dataset):
    command = [*COMMAND, "sql", "call range(2)", "--format", "parquet", "--dataset", solved_dataset]
    data = subprocess.run(command, capture_output=True, check=True).stdout
    assert polars.read_parquet(io.BytesIO(data))["range"].to_list() == [0, 1]


def test_parquet_is_not_written_to_a_terminal(solved_dataset):
    command = [*COMMAND, "sql", QUERY, "--format", "parquet", "--dataset", solved_dataset]
    controller, terminal = pty.openpty()
    with os.fdopen(controller, "rb"), os.fdopen(terminal, "wb") as stdout:
        result = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert result.returncode != 0
    assert "Pass --output FILE" in result.stderr


@pytest.mark.parametrize("filename", ["a.csv", "a.parquet"])
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("select if(range < 200_000, range, error('late')) from range(300_000)", "Late"),
        ("select error('early'); select 1", "Early"),
        ("select 1; from nonsense", "does not exist"),
        ("set variable n = 1", "no result"),
    ],
)
def test_failed_script_keeps_the_existing_file(
    run_sql_command, tmp_path, filename, script, message
):
    (tmp_path / filename).write_text("old")
    assert message in run_sql_command(script, "--output", filename, fails=True).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(filename, "old")]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([QUERY, "--output", "a.xlsx"], "Pass --format"),
        ([QUERY, "--output", "."], "is a directory"),
        ([QUERY, "--output", "missing/a.csv"], "does not exist"),
        ([QUERY, "--output", "a" * 300], "too long"),
        (["--file", "q.txt", "--output", "q.txt"], "--file"),
    ],
)
def test_invalid_output_is_refused(run_sql_command, tmp_path, args, message):
    (tmp_path / "q.txt").write_text("select 1")
    assert message in run_sql_command(*args, fails=True).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("q.txt", "select 1")]


@pytest.mark.parametrize(
    "output",
    ["d/wordlore.duckdb", "d/wordlore.duckdb.wal", "d/wordlore-previous.duckdb", "link", "old.db"],
)
def test_dataset_file_is_refused(solved_dataset, tmp_path, output):
    database = shutil.copytree(solved_dataset, tmp_path / "d") / "wordlore.duckdb"
    shutil.copy(database, tmp_path / "old.db")
    (tmp_path / "link").symlink_to(database)
    args = ["--output", output, "--format", "csv", "--dataset", "d", "--attach", "old=old.db"]
    assert "belongs to a dataset" in run_cli("sql", QUERY, *args, cwd=tmp_path, fails=True).stderr
    original = (solved_dataset / "wordlore.duckdb").read_bytes()
    assert database.read_bytes() == (tmp_path / "old.db").read_bytes() == original


def test_replacement_follows_a_symlink_and_keeps_permissions(run_sql_command, tmp_path):
    target = tmp_path / "target.csv"
    target.write_text("n\n1\n")
    target.chmod(0o600)
    (tmp_path / "link.csv").symlink_to(target)
    run_sql_command("select n + 1 as n from 'link.csv'", "--output", "link.csv")
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("n\n2\n", 0o600)
    assert (tmp_path / "link.csv").is_symlink()


def test_named_pipe_is_written_and_not_replaced(run_sql_command, tmp_path):
    pipe = tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        run_sql_command("select 1 as n", "--output", pipe)
        assert reader.read() == "n\n1\n"
    assert pipe.is_fifo()
