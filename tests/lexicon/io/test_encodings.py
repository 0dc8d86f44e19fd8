"""Encoding detection decodes a file correctly, or the error tells the user to pass --encoding."""

import pytest

from tests.lexicon.support import (
    WORDS,
    RecordingReporter,
    build_lexicon,
    fetch_words,
    parse_content,
    read_entry_texts,
)
from wordlore.core.encoding import decode_text
from wordlore.core.errors import WordloreError
from wordlore.lexicon.languages import LANGUAGES

SAMPLES = {
    "fr": "école garçon forêt mère naïve été château",
    "de": "Käfig schön Straße grün Übung Mädchen",
    "es": "niño árbol canción pingüino día año",
    "pt": "ação coração avô três está país",
    "sv": "blåbär sjön häst år kött väg",
    "pl": "żółw łąka ślub gęś źródło książka dzień",
    "tr": "kırık çiçek ağaç şeker göz ışık",
    "ru": "слово чайка книга дерево земля ёлка",
    "uk": "слово їжак місто земля вікно річка",
    "el": "λόγος θάλασσα νερό άνθρωπος ήλιος",
}
LEGACY_ENCODINGS = [
    *[("de", "cp850"), ("fr", "mac-roman"), ("fr", "iso8859-15"), ("pl", "iso8859-2")],
    *[("pl", "cp852"), ("tr", "cp857"), ("ru", "koi8-r"), ("ru", "cp866"), ("ru", "iso8859-5")],
    *[("uk", "koi8-u"), ("el", "iso8859-7"), ("el", "cp737")],
]


@pytest.mark.parametrize(
    ("code", "encoding"), [(code, LANGUAGES[code].encoding) for code in SAMPLES] + LEGACY_ENCODINGS
)
def test_each_encoding_of_a_language_is_detected(code, encoding):
    words = SAMPLES[code].split()
    assert read_entry_texts("\r\n".join(words).encode(encoding)) == words


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("code", ["fr", "pl", "ru"])
def test_utf_16_and_32_are_detected_without_a_bom(code, encoding):
    words = SAMPLES[code].split()
    assert read_entry_texts("\r\n".join(words).encode(encoding)) == words


@pytest.mark.parametrize(
    "text",
    [*SAMPLES.values(), *map(str.upper, SAMPLES.values()), "é", "~{abcd~}", "# coding: cp1251\né"],
)
def test_utf_8_is_never_detected_as_another_encoding(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("prefix", ["BMW", "OTTO", "MZEE", "dex", "ID3", "\x1b$Bab\x1b(B"])
@pytest.mark.parametrize("word", ["brick", "käse"])
def test_utf_8_starting_with_a_magic_number_is_text(prefix, word):
    text = prefix + f"\n{word}" * 50
    assert decode_text(text.encode()) == text


def test_trailing_ctrl_z_is_ignored():
    assert read_entry_texts(b"brick\r\ncrane\r\n" * 10 + b"\x1a") == ["brick", "crane"] * 10


def test_encoding_option_that_contradicts_the_bom_causes_a_warning(tmp_path):
    build_lexicon(
        tmp_path,
        "\n".join(WORDS).encode("utf-8-sig"),
        notes=(notes := RecordingReporter()),
        encoding="cp1252",
    )
    assert "garbled characters, the first on line 1" in notes.text


def test_single_accent_late_in_a_file_is_detected():
    assert read_entry_texts(b"brick\n" * 50_000 + b"caf\xe9\n")[-1] == "café"


def test_cyrillic_bytes_are_not_read_as_accented_english(tmp_path):
    with pytest.raises(WordloreError, match="--language ru"):
        build_lexicon(tmp_path, SAMPLES["ru"].replace(" ", "\n").encode("cp1251"))


@pytest.mark.parametrize("code", ["ru", "el"])
@pytest.mark.usefixtures("stub_simplemma")
def test_misdetected_encoding_raises_an_error(tmp_path, code):
    """chardet detects upper-case text in these encodings as lower-case KOI8."""
    data = SAMPLES[code].upper().replace(" ", "\n").encode(LANGUAGES[code].encoding)
    with pytest.raises(WordloreError, match=f"--encoding.* {LANGUAGES[code].encoding}"):
        build_lexicon(tmp_path, data, language=code)


def test_invalid_bytes_reject_only_their_entries(tmp_path):
    data, notes = "école\nété\n".encode() + b"for\xeat\nmer\n", RecordingReporter()
    assert fetch_words(build_lexicon(tmp_path, data, notes=notes, encoding="utf-8")) == [
        "ecole",
        "ete",
        "mer",
    ]
    assert "garbled characters, the first on line 3" in notes.text


def test_mojibake_entries_are_rejected(tmp_path):
    mojibake = "forêt\ncafé\nmer\n".encode().decode("cp1252")
    assert fetch_words(build_lexicon(tmp_path, mojibake)) == ["mer"]


def test_encoding_option_overrides_detection():
    assert read_entry_texts(b"m\xeaka", encoding="Windows-1252") == ["mêka"]
    assert read_entry_texts("męka".encode("utf-8-sig"), encoding="utf-8") == ["męka"]
    assert parse_content("\n".join(WORDS), encoding="latin1")[0].encoding == "iso8859-1"


@pytest.mark.parametrize("encoding", ["utf-8", "klingon", "zlib", "idna"])
def test_wrong_or_unknown_encoding_is_rejected(tmp_path, encoding):
    with pytest.raises(WordloreError, match="--encoding"):
        build_lexicon(tmp_path, b"m\xeaka", encoding=encoding)
