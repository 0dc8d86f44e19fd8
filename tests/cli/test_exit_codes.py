"""Exit codes, and the single JSON document that `--format json` prints for each outcome."""

import json
import re

import pytest

from tests.support import ROOT, run_cli, write_list
from wordlore.cli.exit_codes import report_failure
from wordlore.core import errors
from wordlore.dataset.temp_directories import lock_dataset


def run_failing(*arguments, **options):
    """Return the exit code and the JSON document of a command that fails."""
    result = run_cli(*arguments, "--format", "json", fails=True, **options)
    document = json.loads(result.stdout)
    assert document["is_ok"] is False
    assert document["error"]["message"]
    return result.returncode, document


def get_error(*arguments, **options):
    exit_code, document = run_failing(*arguments, **options)
    return exit_code, document["error"]["code"]


@pytest.mark.parametrize(
    ("command_line", "expected_code"),
    [
        ("nosuch", "usage"),
        ("build --nosuch", "usage"),
        ("build --effort 9", "usage"),
        ("build --shape 5", "usage"),
        ("build --site-url nonsense", "usage"),
        ("lookup", "usage"),
        ("words --length x", "usage"),
        ("match --trace --cross-table", "usage"),
        ("check nosuch.txt", "io"),
        ("ghost nosuch.txt", "io"),
        ("sql --file nosuch.sql", "io"),
        ("status --config nosuch.toml", "invalid_config"),
        ("status --exit-code", "dataset_not_found"),
        ("diff --exit-code", "dataset_not_found"),
        ("hint ghost gho", "dataset_not_found"),
        ("puzzle", "dataset_not_found"),
    ],
)
def test_error_exits_with_2_and_a_code(tmp_path, command_line, expected_code):
    assert get_error(*command_line.split(), cwd=tmp_path) == (2, expected_code)


def test_error_in_text_format_leaves_standard_output_empty(tmp_path):
    result = run_cli("status", "--format=json", "--format=text", cwd=tmp_path, fails=True)
    assert (result.returncode, result.stdout) == (2, "")


def test_json_format_in_the_project_file_applies_to_errors(tmp_path):
    write_list(tmp_path / "wordlore.toml", ['format = "json"', 'lists = "nosuch.txt"'])
    assert json.loads(run_cli("build", cwd=tmp_path, fails=True).stdout)["error"]["code"] == "io"


def test_unusable_dataset_and_input_have_their_own_codes(dataset, tmp_path):
    assert get_error("match", "--dataset", dataset) == (2, "stage_not_built")
    empty_list = write_list(tmp_path / "empty.txt", [])
    assert get_error("build", empty_list, "--dataset", dataset) == (2, "invalid_input")
    with lock_dataset(dataset):
        assert get_error("build", "--dataset", dataset) == (2, "dataset_locked")
    database = dataset / "wordlore.duckdb"
    database.write_bytes(database.read_bytes()[:20_000])
    assert get_error("words", "--dataset", dataset) == (2, "dataset_corrupt")


@pytest.mark.parametrize(
    "query",
    [
        "selec",
        "from nosuch",
        "select 1; from nosuch",
        "select if(range < 200_000, range, error('late')) from range(200_001)",
    ],
)
def test_failed_query_prints_no_rows_before_the_error(dataset, query):
    assert get_error("sql", query, "--dataset", dataset) == (2, "invalid_query")


def test_script_with_several_results_prints_one_document(dataset):
    result = run_cli("sql", "select 1 as a; select 2 as b", "--format=json", "--dataset", dataset)
    assert json.loads(result.stdout) == [[{"a": 1}], [{"b": 2}]]


@pytest.mark.parametrize("command", ["build", "check"])
def test_failed_check_exits_with_1_and_prints_the_report(dataset, tmp_path, command):
    check = write_list(tmp_path / "no_ant.sql", ["select word from words where word = 'ant'"])
    exit_code, report = run_failing(command, "--check", check, "--dataset", dataset)
    assert (exit_code, report["error"]["code"]) == (1, "check_failed")
    assert [item["count"] for item in report["checks"] if item["outcome"] == "failed"] == [1]


@pytest.mark.parametrize("command", ["build", "check"])
def test_warning_under_strict_exits_with_1(dataset, tmp_path, command):
    write_list(tmp_path / "wordlore.toml", ['lists = "old.txt"'])
    words = write_list(tmp_path / "old.txt", ["ant", "bear", "horse"])
    run_cli("build", "--dataset", dataset, cwd=tmp_path)
    words.unlink()  # A project warns if it has only the stored copy of a file.
    assert get_error(command, "--strict", "--dataset", dataset, cwd=tmp_path) == (
        1,
        "strict_warning",
    )


def test_bug_exits_with_2_and_keeps_its_traceback(capsys):
    try:
        raise KeyError("bug")
    except KeyError as error:
        assert report_failure(error, ["words", "--format", "JSON"]) == 2
    stdout, stderr = capsys.readouterr()
    assert json.loads(stdout)["error"]["code"] == "internal"
    assert "Traceback" in stderr


def test_every_error_code_is_documented():
    documented = re.findall(r"(?m)^\| `(\w+)` \| 2 ", (ROOT / "docs/scripting.md").read_text())
    classes = [value for value in vars(errors).values() if hasattr(value, "code")]
    assert {error_class.code for error_class in classes} | {"internal"} == set(documented)
