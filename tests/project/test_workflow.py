"""The workflow that `init` writes: its install source, and its shell steps, which are run."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests.query.support import WORDS
from tests.support import run_cli, write_list
from wordlore.core import paths
from wordlore.project import install_source

SOURCE = "git+https://example.org/club/wordlore@abc"


def find_source_for(monkeypatch, record):
    distribution = SimpleNamespace(read_text=lambda name: record and json.dumps(record))
    monkeypatch.setattr(install_source.metadata, "distribution", lambda name: distribution)
    return install_source.find_install_source()


@pytest.mark.parametrize("prefix", ["https://", "https://me:secret@", "ssh://git@"])
def test_source_is_the_install_url_without_credentials(monkeypatch, prefix):
    record = {"url": f"{prefix}example.org/club/wordlore", "vcs_info": {"commit_id": "abc"}}
    source = find_source_for(monkeypatch, record)
    assert (source.url, bool(source.warning)) == (SOURCE, "@" in prefix)
    assert "secret" not in source.warning


def test_local_source_is_left_for_the_user_to_set(monkeypatch, tmp_path):
    assert "no record" in find_source_for(monkeypatch, None).warning
    record = {"url": tmp_path.as_uri(), "dir_info": {}}
    assert find_source_for(monkeypatch, record).url == ""
    (project := tmp_path / "club").mkdir()
    result = run_cli("init", cwd=project)
    assert "git+https://HOST" in result.stdout + result.stderr
    assert "set WORDLORE at the top" in result.stdout + result.stderr
    assert 'WORDLORE: ""' in (project / ".github/workflows/pages.yml").read_text()
    monkeypatch.chdir(tmp_path)
    assert find_source_for(monkeypatch, record).url == "file://${{ github.workspace }}"


def run_job(directory, job, **variables):
    """Run the shell steps of `job`, with a stub `pip` that prints its arguments."""
    workflow = yaml.safe_load((directory / ".github/workflows/pages.yml").read_text())
    env = os.environ | workflow["env"] | {"WORDLORE": SOURCE, "ARGUMENTS": "--no-console"}
    env |= {"SITE_URL": "https://example.org/", "SKIP_CHECKS": "", "ACCEPT": ""} | variables
    env["GITHUB_STEP_SUMMARY"] = str(directory / "summary.md")
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    steps = [step["run"] for step in workflow["jobs"][job]["steps"] if "run" in step]
    script = "\n".join(['pip() { echo "$@"; [[ $3 != --constraint ]] || cat "$4"; }', *steps])
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(
        command, cwd=directory, env=env, capture_output=True, text=True, check=False
    )


@pytest.mark.slow
def test_failed_check_blocks_an_edit_until_it_is_accepted(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    write_list(old / "words.txt", WORDS)
    run_cli("init", "words.txt", "--shape", "2x5", "--frequencies", "default", cwd=old)
    shutil.copytree(old, new)
    first = run_job(old, "publish")
    assert first.returncode == 0, first.stderr
    assert f"install wordlore @ {SOURCE}" in first.stdout

    (new / "data/build").mkdir(parents=True)
    for path in old.glob("data/build/wordlore*.duckdb"):
        shutil.copy(path, new / "data/build")
    write_list(new / "words.txt", WORDS[:-3])
    assert run_job(new, "check").returncode == 1
    assert "many" in (new / "summary.md").read_text()
    accepted = run_job(new, "publish", ACCEPT="many_words_lost, offensive_words_gained")
    assert accepted.returncode == 0, accepted.stderr
    assert "Removed (3)" in (new / "data/build/site/changes/index.html").read_text()


def commit_all(directory):
    for command in ("add .", "-c user.name=a -c user.email=a@example.org commit -qm a"):
        subprocess.run(["git", *command.split()], cwd=directory, check=True)


def test_checks_compare_with_the_base_commit_if_no_dataset_is_cached(tmp_path):
    subprocess.run(["git", "init", "-q", "-b", "trunk"], cwd=tmp_path, check=True)
    write_list(tmp_path / "words.txt", WORDS)
    run_cli("init", "words.txt", "--shape", "2x5", "--no-site", cwd=tmp_path)
    commit_all(tmp_path)
    (tmp_path / "words.txt").unlink()  # A commit that does not build is skipped.
    commit_all(tmp_path)
    write_list(tmp_path / "words.txt", WORDS[:-3])
    commit_all(tmp_path)
    assert run_job(tmp_path, "check", BASE="trunk^").returncode == 1
    assert "many_words_lost warned" in (tmp_path / "summary.md").read_text()

    shutil.rmtree(tmp_path / "data")
    first_push = run_job(tmp_path, "check", BASE="0" * 40)
    assert first_push.returncode == 0, first_push.stderr
    assert "no earlier build" in first_push.stdout


def test_workflow_publishes_the_default_branch_whatever_its_name():
    workflow = yaml.safe_load(paths.WORKFLOW.read_text())
    assert workflow[True]["push"] is None  # YAML reads the key `on` as true.
    assert "github.event.repository.default_branch" in workflow["jobs"]["publish"]["if"]


def test_install_adds_wordfreq_if_it_is_used_and_requires_a_source(tmp_path):
    run_cli("init", "--frequencies", "wordfreq", cwd=tmp_path)
    assert "wordlore[wordfreq] @" in run_job(tmp_path, "check", ARGUMENTS="--help").stdout
    assert "Set it at the top" in run_job(tmp_path, "check", WORDLORE="").stderr


def test_install_is_constrained_to_the_locked_versions(tmp_path):
    run_cli("init", cwd=tmp_path)
    output = run_job(tmp_path, "check", ARGUMENTS="--help").stdout
    for library in ("simplemma", "wordfreq", "mkdocs-material"):
        assert re.search(rf"^{library}==\d", output, re.MULTILINE)
    assert "--hash" not in output  # pip cannot check hashes when it installs from a git URL.


def test_check_job_reports_an_error_separately_from_a_failed_check(tmp_path):
    run_cli("init", cwd=tmp_path)
    result = run_job(tmp_path, "check", ARGUMENTS="'no such.txt'")
    assert result.returncode == 2
    assert "Cannot read no such.txt" in result.stderr
    assert "could not run" in (tmp_path / "summary.md").read_text()
