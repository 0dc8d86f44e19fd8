"""`--schedule` and `puzzle --pin`, and the report of changed days."""

import json
import lzma
import shutil
from datetime import date, timedelta

import pytest

import wordlore
from tests.support import ROOT, run_cli, run_query, write_list

WEEK = {"date": "2027-03-14", "days": 7}
WEEK_FLAGS = ("--date", "2027-03-14", "--days", 7)


@pytest.fixture
def dataset_copy(dataset, tmp_path):
    return shutil.copytree(dataset, tmp_path / "d")


def write_project(directory, extra_lines=""):
    """Return a project file for `dataset_copy`."""
    text = f'dataset = "d"\nlists = ["words.txt"]\nplayers = [2]\ntrees = 0\n{extra_lines}'
    (directory / "wordlore.toml").write_text(text)
    return directory / "wordlore.toml"


def rebuild(dataset, **options):
    wordlore.build(dataset=dataset, stages="puzzles", **options)


def test_a_pinned_week_survives_bans_and_a_new_seed(dataset, dataset_copy, tmp_path):
    shutil.copy(dataset.parent / "words.txt", tmp_path)
    config, week = write_project(tmp_path), wordlore.puzzles(dataset, **WEEK)
    run_cli("puzzle", *WEEK_FLAGS, "--format", "markdown", "--pin", cwd=tmp_path)
    schedule = (tmp_path / "schedule.csv").read_text()
    assert "already pinned" in run_cli("puzzle", *WEEK_FLAGS, "--pin", cwd=tmp_path).stderr
    assert (tmp_path / "schedule.csv").read_text() == schedule

    prefixes = tuple(puzzle.fragment for puzzle in week if puzzle.fragment)
    words = wordlore.words(dataset, fair=True, length=5)
    bans = [word for word in words[::2] if word not in schedule and not word.startswith(prefixes)]
    bans_path = write_list(tmp_path / "bans.txt", bans)
    wordlore.build(config=config, stages="puzzles", exclude=bans_path, puzzle_seed="other")
    assert wordlore.puzzles(dataset_copy, **WEEK) == week
    assert run_query(dataset_copy, "select count(*) from calendar where is_pinned") == [(21,)]


def test_a_pin_keeps_clues_that_differ_from_the_generated_ones(dataset_copy, tmp_path):
    (puzzle,) = wordlore.puzzles(dataset_copy, kind="jotto", date="2027-03-14")
    pin = vars(puzzle) | {"clues": puzzle.clues[::-1], "scores": puzzle.scores[::-1]}
    (tmp_path / "pins.json").write_text(json.dumps([pin]))
    rebuild(dataset_copy, schedule=tmp_path / "pins.json")
    assert vars(wordlore.puzzles(dataset_copy, kind="jotto", date="2027-03-14")[0]) == pin


def test_invalid_pins_fail_the_build_and_name_their_dates(dataset_copy, tmp_path):
    secret, ghost, jotto = map(vars, wordlore.puzzles(dataset_copy, date="2027-03-14"))
    pins = [
        secret,
        jotto | {"date": "2027-03-15", "clues": jotto["clues"][:1], "scores": None},
        ghost | {"date": "2027-03-16", "answer": ghost["traps"][0][len(ghost["fragment"])]},
        secret | {"date": "2027-03-17", "answer": "zzzzz"},
    ]
    (tmp_path / "pins.json").write_text(json.dumps(pins))
    bans = write_list(tmp_path / "bans.txt", [secret["answer"]])
    with pytest.raises(wordlore.WordloreError) as raised:
        rebuild(dataset_copy, schedule=tmp_path / "pins.json", exclude=bans)
    causes = ["is banned", "not have exactly one answer", "does not win", "not in the word list"]
    for pin, cause, line in zip(pins, causes, str(raised.value).splitlines()[1:-1], strict=True):
        assert pin["date"] in line
        assert cause in line


