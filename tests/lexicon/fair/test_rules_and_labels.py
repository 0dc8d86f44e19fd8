"""The suffix rules, the rules for names and numerals, and the bundled labels."""

import tomllib
from collections import Counter

import pytest

import wordlore
from tests.support import run_cli
from wordlore.core import paths
from wordlore.lexicon.fair.queries import UNFAIR_EXPLANATIONS


@pytest.mark.parametrize(
    ("language", "fair", "not_fair"),
    [
        ("tr", "beklemek deniz gelmek okumak yaz yazmak", "bekle evler gel geliyor"),
        ("it", "dire fare gatto parlare mi", "dinne dirlo farne gatti parlarti lxxvi xviii"),
        ("es", "dar mirar gato", "darte mirarlo gatos"),
        ("de", "fisch frage fragen schule sonne tisch zahm", "fische tische zahme"),
        ("de", "Humor Tisch Zytoklast", "Georg Japan"),
        ("fr", "faxer mixer maison dix", "faxai faxe faxez faxons mixai mixez"),
        # No rule applies without the base form, nor an ambiguous rule without its witness.
        ("fr", "zorglubez blorpe blorper maison", "maisons"),
    ],
)
def test_fair_words_of_small_list(tmp_path, language, fair, not_fair):
    words = f"{fair} {not_fair}".split()
    wordlore.build(words, dataset=tmp_path, stages="fair", language=language)
    assert wordlore.words(tmp_path, fair=True) == sorted(fair.lower().split())


def test_lookup_gives_the_reason_of_each_label(tmp_path):
    expected = {
        "zombi": "variant",
        "chapt": "obscure",
        "gonna": "informal",
        "peter": "name",
        "multi": "fragment",
        "noose": "sensitive",
        "acres": "form",
        "xviii": "numeral",
        "broke": None,
    }
    wordlore.build([*expected, "break"], dataset=tmp_path, stages="fair")
    results = wordlore.lookup(list(expected), tmp_path)
    assert {result.word: result.why_not_fair for result in results} == expected
    assert wordlore.words(tmp_path, fair=True) == ["break", "broke"]
    output = run_cli("lookup", "noose", "--dataset", tmp_path).stdout
    assert "not fair, as its subject is unsuitable for a puzzle" in output


def test_every_label_is_explained_and_no_word_has_two():
    for texts_by_label in tomllib.loads(paths.FAIR_LABELS.read_text(encoding="utf-8")).values():
        assert texts_by_label.keys() <= {"fair", *UNFAIR_EXPLANATIONS}
        counts = Counter(" ".join(texts_by_label.values()).lower().split())
        assert [word for word, count in counts.items() if count > 1] == []


def test_every_common_fair_word_of_the_default_list_has_a_definition(tmp_path):
    wordlore.build(dataset=tmp_path, stages="fair")
    with wordlore.connect(tmp_path) as db:
        defined = {word for (word,) in db.execute("select word from definitions").fetchall()}
    fair_words = set(wordlore.words(tmp_path, fair=True))
    assert fair_words - defined == set()
    assert fair_words & {"asking", "parked", "meeting", "boring"} == {"meeting", "boring"}


def test_base_forms_with_multi_character_letters(tmp_path):
    options = {"language": "es", "alphabet": "abc[ch]defghijkl[ll]mnñopqrstuvwxyz"}
    words = ["calle", "calles", "echar", "echarte", "horca"]
    wordlore.build(words, dataset=tmp_path, stages="fair", **options)
    assert wordlore.words(tmp_path, fair=True) == ["calle", "echar"]
    assert wordlore.lookup("echarte", tmp_path)[0].bases == ["echar"]
