"""Words round-trip through every format, encoding and container. Corrupt input raises an error."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile
from contextlib import suppress

import pyarrow as pa
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from tests.lexicon.formats.test_formats import FOUR_WORD_FILES, create_workbook
from tests.lexicon.support import build_lexicon, fetch_words, parse_content, read_entry_texts
from wordlore.core.errors import WordloreError
from wordlore.lexicon.io.models import AmbiguousFormatError
from wordlore.lexicon.languages import LANGUAGES

KEYWORD_LIKE_WORDS = [
    "null",
    "nan",
    "true",
    "no",
    "inf",
    "data",
    "count",
    "total",
    "a",
    "the",
    "let",
    "id",
]


def encode_csv(words, delimiter, quoting, header):
    rows = [[word, 10**6 // (index + 1)] for index, word in enumerate(words)]
    writer = csv.writer(stream := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([["Word", "Count"]] * header + rows)
    return stream.getvalue()


def encode_parquet(words):
    parquet.write_table(pa.table({"id": range(len(words)), "w": words}), stream := io.BytesIO())
    return stream.getvalue()


def create_zip(data, name="words.txt"):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def create_tar(data, name="words.txt"):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def create_gzip(data):
    return gzip.compress(data, mtime=0)


TEXT_FORMATS = {
    "plain": "\n".join,
    "windows": "\r\n".join,
    "classic mac": "\r".join,
    "double spaced": "\n\n".join,
    "commented": lambda words: "# Mine\n" + "\n# next\n".join(words),
    "numbered": lambda words: "\n".join(f"{n}. {word}" for n, word in enumerate(words, 1)),
    "counted": lambda words: "\n".join(f"{9999 // n:7} {w}" for n, w in enumerate(words, 1)),
    "crossword": lambda words: "\n".join(f"{word};50" for word in words),
    "defined": lambda words: "\n".join(f"{word}\ta kind of thing, or other" for word in words),
    "csv": lambda words: encode_csv(words, ",", csv.QUOTE_MINIMAL, header=True),
    "quoted": lambda words: encode_csv(words, ";", csv.QUOTE_ALL, header=True),
    "tsv": lambda words: encode_csv(words, "\t", csv.QUOTE_NONNUMERIC, header=False),
    "json": json.dumps,
    "wrapped": lambda words: json.dumps({"n": 1, "words": words}, indent=2, ensure_ascii=False),
    "keys": lambda words: json.dumps(dict.fromkeys(words, 1), ensure_ascii=False),
    "records": lambda words: json.dumps([{"id": 1, "word": word} for word in words]),
    "jsonl": lambda words: "\n".join(json.dumps({"word": word}) for word in words),
    "script": lambda words: f"export const WORDS = {words!r};",
    "hunspell": lambda words: f"{len(words)}\n" + "\n".join(f"{word}/AB" for word in words),
}
MULTIWORD_FORMATS = {
    "spaces": " ".join,
    "commas": ", ".join,
    "rows": lambda words: "\n".join(" ".join(words[i : i + 8]) for i in range(0, len(words), 8)),
    "grid": lambda words: "\n".join(",".join(words[i : i + 8]) for i in range(0, len(words), 8)),
}
BINARY_FORMATS = {
    "xlsx": lambda words: create_workbook(Sheet=[["word"], *([word] for word in words)]),
    "parquet": encode_parquet,
}
CHECKSUMMED_CONTAINERS = [
    create_gzip,
    bz2.compress,
    lzma.compress,
    create_zip,
    lambda data: create_gzip(create_tar(data)),
]

word_lists = st.sampled_from(
    sorted(language.alphabet.characters.replace("·", "") for language in LANGUAGES.values())
).flatmap(
    lambda letters: st.lists(
        st.text(letters, min_size=1, max_size=12) | st.sampled_from(KEYWORD_LIKE_WORDS),
        min_size=1,
        max_size=40,
        unique=True,
    )
)
unicode_encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
containers = st.sampled_from([bytes, create_tar, *CHECKSUMMED_CONTAINERS])


@pytest.mark.parametrize("format_name", TEXT_FORMATS)
@given(words=word_lists, encoding=unicode_encodings, wrap=containers)
def test_text_format_round_trips(format_name, words, encoding, wrap):
    assert read_entry_texts(wrap(TEXT_FORMATS[format_name](words).encode(encoding))) == words


@pytest.mark.parametrize("format_name", MULTIWORD_FORMATS)
@settings(max_examples=100)
@given(words=word_lists)
@example(words=["one", "two", "six", "ten", "red", "sky", "fox", "owl", "cat", "the", "bee"])
def test_multiword_lines_round_trip_or_raise_an_ambiguity_error(format_name, words):
    try:
        assert read_entry_texts(MULTIWORD_FORMATS[format_name](words)) == words
    except WordloreError as error:
        assert isinstance(error.__context__, AmbiguousFormatError)
        assert (
            read_entry_texts(MULTIWORD_FORMATS[format_name](words), input_format="words") == words
        )


@pytest.mark.parametrize("format_name", BINARY_FORMATS)
@given(words=word_lists, wrap=containers)
def test_binary_format_round_trips(format_name, words, wrap):
    assert read_entry_texts(wrap(BINARY_FORMATS[format_name](words))) == words


@pytest.mark.parametrize("format_name", TEXT_FORMATS | MULTIWORD_FORMATS | BINARY_FORMATS)
def test_list_longer_than_the_sample_round_trips(format_name):
    rng = random.Random(1)
    words = list({"".join(rng.choices("aąbcćdeęłó", k=7)): 0 for _ in range(4000)})
    assert (
        read_entry_texts((TEXT_FORMATS | MULTIWORD_FORMATS | BINARY_FORMATS)[format_name](words))
        == words
    )


@st.composite
def corrupt_bytes(draw, data):
    offset = draw(st.integers(0, 10**6)) % len(data)
    tail = data[offset + draw(st.integers(0, 3)) :] if draw(st.integers(0, 3)) else b""
    punctuation = st.sampled_from([bytes([c]) for c in b"\"'[]{}(),;:=\\/#\t\n \0"])
    return data[:offset] + draw(st.binary(max_size=3) | punctuation) + tail


@settings(max_examples=200)
@given(words=word_lists, wrap=st.sampled_from(CHECKSUMMED_CONTAINERS), data=st.data())
def test_corrupt_archive_gives_the_original_words_or_an_error(words, wrap, data):
    original = wrap("\n".join(words).encode())
    corrupted = data.draw(corrupt_bytes(original))
    # Without its magic number, it is not recognisable as an archive.
    assume(corrupted[:10] == original[:10])
    with suppress(WordloreError):
        assert read_entry_texts(corrupted) == words


@settings(max_examples=500)
@given(st.sampled_from(FOUR_WORD_FILES).flatmap(lambda text: corrupt_bytes(text[-300:].encode())))
def test_corrupt_text_never_crashes_a_reader(content):
    with suppress(WordloreError):
        assert all(isinstance(text, str) for text in read_entry_texts(content))


@pytest.mark.parametrize("format_name", BINARY_FORMATS)
@settings(max_examples=100)
@given(data=st.data())
def test_corrupt_binary_table_never_crashes_a_reader(format_name, data):
    with suppress(WordloreError):
        assert parse_content(
            data.draw(corrupt_bytes(BINARY_FORMATS[format_name](["brick", "crane"])))
        )


@settings(max_examples=100)
@given(
    st.recursive(
        st.none()
        | st.booleans()
        | st.integers()
        | st.floats()
        | st.sampled_from(KEYWORD_LIKE_WORDS),
        lambda inner: (
            st.lists(inner, max_size=4)
            | st.dictionaries(
                st.sampled_from([*KEYWORD_LIKE_WORDS, "words", "columns", "0", ""]), inner
            )
        ),
    )
)
def test_any_json_gives_entries_or_an_error(value):
    with suppress(WordloreError):
        assert all(isinstance(text, str) for text in read_entry_texts(json.dumps(value)))


@settings(max_examples=8)
@given(content=st.binary(min_size=1) | st.text().map(str.encode))
@example(content=b'["brick", "\\ud800", "a\\u0000b", 1e999]')
@example(content=b"word,count\nbrick,1e300\ncrane,-1e300\nbrick," + b"9" * 400)
def test_any_bytes_give_words_of_the_alphabet_or_an_error(tmp_path_factory, content):
    with suppress(WordloreError):
        words = fetch_words(build_lexicon(tmp_path_factory.mktemp("any"), content))
        assert words and all(word.isascii() and word.isalpha() and word.islower() for word in words)
