"""`--help`, `--version` and shell completion."""

import re
import subprocess
import sys

import pytest

import wordlore
from tests.support import FLAGS, run_cli
from wordlore.cli.app import create_command_tree
from wordlore.cli.command_table import COMMANDS


def test_version_is_printed():
    assert run_cli("--version").stdout == f"wordlore {wordlore.__version__}\n"


def test_help_loads_no_slow_library():
    command = [sys.executable, "-X", "importtime", "-m", "wordlore", "build", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Examples:" in result.stdout
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"duckdb", "numba", "numpy", "pyarrow", "jinja2", "mkdocs", "rich"}
    assert "importlib.metadata" not in imported


def test_command_table_matches_the_declared_commands():
    commands = create_command_tree().commands
    assert {name for name in commands if not commands[name].hidden} == COMMANDS.keys()
    for name in COMMANDS:
        assert run_cli(name, "--help").stdout.startswith(f"Usage: wordlore {name} ")


def test_root_help_lists_every_summary_in_full_under_its_task():
    output = run_cli("--help").stdout
    assert re.findall(r"(?m)^(\S.*):$", output)[1:] == ["Build", "Query", "Play", "Build one stage"]
    assert all(entry.summary in output for entry in COMMANDS.values())


def test_build_help_lists_common_options_first_and_the_others_by_stage():
    output = run_cli("build", "--help").stdout
    sections = dict(re.findall(r"(?m)^(\S.*):\n((?:  .*\n)+)", output))
    assert list(sections)[:2] == ["Arguments", "Common options"]
    assert "--language CODE" in sections["Common options"]
    assert "--min-length" in sections["Options of the ghost stage"]
    assert all(flag in output for flag in FLAGS["build"])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("wordlore exp", ["export"]),
        ("wordlore hint j", ["jotto"]),
        ("wordlore sets --lang", ["--language"]),
        ("wordlore build --engine m", ["memory"]),
    ],
)
def test_shell_completes_commands_options_and_choices(monkeypatch, tmp_path, line, expected):
    (tmp_path / "wordlore.toml").write_text("not TOML")
    monkeypatch.setenv("_WORDLORE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    assert run_cli(cwd=tmp_path).stdout.split() == expected
