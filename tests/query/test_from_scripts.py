"""Access from scripts: attached datasets, and sets in machine-readable formats."""

import csv
import io
import json
import lzma
from dataclasses import asdict

import pytest

import wordlore
from tests.query.support import solve_games
from tests.support import ROOT, run_cli


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return solve_games(
        tmp_path_factory.mktemp("dataset"), ["fjord", "gucks", "waltz", "nymph", "lawtz"]
    )


def test_dataset_of_any_format_version_is_attached_read_only(dataset, tmp_path):
    archive = ROOT / "tests/dataset/released/0.1.duckdb.xz"
    (tmp_path / "v1.duckdb").write_bytes(lzma.decompress(archive.read_bytes()))
    others = {"old": tmp_path / "v1.duckdb", "same": dataset}
    sql = "select count(*) from (select prefix from old.ghost except select prefix from same.ghost)"
    with wordlore.connect(dataset, attach=others) as connection:
        [(count,)] = connection.execute(sql).fetchall()
        assert connection.execute("select count(*) from words").fetchall() == [(5,)]
    flags = ["--dataset", dataset, *(f"--attach={name}={path}" for name, path in others.items())]
    assert run_cli("sql", sql, "--format", "csv", *flags).stdout.split()[1] == str(count) != "0"
    assert "read-only" in run_cli("sql", "delete from old.words", *flags, fails=True).stderr


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("old", "NAME=DATASET"),
        ("main=.", "another name"),
        ("a;b=.", "another name"),
        ("a=no", "no dataset"),
    ],
)
def test_invalid_attach_argument_is_reported(dataset, argument, message):
    assert (
        message
        in run_cli("sql", "select 1", "--attach", argument, "--dataset", dataset, fails=True).stderr
    )


def test_sets_are_the_same_in_python_and_in_each_format(dataset):
    [result] = wordlore.find_sets(words=3, include="Fjord", without="g", dataset=dataset)
    assert (result.shape, result.letter_sets, result.word_sets) == ("3x5", 1, 2)
    assert [word_set.anagrams for word_set in result.sets] == [
        [["fjord"], ["lawtz", "waltz"], ["nymph"]]
    ]

    def get_output(*flags):
        arguments = ("sets", "--words", "3", "--include", "Fjord", "--without", "g")
        return run_cli(*arguments, "--dataset", dataset, "--format", *flags).stdout

    assert json.loads(get_output("json")) == [asdict(result)]
    assert json.loads(get_output("jsonl"))["words"] == result.sets[0].words
    [row] = csv.DictReader(io.StringIO(get_output("csv")))
    assert row["anagrams"] == "fjord lawtz/waltz nymph"
    assert get_output("csv", "--count-only").split() == [
        "shape,letter_sets,word_sets,estimate",
        "3x5,1,2,",
    ]
    result = run_cli("sets", "--format", "csv", "--dataset", dataset, fails=True)
    assert "--count-only" in result.stderr
