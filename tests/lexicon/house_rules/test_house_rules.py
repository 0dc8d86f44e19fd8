"""Spellings, added and excluded words, reject reasons, and the validation of parsed entries."""

import gzip
from hashlib import sha256

import pytest

from tests.lexicon.support import (
    RecordingReporter,
    build_lexicon,
    fetch_rows,
    fetch_words,
    run_ingest,
    write_file,
)
from wordlore.core.errors import WordloreError
from wordlore.core.paths import DEFAULT_LIST
from wordlore.core.spelling import get_display_spellings, get_rejection_reason
from wordlore.lexicon.io.files import is_default_list


@pytest.mark.parametrize(
    ("content", "language", "spellings", "duplicates"),
    [
        ("élève 9\nélevé 70\neleve 1\nélève 2", "fr", ["élevé", "élève", "eleve"], 1),
        ("côté\ncôte\ncote", "fr", ["cote", "côte", "côté"], 0),
        ("ÉTÉ\nE\u0301TE\u0301\nÉ\xadTÉ", "fr", ["été"], 2),
        ("Maße\nMasse\nmaße", "de", ["maße", "Masse", "Maße"], 0),
        ("şapte\nșapte", "ro", ["șapte"], 1),
        ("IŞIK", "tr", ["ışık"], 0),
        ("ΛΌΓΟΣ", "el", ["λόγος"], 0),
    ],
)
@pytest.mark.usefixtures("stub_simplemma")
def test_word_keeps_all_its_spellings(tmp_path, content, language, spellings, duplicates):
    db = build_lexicon(tmp_path, content, language=language)
    assert fetch_rows(db, "select spellings from words") == [(spellings,)]
    assert fetch_rows(db, "select reason from rejects") == [("duplicate",)] * duplicates
    assert get_display_spellings(db, [*fetch_words(db), "zz"]) == [spellings[0], "zz"]


def test_words_are_added_and_banned(tmp_path):
    db = build_lexicon(
        tmp_path,
        "brick\nbricks\nllama\ncafé\ncafe\nghost\nslate",
        add=write_file(tmp_path, "more.txt", "qi\nOslo\nbus\nslate\nzed\nmp3"),
        exclude=write_file(tmp_path, "no.txt", "GHOST\nZED\nGOHST"),
        exclude_pattern=["s$", r"(.)\1{1,2}", "é", "^x"],
        language="fr",
        notes=(notes := RecordingReporter()),
    )
    assert fetch_words(db) == ["brick", "bus", "cafe", "oslo", "qi", "slate"]
    assert [line for line in notes.text.splitlines() if line.startswith("Warning")] == [
        "Warning: --add more.txt: not used, as it has a digit: line 6 ('mp3').",
        "Warning: --exclude-pattern ^x matches no word.",
        "Warning: --exclude no.txt: not used, as it is in no list: line 3 ('GOHST').",
        "Warning: --add more.txt: not used, as it is banned: line 5 ('zed').",
    ]


WORD_LIST = "brick\nghoul\nghouls\njnana\nnth\nobscure\nshort\nword"


@pytest.mark.parametrize(
    "bans",
    [
        "jnana # obscure\nnth # short\nghoul, ghouls\n",
        "# Ours\r\nJNANA#obscure, really; very\r\n\r\nnth\t# short\r\nghoul;ghouls # both",
        'word,why\njnana,"see #2, obscure"\nnth,short # very\nghoul,\nghouls,',
        '"jnana # obscure, really"\nnth\nghoul\nghouls',
        '["jnana # obscure", "nth", "ghoul", "ghouls"]',
        "jnana\nnth\nghoul\nghouls\nfuck # a precaution\nmotherfuckers",
    ],
)
def test_comments_do_not_affect_bans(tmp_path, bans):
    db = build_lexicon(
        tmp_path,
        WORD_LIST,
        exclude=write_file(tmp_path, "no.txt", bans),
        notes=(notes := RecordingReporter()),
    )
    assert fetch_words(db) == ["brick", "obscure", "short", "word"]
    assert "Warning" not in notes.text


@pytest.mark.parametrize("flag", ["add", "exclude", "offensive"])
@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("Our Own Words\n\njnana\nnth", 1),
        ("Our own words,\nword,why\njnana,old\nnth,short", 1),
        ("jnana\nnth\nnth2 # secret", 3),
        ("word,why\njnana,old\n,nth", 3),
    ],
)
def test_unused_line_causes_a_warning_with_its_number(tmp_path, flag, rules, line):
    db = build_lexicon(
        tmp_path,
        WORD_LIST,
        notes=(notes := RecordingReporter()),
        **{flag: write_file(tmp_path, "x", rules)},
    )
    (warning,) = [message for message in notes.text.splitlines() if message.startswith("Warning")]
    assert f"--{flag} x: not used" in warning
    assert f"line {line} (" in warning
    assert "secret" not in str(fetch_rows(db, "from rejects"))


def test_uncompressed_copy_is_recognised_as_the_default_list():
    uncompressed = gzip.decompress(DEFAULT_LIST.read_bytes())
    assert is_default_list(sha256(uncompressed).hexdigest())
    assert not is_default_list(sha256(uncompressed + b"zzz").hexdigest())


def test_rejected_entry_has_a_reason(tmp_path):
    content = "brick\nBrick\ncrane\nghost\nslate\nZürich\nl’eau\nso-so"
    db = build_lexicon(tmp_path, content, exclude_pattern="ghost")
    assert {
        text: get_rejection_reason(db, text) for text in ("ghost", "zurich", "l'eau", "brick", "ox")
    } == {
        "ghost": "it is banned",
        "zurich": "it is a name or an abbreviation",
        "l'eau": "it has an apostrophe",
        "brick": None,
        "ox": None,
    }


def test_mostly_unparsed_file_is_rejected_unless_its_format_is_explicit(tmp_path):
    content = "brick\ncrane*\nghost*\nslate*\nplank"
    with pytest.raises(WordloreError, match=r"3 entries .* line 2: 'crane\*'.*--pattern"):
        build_lexicon(tmp_path, content)
    assert "\nlist1.txt: skipped 3 entries" in run_ingest(tmp_path, content, input_format="plain")


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"pattern": "(a"}, "--pattern .* not a valid regular expression"),
        ({"exclude_pattern": "*"}, "--exclude-pattern .* not a valid regular expression"),
        ({"pattern": "^word=(.*)"}, "matches no line"),
        ({"exclude_pattern": "."}, "No words are left"),
    ],
)
def test_invalid_or_ineffective_pattern_raises_an_error(tmp_path, options, expected_message):
    with pytest.raises(WordloreError, match=expected_message):
        build_lexicon(tmp_path, "brick\ncrane", **options)
