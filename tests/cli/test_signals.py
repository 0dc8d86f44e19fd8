"""Signals, unwritable output, and the failures that `serve --watch` must survive."""

import json
import os
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.dataset.support import TOY_COMMAND
from tests.support import COMMAND, ROOT, create_dataset, write_list
from wordlore.dataset.temp_directories import lock_dataset

#: One execution task that would run for hours.
SLOW_QUERY = (
    "with t as materialized (select repeat(md5(range::text), 40) as w from range(2000)) "
    "select count(*) from t a, t b, t c where levenshtein(a.w[:60] || c.w[:9], b.w[:60]) = 1"
)
TIMEOUT_SECONDS = 30


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return create_dataset(tmp_path_factory.mktemp("signals"), ["brick", "ghost"])


@contextmanager
def start_process(command, cwd=ROOT, **environment):
    """Yield a process with merged output streams, which is killed if the test hangs."""
    with subprocess.Popen(
        [*map(str, command)],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        watchdog = threading.Timer(2 * TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def wait_for_output(process, text):
    assert any(text in line for line in process.stdout)


@pytest.mark.parametrize(
    ("command_name", "signal_number"), [("sql", signal.SIGINT), ("build", signal.SIGTERM)]
)
def test_a_signal_interrupts_a_long_query(dataset, tmp_path, command_name, signal_number):
    command = [*COMMAND, "sql", SLOW_QUERY, "--dataset", dataset]
    if command_name == "build":
        words = write_list(tmp_path / "words.txt", ["ant"])
        check = write_list(tmp_path / "slow.sql", [SLOW_QUERY])
        command = [*TOY_COMMAND, "build", words, "--check", check, "--dataset", tmp_path / "new"]
    with start_process(command) as process:
        time.sleep(3)  # Nothing is printed when the query starts.
        process.send_signal(signal_number)
        output, _ = process.communicate(timeout=TIMEOUT_SECONDS)
    assert output.endswith("Stopped.\n") and process.returncode == 130
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "arguments", [["words"], ["lookup", "brick"], ["sql", "from words"], ["words", "--help"]]
)
def test_a_full_output_device_is_an_error_without_a_traceback(dataset, arguments):
    command = [*COMMAND, *arguments, "--dataset", dataset]
    with Path("/dev/full").open("w") as device:
        result = subprocess.run(command, stdout=device, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith("Error: ") and result.stderr.count("\n") == 1
    assert "No space left on device" in result.stderr


def test_a_closed_pipe_is_not_an_error(dataset):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    command = [*COMMAND, "words", "--dataset", dataset]
    with os.fdopen(write_descriptor, "w") as pipe:
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def create_watch_command(project):
    write_list(project / "words.txt", ["brick", "ghost"])
    write_list(project / "wordlore.toml", ['lists = "words.txt"'])
    return [*TOY_COMMAND, "serve", "--watch", "--port", "0"]


def test_watch_stops_after_a_signal_during_publishing(tmp_path):
    with start_process(
        create_watch_command(tmp_path), tmp_path, TOY_FAILURE_MODE="late"
    ) as process:
        output, _ = process.communicate(timeout=TIMEOUT_SECONDS)
    assert process.returncode == 0, output
    assert (tmp_path / "data/build/wordlore.duckdb").exists()


def test_watch_survives_a_non_utf8_name_and_waits_for_the_lock(tmp_path):
    with start_process(create_watch_command(tmp_path), tmp_path) as process:
        wait_for_output(process, "The site is at")
        time.sleep(0.3)  # The watcher starts after that line.
        (tmp_path / os.fsdecode(b"caf\xe9")).touch()
        with lock_dataset(tmp_path / "data/build"):
            write_list(tmp_path / "words.txt", ["brick", "ghost", "zebra"])
            wait_for_output(process, "Waiting for another build")
        wait_for_output(process, "zebra")
    assert (tmp_path / "data/build/site/words/zebra").exists()


def test_a_closed_error_stream_does_not_abort_a_build(tmp_path):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    words = write_list(tmp_path / "words.txt", ["ant"])
    command = [*TOY_COMMAND, "build", words, "--verbose", "--dataset", tmp_path / "new"]
    with os.fdopen(write_descriptor, "w") as pipe:
        subprocess.run(command, stdout=pipe, stderr=pipe, cwd=ROOT, check=True)
    assert (tmp_path / "new/wordlore.duckdb").exists()


def test_a_closed_pipe_does_not_hide_a_negative_result(dataset):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    command = [*COMMAND, "status", "--exit-code", "--dataset", dataset]
    with os.fdopen(write_descriptor, "w") as pipe:
        assert subprocess.run(command, stdout=pipe).returncode == 1


def test_an_interrupted_command_prints_a_json_error(dataset):
    command = [*COMMAND, "sql", SLOW_QUERY, "--format", "json", "--dataset", dataset]
    with start_process(command) as process:
        time.sleep(3)  # Nothing is printed when the query starts.
        process.terminate()
        output, _ = process.communicate(timeout=TIMEOUT_SECONDS)
    assert json.loads(output.removeprefix("Stopped."))["error"]["code"] == "interrupted"
    assert process.returncode == 130
