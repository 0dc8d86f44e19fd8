"""The `wordlore sets` command: ad hoc searches, errors, imports and cancellation."""

import signal
import subprocess
import sys
import time

import pytest

from tests.games.sets import reference
from tests.games.sets.reference import WIDE_ALPHABET
from tests.games.sets.support import ENGINES
from tests.support import COMMAND, create_dataset, run_cli
from wordlore import WordloreError
from wordlore.core.resources import parse_memory_limit

SHAPE_FLAGS = ("--words", 2, "--length", 3)


@pytest.fixture(scope="module")
def small_dataset(tmp_path_factory):
    return create_dataset(tmp_path_factory.mktemp("sets"), ["cat", "act", "dog", "fly", "gym"])


@pytest.fixture(scope="module")
def intractable_dataset(tmp_path_factory):
    words = reference.generate_words(3000, 5, WIDE_ALPHABET[:40])
    return create_dataset(tmp_path_factory.mktemp("sets"), words, alphabet=WIDE_ALPHABET[:40])


def run_sets(dataset, *flags, fails=False):
    return run_cli("sets", "--dataset", dataset, *flags, fails=fails)


def test_count_only_does_not_modify_the_dataset_directory(small_dataset):
    before = {path: path.stat().st_mtime_ns for path in small_dataset.iterdir()}
    assert run_sets(small_dataset, *SHAPE_FLAGS, "--count-only").stdout.startswith(
        "4 sets (7 with anagrams)"
    )
    assert {path: path.stat().st_mtime_ns for path in small_dataset.iterdir()} == before


def test_include_lists_the_sets_that_contain_the_word(small_dataset):
    headline, *sets = run_sets(small_dataset, *SHAPE_FLAGS, "--include", "DOG").stdout.splitlines()
    assert headline.startswith("2 sets (3 with anagrams)")
    assert sorted(sets) == ["dog act/cat", "dog fly"]


def test_without_excludes_sets_that_contain_the_letter(small_dataset):
    assert run_sets(small_dataset, *SHAPE_FLAGS, "--without", "y").stdout.splitlines()[1:] == [
        "act/cat dog"
    ]


def test_filters_that_match_nothing_report_no_set(small_dataset):
    assert (
        "no set"
        in run_sets(small_dataset, *SHAPE_FLAGS, "--include", "gym", "--without", "t").stdout
    )


def test_included_words_can_form_the_entire_set(small_dataset):
    assert run_sets(small_dataset, *SHAPE_FLAGS, "--include", "cat,dog").stdout.splitlines()[
        1:
    ] == ["cat dog"]


def test_each_shape_has_its_own_result(small_dataset):
    lines = run_sets(
        small_dataset, "--shape", "6:3,1x4", "--shape", "3:1", "--include", "fly"
    ).stdout.splitlines()
    assert lines[0] == "2 sets (3 with anagrams) of 6 letters in words of 3 or more with fly."
    assert sorted(lines[1:3]) == ["fly act/cat", "fly dog"]
    assert lines[3].startswith("There is no set of 1 word of 4 letters with fly: 'fly' has 3")
    assert lines[4:] == [
        "1 set of 3 letters in words of 1 or more with fly.",
        "fly",
    ]


def test_an_unlisted_word_is_included_with_a_warning(small_dataset):
    result = run_sets(small_dataset, *SHAPE_FLAGS, "--include", "hub", "--limit", 2)
    assert "not in the list" in result.stderr
    assert result.stdout.startswith("4 sets")


def test_limit_truncates_the_output_with_a_note(small_dataset):
    result = run_sets(small_dataset, *SHAPE_FLAGS, "--include", "hub", "--limit", 2)
    assert "--limit" in result.stderr
    assert len(result.stdout.splitlines()) == 3


@pytest.mark.parametrize(
    ("flags", "expected_message"),
    [
        (("--include", "bird"), "--length 4"),
        (("--include", "dog", "--include", "gym"), "repeats g (in dog and gym)"),
        (("--include", "cat,dog,fly"), "--words 3"),
        (("--include", "cat", "--without", "t"), "excludes t"),
        (("--without", "q'"), "Its alphabet is"),
        (("--limit", 5), "--max-sets"),
        (("--memory-limit", "1MB"), "--memory-limit 32MB"),
    ],
)
def test_invalid_options_report_the_cause_or_fix(small_dataset, flags, expected_message):
    assert expected_message in run_sets(small_dataset, *SHAPE_FLAGS, *flags, fails=True).stderr


def test_memory_limit_accepts_decimal_and_binary_units():
    sizes = [parse_memory_limit(text) for text in ("64MB", "64m", " 1.5 GiB")]
    assert sizes == [64_000_000, 64_000_000, 3 * 2**29]


def test_memory_limit_rejects_malformed_sizes():
    for text in ("64", "", "lots", "-1GB", "1GB; drop table words"):
        with pytest.raises(WordloreError, match="such as 64MB"):
            parse_memory_limit(text)


def test_an_intractable_count_is_labelled_as_an_estimate(intractable_dataset):
    assert run_sets(intractable_dataset, "--count-only").stdout.startswith("Estimate: about ")


def test_the_disk_engine_imports_no_heavy_libraries(small_dataset):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "sets", "--dataset", small_dataset]
    log = subprocess.run([*command, *map(str, SHAPE_FLAGS)], capture_output=True, text=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"numpy", "numba", "pyarrow", "pydantic", "rich", "mkdocs"}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_ctrl_c_cancels_a_long_search_and_removes_temporary_files(
    intractable_dataset, tmp_path, engine
):
    flags = [
        "--words",
        "8",
        "--engine",
        engine,
        "--temp-dir",
        tmp_path,
        "--dataset",
        intractable_dataset,
    ]
    with subprocess.Popen([*COMMAND, "sets", *flags], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "may take a long time" in process.stderr.readline()
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()
        assert process.stderr.read().strip() == "Stopped."
    remaining_files = {path.name for path in (*intractable_dataset.iterdir(), *tmp_path.iterdir())}
    assert remaining_files == {"wordlore.duckdb", "wordlore-paths.json"}
