"""Alphabets of non-Latin scripts, and the bundled data that is selected by language."""

import pytest

from tests.lexicon.support import (
    RecordingReporter,
    build_lexicon,
    fetch_rows,
    fetch_words,
    write_file,
)
from wordlore.lexicon.letters import build_fold_table, resolve_language

JAMO = "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅎㅏㅓㅗㅜㅡㅣ"


@pytest.mark.parametrize(
    ("alphabet", "symbols", "letters"),
    [
        ("aăâeê", "ặẶậệá", "ăăâêa"),
        ("かがはば", "がぱ", "がは"),
        ("uü", "ǘụ", "üu"),
        (JAMO, "난", ["ㄴㅏㄴ"]),
    ],
)
def test_letter_folds_to_the_nearest_in_the_alphabet(alphabet, symbols, letters):
    assert [
        build_fold_table(alphabet)[symbol] if symbol not in alphabet else symbol
        for symbol in symbols
    ] == [*letters]


@pytest.mark.parametrize(
    ("alphabet", "size"),
    [("a-z, æøå", 29), ("Aa Bb Cc", 3), ("aei bcd", 6), ("ก-ฮะ-ู", 56), ("க-ஹ ா-்", 35)],
)
def test_alphabet_accepts_groups_and_ranges_of_combining_marks(alphabet, size):
    assert len(resolve_language(None, alphabet).alphabet.letters) == size


def test_combining_mark_note_is_reported_once(tmp_path):
    build_lexicon(
        tmp_path,
        write_file(tmp_path, "hi.txt", "काम\nकम"),
        alphabet="क-हा-्",
        notes=(notes := RecordingReporter()),
    )
    assert notes.text.count("counts as a letter") == 1


@pytest.mark.parametrize(
    ("options", "words", "ranked_words"),
    [
        ({}, "york james texas bill mark china", "bill china mark"),
        ({"language": "sr", "alphabet": "а-шђјљњћџ"}, "људи кућа жжжж", "кућа људи"),
    ],
)
@pytest.mark.usefixtures("stub_simplemma")
def test_wordfreq_skips_proper_names_and_supports_cyrillic(tmp_path, options, words, ranked_words):
    pytest.importorskip("wordfreq", reason="install wordfreq")
    source = write_file(tmp_path, "words.txt", words.replace(" ", "\n"))
    db = build_lexicon(tmp_path, source, frequencies="wordfreq", **options)
    assert fetch_rows(db, "select word from words where rank > 0") == [
        (word,) for word in ranked_words.split()
    ]


@pytest.mark.parametrize(("code", "is_marked"), [("nb", True), ("no", True), ("cy", False)])
def test_offensive_list_is_selected_by_any_code_of_the_language(tmp_path, code, is_marked):
    source, notes = write_file(tmp_path, "words.txt", "faen\nhus"), RecordingReporter()
    db = build_lexicon(tmp_path, source, language=code, alphabet="a-zæøå", notes=notes)
    assert fetch_rows(db, "select bool_or(is_offensive) from words") == [(is_marked,)]
    assert ("No list of offensive words" in notes.text) != is_marked


def test_unexpanded_glob_pattern_selects_files(tmp_path):
    for name, word in {"a.txt": "brick", "b.txt": "crane", "c.csv": "ghost"}.items():
        write_file(tmp_path, name, word)
    assert fetch_words(build_lexicon(tmp_path, tmp_path / "*.txt")) == ["brick", "crane"]
