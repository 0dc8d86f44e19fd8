"""Alphabets with letters of several characters: their options, and the words that they give."""

import json
from pathlib import Path

import pytest

from tests.lexicon.support import build_lexicon, fetch_rows, fetch_words, run_ingest, write_file
from wordlore.core.errors import WordloreError
from wordlore.lexicon import limits
from wordlore.lexicon.letters import resolve_language

pytestmark = pytest.mark.usefixtures("stub_simplemma")

INPUTS = Path(__file__).parents[1] / "inputs" / "letters"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["options"]))
def test_words_split_into_the_languages_letters(tmp_path, case):
    flags = zip(case["options"][::2], case["options"][1::2], strict=True)
    options = {flag[2:].replace("-", "_"): value for flag, value in flags}
    if "letter_boundaries" in options:
        options["letter_boundaries"] = INPUTS / options["letter_boundaries"]
    db = build_lexicon(tmp_path, "\n".join(case["words"]), capitalised="keep", **options)
    assert fetch_rows(db, "select count(*), max(position) from alphabet") == [
        (case["letter_count"], case["letter_count"])
    ]
    assert sorted(fetch_rows(db, "select split_letters(word), length from words")) == sorted(
        (letters.split(), len(letters.split())) for letters in case["words"].values()
    )


@pytest.mark.parametrize(
    ("value", "notation"),
    [
        ("a-cñ[ch][LL]", "abcñ[ch][ll]"),
        ("a,b,c,ch", "abc[ch]"),
        ("a-c, l, ll", "abcl[ll]"),
        ("A B C CS DZS", "abc[cs][dzs]"),
        ("a, b, e, ng", "abe[ng]"),
        ("c h s t tsch", "chst[tsch]"),
        ("a [ch] b [c’h] [ch]", "a[ch]b[c'h]"),
        ("[ch]ab[c]", "[ch]abc"),
        ("AaBbCc", "abc"),
        ("a-cA-C", "abc"),
    ],
)
def test_alphabet_option_syntax(value, notation):
    assert resolve_language(None, value).notation == notation


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("abcchdefghijklllmnñopqrrrstuvwxyz", r"'c' more than once.*\[ch\]"),
        ("a-zch", r"'c' more than once.*\[ch\]"),
        ("a-z[ch", "unmatched or empty bracket"),
        ("a-z[]", "unmatched or empty bracket"),
        ("a-z[c|h]", "only letters"),
        ("a-z[abcdefghi]", "at most 8 characters"),
        ("a-zа-я[aa][bb][cc][dd][ee][ff][gg]", "from 1 to 64"),
    ],
)
def test_invalid_alphabet_is_rejected(value, message):
    with pytest.raises(WordloreError, match=message):
        resolve_language(None, value)


@pytest.mark.parametrize(
    "content",
    [
        b"DAN|GOS\r\n\r\nB\xc3\xa2n | gor  # a town\r\n",
        "dan|gos, ban|gor".encode("utf-16"),
        '\ufeff"dan|gos";\n"ban|gor";\ndan|gos\n'.encode(),
    ],
)
def test_boundaries_file_is_read_however_it_is_saved(tmp_path, content):
    path = write_file(tmp_path, "boundaries.txt", content)
    db = build_lexicon(tmp_path, "bangor\ndangos\nangen", language="cy", letter_boundaries=path)
    assert dict(fetch_rows(db, "select word, length from words")) == {
        "angen": 4,
        "bangor": 6,
        "dangos": 6,
    }


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("dangos", r"needs a \|"),
        ("dan|", r"needs a \|"),
        ("kan|ga", "contains 'k'"),
        ("n|g", "would split every ng"),
        ("bang|or", r"contradicts the entry 'ban\|gor'"),
    ],
)
def test_invalid_boundary_error_names_its_line(tmp_path, entry, message):
    path = write_file(tmp_path, "boundaries.txt", f"ban|gor\n{entry}\n")
    with pytest.raises(WordloreError, match=f"boundaries.txt, line 2: .*{message}"):
        build_lexicon(tmp_path, "angen", language="cy", letter_boundaries=path)


def test_boundary_count_is_limited(tmp_path):
    suffixes = (
        f"{number:04}".translate(str.maketrans("0123456789", "abcemostuw"))
        for number in range(limits.MAX_LETTER_BOUNDARIES + 1)
    )
    *entries, extra_entry = (f"an|g{suffix}" for suffix in suffixes)
    path = write_file(tmp_path, "boundaries.txt", "\n".join(entries))
    db = build_lexicon(tmp_path, "angabce\nangen", language="cy", letter_boundaries=path)
    assert fetch_rows(db, "select word, length from words") == [("angen", 4), ("angabce", 7)]
    path = write_file(tmp_path, "boundaries.txt", "\n".join([*entries, extra_entry]))
    with pytest.raises(WordloreError, match="at most 5,000 entries"):
        build_lexicon(tmp_path, "angen", language="cy", letter_boundaries=path)


def test_boundaries_for_single_characters_are_a_warning(tmp_path):
    path = write_file(tmp_path, "boundaries.txt", "dan|gos")
    assert "Warning: --letter-boundaries" in run_ingest(tmp_path, "dangos", letter_boundaries=path)


def test_entry_keeps_only_needed_separators_and_cannot_contain_codes(tmp_path):
    entries = json.dumps(["llan|gollen", "a|fal", "afal", "a\ue000a", "|", "kilo"])
    db = build_lexicon(tmp_path, write_file(tmp_path, "words.json", entries), language="cy")
    assert fetch_words(db) == ["afal", "llan|gollen"]


def test_character_that_is_only_part_of_a_letter_is_not_a_letter(tmp_path):
    db = build_lexicon(tmp_path, "quit\nqat\ntau", alphabet="a-pr-z[qu]")
    assert fetch_rows(db, "select text, reason from rejects") == [("qat", "not in the alphabet")]


@pytest.mark.parametrize(
    ("words", "options", "has_warning"),
    [
        ("però cafè raïm col·legi plaça", {"language": "ca"}, False),
        ("tŷ dŵr môr cân llaeth", {"language": "cy"}, False),
        ("tŷ dŵr môr cân llaeth", {"alphabet": "a-z[ll][th]"}, False),
        ("tŷ dŵr kilo taxi llaeth", {"language": "cy"}, True),
        ("tŷ dŵr слово llaeth", {"alphabet": "a-z[ll][th]"}, True),
    ],
)
def test_folded_accents_are_no_warning_but_lost_entries_are(tmp_path, words, options, has_warning):
    assert ("Warning" in run_ingest(tmp_path, words.replace(" ", "\n"), **options)) == has_warning


@pytest.mark.parametrize(("language", "is_suggested"), [("hr", True), ("no", True), ("cy", False)])
def test_wordfreq_is_suggested_only_for_its_languages(tmp_path, language, is_suggested):
    assert ("wordfreq" in run_ingest(tmp_path, "mama", language=language)) == is_suggested
