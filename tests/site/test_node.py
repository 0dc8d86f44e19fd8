"""Runs the JavaScript unit tests, which need no browser."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "test_file", sorted(Path(__file__).parent.rglob("*.test.js")), ids=lambda path: path.name
)
def test_node_test_file_passes(test_file):
    if not shutil.which("node"):
        pytest.skip("install Node.js")
    result = subprocess.run(["node", "--test", test_file], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
