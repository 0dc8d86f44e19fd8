"""Frequency classes are not read as counts, and logarithms are not added."""

import pytest

from tests.lexicon.support import build_lexicon, fetch_rows, write_file
from wordlore.core.errors import WordloreError

WORDS = ["de", "table", "porte", "porté", "hibou", "zut"]


def rank_words(directory, header, values, **options):
    rows = [f"mot\t{header}"] if header else []
    rows += [f"{word}\t{value}" for word, value in zip(WORDS, values.split(), strict=True)]
    frequencies = write_file(directory, "frequencies.tsv", "\n".join(rows))
    db = build_lexicon(
        directory, "\n".join(WORDS), language="fr", frequencies=frequencies, **options
    )
    return [word for (word,) in fetch_rows(db, "select word from words order by rank")]


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("zipf", "7 6 5 5 3 2"),
        ("Lg10WF", "6.1 4.5 3.5 3.4 2.2 0.3"),
        ("freq", "7,7 6,2 5,5 4,9 3,4 2,1"),
        ("", "7.7 6.2 5.5 4.9 3.4 2.1"),
        ("", "17.7 14.2 12.5 11.9 7.4 4.1"),
        ("", "4.7 3.2 2.5 1.9 -0.4 -1.1"),
    ],
)
def test_logarithms_of_two_spellings_are_not_added(tmp_path, header, values):
    assert rank_words(tmp_path, header, values) == ["de", "table", "porte", "hibou", "zut"]


@pytest.mark.parametrize(
    ("header", "values"),
    [("count", "20 7 5 5 3 2"), ("", "20 7 5 5 3 2"), ("", "900.5 7.5 5.5 4.9 3.4 2.1")],
)
def test_counts_of_two_spellings_are_added(tmp_path, header, values):
    assert rank_words(tmp_path, header, values) == ["de", "porte", "table", "hibou", "zut"]


@pytest.mark.parametrize(
    ("header", "values"),
    [("Häufigkeitsklasse", "1 5 8 9 14 17"), ("freq", "0 5 8 9 14 17"), ("", "2 5 9 9 14 17")],
)
def test_frequency_classes_require_a_flag(tmp_path, header, values):
    with pytest.raises(WordloreError, match=r"--rank-column 2 .* --count-column 2"):
        rank_words(tmp_path, header, values)
    assert rank_words(tmp_path, header, values, rank_column="2")[0] == "de"
    assert rank_words(tmp_path, header, values, count_column="2")[-1] == "de"


def test_counts_are_preferred_to_classes(tmp_path):
    db = build_lexicon(tmp_path, "word,frequency class,frequency\nzebra,0,900\nbrick,9,2")
    assert fetch_rows(db, "select word from words order by rank") == [("zebra",), ("brick",)]


def test_total_row_does_not_hide_the_scale(tmp_path):
    zipf = "word,zipf\nde,17.5\nporte,15\nporté,14\nTotal,46.5"
    assert fetch_rows(build_lexicon(tmp_path, zipf), "select word from words where rank = 1") == [
        ("de",)
    ]
    with pytest.raises(WordloreError, match="--rank-column"):
        build_lexicon(tmp_path, "word,frequency class\nund,0\negge,25\nzwirn,27\nTotal,52")
