import pytest

from tests.dataset.conftest import _toy_original, dataset, new_list, toy_stages  # noqa: F401
from wordlore.tasks.stage import RunSettings


@pytest.fixture
def four_cores(monkeypatch):
    """Use four workers, or as many as --threads asks for, whatever the machine's core count."""
    monkeypatch.setattr(RunSettings, "thread_count", property(lambda run: run.threads or 4))
