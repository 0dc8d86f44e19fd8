import pytest

from tests.dataset.conftest import _toy_original, dataset, new_list, toy_stages  # noqa: F401
from tests.dataset.support import OLD_WORDS
from tests.support import write_list


@pytest.fixture
def project(toy_stages, tmp_path, monkeypatch):  # noqa: F811
    """Enter a directory with a word list, and return a function that writes its wordlore.toml."""
    monkeypatch.chdir(tmp_path)
    write_list(tmp_path / "old.txt", OLD_WORDS)
    return lambda *lines: write_list(tmp_path / "wordlore.toml", ['lists = "old.txt"', *lines])
