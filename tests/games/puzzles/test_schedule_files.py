"""Schedule files as users save them: each gives the same pins, or an error with the cause."""

import io
import json
from datetime import date, datetime

import openpyxl
import pytest

from wordlore.core.alphabet import Alphabet
from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile
from wordlore.core.spelling import Spelling
from wordlore.games.puzzles.schedule import read_schedule

MARCH_14 = date(2027, 3, 14)
HEADER = "date,kind,answer\n"
OBJECT = json.dumps({"date": "2027-03-14", "kind": "secret", "answer": "eleve", "clues": None})


def read_pins(content):
    data = content.encode() if isinstance(content, str) else content
    spelling = Spelling(Alphabet.parse("elv"), dict(zip("EÉÈéèLV", "eeeeelv", strict=True)))
    return list(read_schedule((InputFile("pins", data),), spelling.fold).values())


def create_workbook(rows):
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(stream)
    return stream.getvalue()


FILES = {
    "csv": f"{HEADER}2027-03-14,secret,eleve",
    "title": "Our club, March\n\nAnswer;Note;KIND;Date\n;;;\nÉLÈVE;a, b;Secret;14.03.2027\n",
    "utf-16": "date\tkind\tanswer\r\n2027-03-14\tsecret\télève\r\n".encode("utf-16"),
    "multiline": 'date,kind,answer,note\n# March\n2027-03-14,secret,eleve,"two\nlines"\n',
    "markdown": "| date | kind | answer |\n|---|---|---|\n| 2027-03-14 | secret | eleve |\n",
    "json": f"\ufeff[{OBJECT}]",
    "appended json": f"[{OBJECT}]\n[{OBJECT}]\n",
    "workbook": create_workbook(
        [["Plan"], ["Date", "Kind", "Answer"], [datetime(2027, 3, 14), "secret", "Élève"]]
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_pin(name):
    (pin,) = read_pins(FILES[name])
    assert (pin.date, pin.kind, pin.answer) == (MARCH_14, "secret", "eleve")


@pytest.mark.parametrize(
    "text",
    [
        *("2027/3/14", "20270314", "2027-03-14T00:00:00Z", "46460", "14/03/2027", "3/14/27"),
        *("14. März 2027", "14-Mar-27", "Sunday, March 14th, 2027", "14 de marzo de 2027"),
    ],
)
def test_each_date_spelling_is_parsed(text):
    assert read_pins(f'{HEADER}"{text}",secret,eleve')[0].date == MARCH_14


def test_another_row_resolves_the_order_of_day_and_month():
    pins = read_pins(f"{HEADER}4/3/2027,secret,eleve\n14/3/2027,secret,eleve")
    assert [pin.date for pin in pins] == [date(2027, 3, 4), MARCH_14]


@pytest.mark.parametrize("content", ["", "\n# No pins yet.\n", "[]", HEADER])
def test_an_empty_schedule_has_no_pins(content):
    assert read_pins(content) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("2027-03-14,secret,eleve", "has no header row"),
        (f"{HEADER}4/3/2027,secret,eleve", "line 2: '4/3/2027' could be 2027-03-04 or 2027-04-03"),
        (f"{HEADER}2027-02-30,secret,eleve", "line 2: '2027-02-30' is not a date"),
        (f"{HEADER}2027-03-14,wordle,eleve", "secret, ghost or jotto, not 'wordle'"),
        (f"{HEADER}2027-03-14,secret,", "of 2027-03-14 has no answer"),
        (f"{HEADER}2027-03-14,secret,a\n2027-03-14,secret,b", "two secret puzzles for 2027-03-14"),
        (f"[{OBJECT}", "is not valid JSON"),
    ],
)
def test_an_invalid_file_names_the_cause(content, message):
    with pytest.raises(WordloreError, match=message):
        read_pins(content)
