import os
from contextlib import contextmanager
from functools import partial

import pytest

from wordlore.core.errors import WordloreError
from wordlore.core.reporting import Reporter
from wordlore.core.subprocess_runner import run_in_subprocess


class LoggingReporter(Reporter):
    def __init__(self):
        self.events = []

    def warn(self, message):
        self.events.append(message)

    @contextmanager
    def track_progress(self, description, total=None):
        self.events.append((description, total))
        yield self.events.append
        self.events.append("ended")


@pytest.fixture
def worker_module(tmp_path, monkeypatch):
    """Return a module that the subprocess can import too."""
    (tmp_path / "worker_module.py").write_text(
        "import os\n"
        "def count(total, reporter):\n"
        "    with reporter.track_progress('counting', total) as advance:\n"
        "        print('noise')\n"
        "        advance(1 / total)\n"
        "        reporter.warn('half way')\n"
        "    return os.getpid()\n"
        "def die(reporter):\n"
        "    os._exit(1)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return __import__("worker_module")


def test_result_and_messages_are_forwarded_from_the_subprocess(worker_module):
    log = LoggingReporter()
    assert run_in_subprocess(partial(worker_module.count, 2), log) not in (None, os.getpid())
    assert log.events == [("counting", 2), 0.5, "half way", "ended"]


def test_exception_or_exit_in_the_subprocess_is_raised_in_the_parent(worker_module):
    with pytest.raises(ZeroDivisionError):
        run_in_subprocess(partial(worker_module.count, 0), LoggingReporter())
    with pytest.raises(WordloreError, match=r"Worker process \d+ exited with code"):
        run_in_subprocess(worker_module.die, LoggingReporter())
