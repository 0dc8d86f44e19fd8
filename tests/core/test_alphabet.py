"""Tokenisation in Python and in SQL. The browser's tests read the same table of cases."""

import json
from dataclasses import dataclass

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import ROOT
from wordlore.core.alphabet import Alphabet
from wordlore.dataset.database import Database
from wordlore.lexicon.normalise.alphabet import create_letter_macros

TABLES = json.loads((ROOT / "tests/cases/letters.json").read_text(encoding="utf-8"))


def create_alphabet(table):
    return Alphabet(tuple(table["letters"]), tuple(table["boundaries"]))


def evaluate_in_sql(alphabet, expression, values):
    """Return `expression`, in which `value` is each of `values`, with the macros of `alphabet`."""
    with Database(duckdb.connect(config={"threads": 1})) as db:
        db.connection.execute("attach ':memory:' as wordlore; use wordlore")
        create_letter_macros(db, alphabet)
        query = f"select {expression} from unnest(?) as input_rows (value)"
        return [result for (result,) in db.connection.execute(query, [values]).fetchall()]


@pytest.mark.parametrize("table", TABLES)
def test_python_matches_the_shared_cases(table):
    alphabet = create_alphabet(table)
    for case in table["cases"]:
        assert alphabet.split(case["text"]) == case["split"]
        assert alphabet.join(case["split"]) == case["joined"]
        assert len(alphabet.encode(case["text"])) == len(case["split"])
        assert alphabet.decode(alphabet.encode(case["text"])) == case["joined"]


@pytest.mark.parametrize("table", TABLES)
def test_sql_matches_the_shared_cases(table):
    expression = """(
        split_letters(value), count_letters(value), join_letters(split_letters(value)),
        decode_letters(encode_letters(value))
    )"""
    texts = [case["text"] for case in table["cases"]]
    assert evaluate_in_sql(create_alphabet(table), expression, [*texts, None]) == [
        *((c["split"], len(c["split"]), c["joined"], c["joined"]) for c in table["cases"]),
        (None, None, None, None),
    ]


@settings(max_examples=12)
@given(data=st.data())
def test_any_letters_round_trip_with_no_needless_separator(data):
    long_letters = data.draw(
        st.sets(st.text("abc", min_size=2, max_size=3), min_size=1, max_size=4)
    )
    parts = st.text("abc", min_size=2, max_size=3)
    boundaries = data.draw(st.lists(st.tuples(parts, parts), max_size=2, unique_by="".join))
    alphabet = Alphabet((*"abc", *sorted(long_letters)), tuple(map("|".join, boundaries)))
    words = data.draw(st.lists(st.text(alphabet.codes, max_size=8), min_size=40, max_size=40))
    words += map(alphabet.encode, alphabet.boundaries)
    texts = alphabet.decode(words)
    assert [*map(alphabet.encode, texts)] == words
    assert alphabet.decode(texts) == texts
    for word, text in zip(words, texts, strict=True):
        for index in (index for index, symbol in enumerate(text) if symbol == "|"):
            assert alphabet.encode(text[:index] + text[index + 1 :]) != word
    expression = "(decode_letters(value), encode_letters(decode_letters(value)))"
    assert evaluate_in_sql(alphabet, expression, words) == [*zip(texts, words, strict=True)]


def test_decode_reaches_nested_values_and_leaves_other_text():
    @dataclass(frozen=True)
    class Result:
        value: object

    alphabet = Alphabet.parse("al[ll]")
    word = alphabet.encode("al|l")
    nested = Result({word: [(f"all of {word}.", 3, None)]})
    assert alphabet.decode(nested) == Result({"al|l": [("all of al|l.", 3, None)]})