def test_a_table_pins_by_answer_alone_on_any_date(dataset_copy, tmp_path):
    _, ghost, jotto = wordlore.puzzles(dataset_copy, date="2027-01-01")
    rows = [
        ("2027-03-14", "jotto", jotto.answer),
        ("2027-03-15", "ghost", ghost.answer),
        ("2027-03-16", "secret", "ghost"),
        ("2050-01-01", "secret", "waltz"),
    ]
    lines = ["date,kind,answer", *(",".join(row).upper() for row in rows)]
    rebuild(dataset_copy, schedule=write_list(tmp_path / "pins.csv", lines))
    for day, kind, answer in rows:
        assert wordlore.puzzles(dataset_copy, date=day, kind=kind)[0].answer == answer


def test_pin_keeps_the_text_encoding_and_line_endings_of_a_table(dataset, tmp_path):
    config, path = write_project(tmp_path, 'schedule = "plan.csv"'), tmp_path / "plan.csv"
    lines = ["Été", "Kind;Date;Answer", "secret;01.04.2027;ghost;Zoé's choice"]
    path.write_bytes("\r\n".join(lines).encode("utf-16"))
    secret, ghost, _ = wordlore.puzzles(dataset, date="2027-03-14", pin=True, config=config)
    assert path.read_bytes().decode("utf-16").split("\r\n")[:5] == [
        "Été",
        "Kind;Date;Answer;;fragment;clues;scores;difficulty",
        lines[2],
        f"secret;2027-03-14;{secret.answer};;;;;",
        f"ghost;2027-03-14;{ghost.answer};;{ghost.fragment};;;{ghost.difficulty}",
    ]
    data = path.read_bytes()
    with pytest.raises(wordlore.WordloreError, match="already pins another secret"):
        wordlore.puzzles(dataset, date="2027-04-01", pin=True, config=config)
    assert path.read_bytes() == data


def test_pin_appends_to_the_json_schedule_of_a_dataset(dataset_copy, tmp_path):
    arguments = ("puzzle", "--date", "2027-03-14", "--pin", "--dataset", dataset_copy)
    assert "needs a schedule file" in run_cli(*arguments, fails=True).stderr
    existing = {"date": "2027-04-01", "kind": "secret", "answer": "ghost", "note": "Easter"}
    (tmp_path / "pins.json").write_text(json.dumps([existing]))
    rebuild(dataset_copy, schedule=tmp_path / "pins.json")
    printed = json.loads(run_cli(*arguments, "--format", "json").stdout)
    assert json.loads((tmp_path / "pins.json").read_text()) == [existing, *printed]


@pytest.fixture
def dataset_0_4(tmp_path):
    data = lzma.decompress((ROOT / "tests/dataset/released/0.4.duckdb.xz").read_bytes())
    (tmp_path / "wordlore.duckdb").write_bytes(data)
    return tmp_path


def test_a_dataset_of_release_0_4_keeps_its_days_and_can_pin_them(dataset_0_4):
    path = ROOT / "tests/cases/puzzles_0.4.json"
    arguments = ("--date", "2027-12-30", "--days", 4, "--format", "json", "--dataset", dataset_0_4)
    assert run_cli("puzzle", *arguments).stdout == path.read_text()
    rebuild(dataset_0_4, schedule=path, memory_limit="1GB")
    assert run_cli("puzzle", *arguments).stdout == path.read_text()


def test_check_and_build_report_each_changed_day_near_today(dataset_0_4):
    dates = {"date": date.today() - timedelta(30), "days": 61}
    before = wordlore.puzzles(dataset_0_4, **dates)
    flags = ("--dataset", dataset_0_4, "--memory-limit", "1GB")
    output = run_cli("check", *flags).stdout
    report = json.loads(run_cli("build", *flags, "--no-site", "--format", "json").stdout)
    old, new = (
        {(puzzle.date, puzzle.kind): (puzzle.answer, puzzle.fragment, puzzle.clues) for puzzle in x}
        for x in (before, wordlore.puzzles(dataset_0_4, **dates))
    )
    expected = {key for key in old | new if old.get(key) != new.get(key)}
    assert len(expected) > 30
    assert {(item["date"], item["kind"]) for item in report["changed_puzzles"]} == expected
    assert all(day in output for day, _ in expected)
    assert wordlore.puzzles(dataset_0_4 / "wordlore-previous.duckdb", **dates) == before
