import shutil

import pytest

from tests.dataset import toy
from tests.dataset.support import NEW_WORDS, OLD_WORDS, build
from tests.support import write_list


def _use_toy(patch):
    patch.setattr("wordlore.builder.stages.STAGES", toy.STAGES)


@pytest.fixture(scope="session")
def _toy_original(tmp_path_factory):
    directory = tmp_path_factory.mktemp("toy")
    with pytest.MonkeyPatch.context() as patch:
        _use_toy(patch)
        build(directory / "dataset", write_list(directory / "old.txt", OLD_WORDS))
    (directory / "old.txt").unlink()
    return directory / "dataset"


@pytest.fixture
def toy_stages(monkeypatch):
    _use_toy(monkeypatch)


@pytest.fixture
def dataset(_toy_original, toy_stages, tmp_path):
    """Return a toy dataset of `OLD_WORDS`, whose input file has been deleted."""
    return shutil.copytree(_toy_original, tmp_path / "dataset")


@pytest.fixture
def new_list(tmp_path):
    return write_list(tmp_path / "new.txt", NEW_WORDS)
