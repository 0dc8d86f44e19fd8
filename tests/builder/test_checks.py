"""Checks stop a bad edit, and `check` evaluates one without publishing it."""

import json
import shutil

import pytest

import wordlore
from tests.dataset.support import read_snapshot
from tests.support import run_cli, run_query, write_list

WORDS = [
    a + b for a in ("bar", "cat", "dog", "fin") for b in ("a", "be", "ced", "dies", "efgh", "k")
]
LOST_WORD_CHECK = """-- A word is lost.
-- Put it back.
select word from previous.words except select word from words"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    directory = tmp_path_factory.mktemp("checked")
    write_list(directory / "words.txt", WORDS)
    write_list(directory / "checks/lost.sql", [LOST_WORD_CHECK])
    (directory / "wordlore.toml").write_text(
        'lists = "words.txt"\nsite = false\nplayers = 2\ncheck = "checks"\n'
    )
    run_cli("build", cwd=directory)  # On a first build, previous is the build itself.
    return directory


@pytest.fixture
def project_directory(original, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "project"))
    return tmp_path / "project"


@pytest.mark.parametrize("flags", [["--accept", "lost"], ["--skip-checks"]])
def test_a_failed_check_blocks_publishing_unless_overridden(project_directory, flags):
    before = read_snapshot(project_directory / "data")
    write_list(project_directory / "words.txt", WORDS[1:])
    output = run_cli("build", fails=True).stderr
    assert "Check checks/lost.sql failed, with 1 row: A word is lost. Put it back." in output
    assert "  ----\n  bara\n" in output
    assert output.endswith("If the change is intended, pass --accept lost.\n")
    assert read_snapshot(project_directory / "data") == before
    run_cli("build", *flags)
    write_list(project_directory / "words.txt", WORDS[2:])
    assert "barbe" in run_cli("build", fails=True).stderr


def test_accept_overrides_only_the_named_checks(project_directory):
    write_list(project_directory / "words.txt", WORDS[2:])
    output = run_cli("build", "--strict", "--accept", "lost", fails=True).stderr
    assert output.endswith("pass --accept many_words_lost.\n")
    assert (
        "not 'lots': lost, many_words_lost"
        in run_cli("build", "--accept", "lots", fails=True).stderr
    )
    report = wordlore.check(strict=True, accept=["Lost.sql", "many_words_lost"])
    assert report.is_ok
    assert [item.outcome for item in report.checks] == ["accepted", "passed", "accepted"]
    write_list(project_directory / "checks/lost.sql", ["select nothing"])
    assert not wordlore.check(accept="lost").is_ok


def test_a_stage_command_does_not_bypass_the_checks(project_directory):
    write_list(project_directory / "words.txt", WORDS[1:])
    run_cli("ghost")
    assert "bara" in run_cli("site", fails=True).stderr
    assert "bara" in run_cli("build", fails=True).stderr
    assert not (project_directory / "data/build/site").exists()


@pytest.mark.parametrize(
    ("page", "expected_error"),
    [("```sql run\nfrom wrods\n```", "club.md, line 2"), ("[Gone](gone.md)", "gone.md")],
)
def test_check_builds_user_pages(project_directory, page, expected_error):
    write_list(project_directory / "extras/club.md", [page])
    output = run_cli(
        "check", "--site", "--no-downloads", "--site-extras", "extras", fails=True
    ).stdout
    assert expected_error in output.partition("The site has an error.")[2]
    assert "A build would fail." in output


def test_check_validates_the_site_options(project_directory):
    assert "--site-url must be" in run_cli("check", "--site", "--site-url", "x", fails=True).stderr


@pytest.mark.parametrize(
    ("sql", "expected_error"),
    [
        ("-- Fine.\nselect 1 where false;\n\nselect word,\n  wrod\nfrom words", "line 5: "),
        ("-- é\n\nselect from from;", "line 3: "),
        (
            "select 1 where false;\n\n-- Next.\ndelete from words",
            "line 4: The dataset is read-only",
        ),
        ("copy words to 'leak.csv'", "line 1: The dataset is read-only"),
        ("-- Nothing yet.", "no query"),
    ],
)
def test_an_invalid_check_reports_its_line_even_if_every_stage_is_cached(
    project_directory, sql, expected_error
):
    (project_directory / "mine.sql").write_text(sql, encoding="utf-16")
    output = run_cli("build", "--check", "mine.sql", "--verbose", fails=True).stderr
    assert "ghost: skipped" in output
    assert "mine.sql, line" in output
    assert expected_error in output
    assert run_query(project_directory / "data/build", "select count(*) from words") == [
        (len(WORDS),)
    ]
    assert not (project_directory / "leak.csv").exists()


@pytest.mark.parametrize(
    "endless_query", ["from range(1e18::bigint)", "select sum(range) from range(1e18::bigint)"]
)
def test_a_check_that_times_out_is_interrupted_and_named(
    project_directory, monkeypatch, endless_query
):
    monkeypatch.setattr("wordlore.query.timeout.TIMEOUT_SECONDS", 1)
    (project_directory / "mine.sql").write_text(f"select 1 where false;\n{endless_query}")
    output = run_cli("build", "--check", "mine.sql", fails=True).stderr
    assert "mine.sql, line 2: The query exceeded the time limit" in output


@pytest.mark.parametrize(
    ("words", "warning"),
    [(WORDS[2:], "removed more than 5%"), ([*WORDS, "fuck"], "marked offensive")],
)
def test_the_bundled_checks_warn_of_an_edit_and_not_of_another_list(
    project_directory, words, warning
):
    write_list(project_directory / "words.txt", words)
    write_list(project_directory / "checks/lost.sql", ["select 1 where false"])
    assert warning in run_cli("build", "--quiet", "--strict", fails=True).stderr
    assert wordlore.check(write_list(project_directory / "other.txt", words), strict=True).is_ok
    assert warning in run_cli("build", "--quiet").stderr


def test_check_reports_and_publishes_nothing(project_directory):
    before = read_snapshot(project_directory)
    assert "No result has changed" in run_cli("check").stdout
    (project_directory / "odd.sql").write_text("-- A *bold* <b>one</b>.\nselect 'a|b' as \"<i>\"")
    write_list(project_directory / "words.txt", WORDS[1:])
    checks = ("--check", "checks", "--check", "odd.sql")
    summary = run_cli("check", *checks, "--format", "markdown", fails=True).stdout
    assert "- Words: 1 lost (bara)." in summary
    assert r"A \*bold\* &lt;b>one" in summary
    assert r"| a\|b " in summary
    report = json.loads(run_cli("check", *checks, "--format", "json", fails=True).stdout)
    assert [(c["name"], c["outcome"], c["rows"]) for c in report["checks"][2:]] == [
        ("checks/lost.sql", "failed", [["bara"]]),
        ("odd.sql", "failed", [["a|b"]]),
    ]
    assert report["answers"]["normalise"]["words"] == len(WORDS) - 1
    assert {
        k: v for k, v in read_snapshot(project_directory).items() if "data" in k
    }.items() <= before.items()


def test_check_needs_no_dataset_and_leaves_none(tmp_path):
    report = wordlore.check(WORDS, dataset=tmp_path / "none", players=2)
    assert (report.is_ok, report.changes) == (True, None)
    assert report.headlines
    assert not (tmp_path / "none").exists()


def test_status_detects_an_edit_and_a_stage_command_builds_it(project_directory):
    run_cli("status", "--exit-code")
    write_list(project_directory / "words.txt", WORDS[1:])
    assert run_cli("status", "--exit-code", fails=True).returncode == 1
    run_cli("ghost")
    assert not run_query(project_directory / "data/build", "from ghost where prefix = 'bara'")


@pytest.mark.parametrize("key", ["lists", "dataset", "temp-dir", "check"])
def test_a_nul_in_a_path_is_an_error(tmp_path, key):
    (tmp_path / "wordlore.toml").write_text(f'{key} = "~a\\u0000b"')
    assert f"{key} has a NUL" in run_cli("build", cwd=tmp_path, fails=True).stderr
