"""Invalid options are rejected before any task runs."""

import shlex

import pytest

from tests.support import run_cli, write_list
from wordlore.builder.executor import Executor


@pytest.mark.parametrize("mode", ["--dry-run", "--no-site", "--site"])
@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("--encoding nonsense", "Unknown encoding"),
        ("--pattern (", "not a valid regular expression"),
        ("--count-column a --rank-column b", "not both"),
        ("--language xx", "--language takes"),
        ("--alphabet a1", "--alphabet takes"),
        ("--exclude-pattern (", "not a valid regular expression"),
        ("--common-rank 9 --familiar-rank 5", "cannot be less"),
        ("--min-length ,", "--min-length takes"),
        ("--shape 5", "Invalid --shape"),
        ("--targets all --targets-file words.txt", "cannot be used together"),
        ("--first-guess cat", "with 5 letters"),
        ("--site-language cy", "--site-language must be"),
        ("--site-name ' '", "--site-name must not be empty"),
        ("--site-url nonsense", "--site-url must be"),
        ("--dictionary-url nonsense", "--dictionary-url must be"),
        ("--max-file-size 1KB", "too small"),
        ("--since missing", "no dataset in"),
        ("--memory-limit nonsense", "--memory-limit"),
        ("--accept nonsense", "--accept"),
    ],
)
def test_an_invalid_option_fails_before_any_task(
    tmp_path, monkeypatch, mode, arguments, expected_message
):
    monkeypatch.setattr(Executor, "run_stages", lambda *_: pytest.fail("A stage started."))
    write_list(tmp_path / "words.txt", ["brick", "cat"])
    result = run_cli("build", "words.txt", mode, *shlex.split(arguments), cwd=tmp_path, fails=True)
    assert expected_message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["words.txt"]
