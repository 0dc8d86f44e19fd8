import gc
import os
import shutil
from collections import Counter
from functools import partial
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, settings
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from wordlore.builder.stages import STAGES
from wordlore.core.formatting import format_count
from wordlore.core.kernel_cache import start_compiling
from wordlore.core.reporting import Reporter
from wordlore.lexicon.normalise import lemma_cache
from wordlore.tasks.stage import RunSettings

pytest.register_assert_rewrite("tests.support")

from tests.support import ROOT, create_dataset, get_reference_list, get_shared_directory  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    phases=[Phase.explicit, Phase.generate],  # Shrinking one failure can take five minutes.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # As in cli/main.py.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in cli/main.py.
# Tests that run a wheel or a copy of the tree share this cache, so they compile no kernels.
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".cache" / "kernels"))


def pytest_xdist_setupnodes():
    """Compile the kernels before the workers start, so that each does not compile them again."""
    for stage in STAGES:
        for task in stage.tasks:
            if task.compile_kernels and (
                compiler := start_compiling(stage.name, task.compile_kernels)
            ):
                with compiler:
                    compiler.result(Reporter())


@pytest.fixture(scope="session", autouse=True)
def _default_to_one_thread():
    """The xdist workers already use every core, and an idle thread would busy-wait."""
    get_thread_count = RunSettings.thread_count.fget
    thread_count = property(lambda settings: get_thread_count(settings) if settings.threads else 1)
    with mock.patch.object(RunSettings, "thread_count", thread_count):
        yield


@pytest.fixture
def stub_simplemma():
    """Replace all dictionaries but de, es and fr by one entry: each takes up to 10 s to load."""
    load = lemma_cache._load_dictionary
    # A separate code keeps the stub out of the real dictionaries' cache files.
    codes = dict.fromkeys({*SUPPORTED_LANGUAGES, *lemma_cache._SIMPLEMMA_CODES}, "stub")
    codes |= {code: code for code in ("de", "es", "fr")}

    def load_dictionary(code, is_low_memory):
        return {"a": "a"} if code == "stub" else load(code, is_low_memory)

    with mock.patch.multiple(lemma_cache, _SIMPLEMMA_CODES=codes, _load_dictionary=load_dictionary):
        yield


@pytest.fixture(scope="session")
def reference_dataset(tmp_path_factory):
    """Return a function that copies the normalised dataset of a list such as "enable1.txt.gz"."""

    def copy_dataset(name):
        source = get_shared_directory(
            tmp_path_factory, name, partial(create_dataset, words=get_reference_list(name))
        )
        return shutil.copytree(source / "dataset", tmp_path_factory.mktemp("copy") / "dataset")

    return copy_dataset


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every dependency, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


def pytest_terminal_summary(terminalreporter):
    """List the skip reasons, each of which says what to install."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{format_count(count, 'test')} {reason[0].lower()}{reason[1:]}")
