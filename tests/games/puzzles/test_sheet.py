"""The output of `wordlore puzzle`."""

import json
import shutil

import pytest

import wordlore
from tests.support import run_cli

DAYS = ("--date", "2027-12-31", "--days", 2)


def print_puzzles(dataset, *arguments):
    return run_cli("puzzle", *arguments, "--dataset", dataset).stdout


def test_json_lists_each_day_and_kind_like_the_api(dataset):
    puzzles = json.loads(print_puzzles(dataset, *DAYS, "--format", "json"))
    assert [(puzzle["date"], puzzle["kind"]) for puzzle in puzzles] == [
        (day, kind) for day in ("2027-12-31", "2028-01-01") for kind in ("secret", "ghost", "jotto")
    ]
    assert puzzles[3:] == [vars(puzzle) for puzzle in wordlore.puzzles(dataset, date="2028-01-01")]


def test_dates_outside_the_calendar_repeat_its_cycle(dataset):
    def list_answers(start):
        return [puzzle.answer for puzzle in wordlore.puzzles(dataset, date=start, days=4)]

    assert list_answers("2025-12-30") == list_answers("2041-12-30") == list_answers("2057-12-30")


def test_markdown_has_the_answers_last_and_the_secret_only_on_request(dataset):
    secret, ghost, jotto = wordlore.puzzles(dataset, date="2027-12-31")
    arguments = (dataset, "--date", "2027-12-31", "--format", "markdown")
    questions, answers = print_puzzles(*arguments).split("## Answers")
    assert f"*{ghost.fragment}*" in questions
    assert "a repeated letter scores twice only if" in questions
    assert f"*{jotto.answer}*" in answers
    assert f"*{jotto.answer}*" not in questions
    assert f"*{secret.answer}*" not in questions + answers
    assert f"*{secret.answer}*" in print_puzzles(*arguments, "--kind", "secret")
    assert print_puzzles(*arguments, "--answers", "omit").strip() == questions.strip()
    assert print_puzzles(*arguments, "--answers", "only") == (
        f"## Answers\n\n### 2027-12-31{answers}"
    )


def test_json_without_answers_has_no_solution_keys(dataset):
    puzzles = json.loads(print_puzzles(dataset, "--format", "json", "--answers", "omit"))
    assert list(puzzles[0]) == ["date", "kind", "fragment", "clues", "scores", "difficulty"]


def test_the_sheet_is_in_the_language_of_the_site(dataset, tmp_path):
    dataset = shutil.copytree(dataset, tmp_path / "d")
    wordlore.build(dataset=dataset, stages="puzzles", site_language="de")
    sheet = print_puzzles(dataset, *DAYS, "--format", "markdown")
    assert "Ein doppelter Buchstabe" in sheet
    assert not {"the", "Answers", "wins.", "(Difficulty"} & set(sheet.split())


def test_difficulty_filters_the_days(dataset):
    month = {"date": "2027-01-01", "days": 31}
    expected = [x for x in wordlore.puzzles(dataset, **month) if x.difficulty in (1, 4, 5)]
    assert wordlore.puzzles(dataset, difficulty=[1, 4, 5], **month) == expected != []
    flags = ("--date", "2027-01-01", "--days", 31, "--difficulty", 1, "--difficulty", "4-5")
    assert json.loads(print_puzzles(dataset, *flags, "--format", "json")) == [*map(vars, expected)]


@pytest.mark.parametrize(("flag", "value"), [("--date", "31/12"), ("--difficulty", "6")])
def test_an_invalid_argument_is_named(dataset, flag, value):
    result = run_cli("puzzle", flag, value, "--dataset", dataset, fails=True)
    assert f"{flag} takes" in result.stderr
