import signal
import subprocess

import pytest

from tests.query.support import run_sql
from tests.support import COMMAND, create_dataset, run_cli, run_query, spawn_cli
from wordlore import WordloreError
from wordlore.query.examples import list_examples

FIRST_WORD_QUERY = "select min(word) as w from words"


def test_query_is_read_from_an_argument_a_file_or_standard_input(solved_dataset, tmp_path):
    file = tmp_path / "q.sql"
    file.write_text(f"-- Café.\r\n{FIRST_WORD_QUERY}; -- Done.", encoding="utf-16")
    for args, stdin in (
        ([FIRST_WORD_QUERY], ""),
        (["--file", file], ""),
        ([], f"\ufeff{FIRST_WORD_QUERY};"),
    ):
        result = (spawn_cli if stdin else run_cli)(
            "sql", *args, "--format", "csv", "--dataset", solved_dataset, stdin=stdin
        )
        assert (result.stdout, result.stderr) == ("w\nand\n", "")


def test_query_may_begin_with_a_comment(solved_dataset):
    assert (
        run_cli(
            "sql", f"-- A comment.\n{FIRST_WORD_QUERY}", "--dataset", solved_dataset
        ).stdout.split()[-1]
        == "and"
    )


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--file", "none.sql"], "Cannot read none.sql"),
        (["mine.sql"], "--file mine.sql"),
        ([FIRST_WORD_QUERY, "--example", "reversals"], "only one"),
        (["--example", "../export/csv"], "--examples"),
        ([FIRST_WORD_QUERY], "Run `wordlore build`"),
    ],
)
def test_usage_error_is_one_line(tmp_path, args, message):
    (line,) = run_cli("sql", *args, cwd=tmp_path, fails=True).stderr.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("-- Nothing.", "empty"),
        ("select 1;\nselec 2", 'near "selec" on line 2'),
        ("from wordz", "Did you mean words?"),
        ("from nonsense", "The tables are sources, alphabet, words"),
        ("begin; from nonsense", "The tables are sources, alphabet, words"),
        ("select wrod from words", 'Did you mean "word"'),
        ("select lenght(word) from words", 'Did you mean "length"'),
        ("select word::int from words", "Could not convert"),
        ("select error(repeat('long ', 999))", "…"),
        ("set memory_limit = '5MB'; select list(range) from range(9e6::int)", "set memory_limit"),
    ],
)
def test_query_error_is_at_most_two_lines(solved_dataset, script, message):
    with pytest.raises(WordloreError) as error:
        run_sql(solved_dataset, script)
    assert message in str(error.value)
    assert len(str(error.value).splitlines()) <= 2


def test_missing_relation_error_names_the_unbuilt_stage(tmp_path):
    dataset = create_dataset(tmp_path, ["word"])
    for script, stage in (
        ("from GHOST_positions", "ghost"),
        ("from main.word_sets", "sets"),
        ("select jotto_score('a', 'b')", "jotto"),
    ):
        with pytest.raises(WordloreError, match=f"Run `wordlore {stage}`"):
            run_sql(dataset, script)


@pytest.mark.parametrize(
    "script",
    [
        "delete from words",
        "drop view ghost",
        "create table mine as select 1",
        "copy words to 'out.csv'",
        "explain /* é */ (analyze) copy words to 'out.csv'",
        "export database 'out'",
        "attach 'out.duckdb'",
        "set enable_profiling='json'; set profiling_output='mine.json'; select 1",
        "call enable_profiling(save_location='mine.json'); select 1",
        "call enable_logging(storage='file', storage_path='logs'); select 1",
        "set log_query_path='mine.log'; select 1",
        "set temp_directory='spill'",
        "set lock_configuration=false",
    ],
)
def test_statement_that_could_write_is_refused(solved_dataset, tmp_path, monkeypatch, script):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(WordloreError, match="read-only"):
        run_sql(solved_dataset, script)
    assert not any(tmp_path.iterdir())


def test_script_may_change_allowed_settings_and_read_files(solved_dataset, tmp_path):
    (tmp_path / "mine.csv").write_text("n\n1\n")
    script = f"set memory_limit = '2GB'; set timezone = 'UTC'; from '{tmp_path / 'mine.csv'}'"
    assert run_sql(solved_dataset, script) == "n\n1\n"


def test_parameter_is_bound_as_a_value(solved_dataset):
    script = "select $query as q, min(word) as w from words where length > $n"
    args = ["sql", script, "--format", "csv", "--dataset", solved_dataset, "--param", "n=5"]
    assert run_cli(*args, "--no-defuse", "--param", "query=a=';--").stdout == "q,w\na=';--,drawer\n"
    assert "Pass --param" in run_cli(*args, fails=True).stderr
    assert "NAME=VALUE" in run_cli(*args, "--param", "query", fails=True).stderr


def test_csv_escapes_formulas_unless_no_defuse_is_set(solved_dataset):
    args = [
        "sql",
        "select '=1+1' as \"@a\", -1 as n",
        "--dataset",
        solved_dataset,
        "--format",
        "csv",
    ]
    assert run_cli(*args, "--no-defuse").stdout == "@a,n\n=1+1,-1\n"
    assert run_cli(*args).stdout == run_cli(*args, "--defuse").stdout == "'@a,n\n'=1+1,-1\n"


def test_script_may_create_temporary_objects_and_prints_each_result(solved_dataset):
    script = """set variable n = 2; create temp table t as select getvariable('n') as n, 'x' as k;
        from t; call range(1); pivot t on k using sum(n); pivot t on k in ('x') using count(*)"""
    assert run_sql(solved_dataset, script) == "n,k\n2,x\n\nrange\n0\n\nx\n2\n\nn,x\n2,1\n"
    assert "words" in run_sql(solved_dataset, "explain from words", "table")


@pytest.mark.parametrize("termination", ["closed pipe", "ctrl-c"])
def test_unbounded_result_streams_and_stops_without_a_traceback(solved_dataset, termination):
    command = [
        *COMMAND,
        "sql",
        "from range(1e15::bigint)",
        "--format",
        "json",
        "--dataset",
        solved_dataset,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() + process.stdout.readline() == b'[\n  {"range":0},\n'
            if termination == "ctrl-c":
                process.send_signal(signal.SIGINT)
            else:
                process.stdout.close()
            assert process.communicate(timeout=30)[1] in (b"", b"Stopped.\n")
        finally:
            process.kill()


@pytest.mark.parametrize("example", list_examples(), ids=lambda example: example.name)
def test_example_returns_rows_without_offensive_words(solved_dataset, example):
    assert example.title[0].isupper()
    assert "order by" in example.sql
    assert "limit" in example.sql
    assert run_query(solved_dataset, "select word from words where is_offensive") == [("fjord",)]
    rows = run_query(solved_dataset, example.sql)
    assert rows
    assert "fjord" not in str(rows)


def test_examples_are_listed_shown_and_run(solved_dataset):
    assert len(run_cli("sql", "--examples").stdout.splitlines()) == len(list_examples()) >= 10
    example_sql = run_cli("sql", "--examples", "--example", "reversals").stdout
    result = run_cli(
        "sql", "--example", "reversals", "--format", "csv", "--dataset", solved_dataset
    )
    assert (
        result.stdout
        == run_sql(solved_dataset, example_sql)
        == "word,reversed\ndrawer,reward\npots,stop\n"
    )
