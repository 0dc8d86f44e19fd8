"""End-to-end builds, from a word list to a site."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, get_reference_list, run_cli, run_query


@pytest.mark.slow
def test_enable1_build_has_the_known_results_and_reports_no_set(tmp_path):
    source = get_reference_list("enable1.txt.gz")
    result = run_cli("build", source, "--players", 2, "--effort", 1, "--no-downloads", cwd=tmp_path)
    assert "h or n" in result.stdout
    assert "data/build/site" in result.stdout.splitlines()[-1]
    assert run_query(tmp_path / "data/build", "select count(*) from ghost") == [(387_844,)]
    for page in ("index.html", "sets/index.html"):
        assert "has no five-word set" in (tmp_path / "data/build/site" / page).read_text()


def test_wheel_builds_a_site_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    assert (tmp_path / "installed/wordlore/bundled/requirements-dev.lock").is_file()
    script = (
        "import wordlore; print(wordlore.__file__);"
        "wordlore.build('-', frequencies='default', jotto_length=9)"
    )
    result = subprocess.run(
        [sys.executable, "-c", script],
        input="brick\nghost\n",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith(str(tmp_path / "installed"))
    assert "J Ross Beresford" in (tmp_path / "data/build/site/data/licence/index.html").read_text()
