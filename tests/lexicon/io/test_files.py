"""Directories, archives, standard input, and the input limits."""

import gzip
import hashlib
import io
import tracemalloc
import zipfile

import pytest

from tests.lexicon.formats.test_formats import create_workbook
from tests.lexicon.formats.test_properties import create_zip, encode_parquet
from tests.lexicon.support import (
    WORDS,
    RecordingReporter,
    build_lexicon,
    fetch_rows,
    fetch_words,
    read_entry_texts,
    write_file,
)
from tests.support import create_dataset, run_cli
from wordlore.core.errors import WordloreError
from wordlore.lexicon import limits
from wordlore.lexicon.io.files import load_files


def test_directory_yields_its_word_lists_without_storing_its_name(tmp_path):
    directory = tmp_path / "private"
    for name, content in {
        "a/words.txt": "brick",
        "b/words.txt": "CRANE",
        "more.json.gz": gzip.compress(b'["ghost"]'),
        "slate.10": "slate",
        "empty.txt": "",
        "index.js": "import fs from 'fs'\nexport default fs.readFileSync(path)",
        "README.txt": "enjoy",
        "LICENSE": "free",
        ".git/HEAD": "main",
        "old/wordlore.duckdb": "built",
        "old/site/words.txt": "stale",
    }.items():
        write_file(directory, name, content)
    dataset = build_lexicon(tmp_path, directory, notes=(notes := RecordingReporter()))
    assert fetch_words(dataset) == WORDS
    names = [name for (name,) in fetch_rows(dataset, "select source from sources")]
    assert names == ["words.txt", "words.txt (2)", "more.json.gz", "slate.10"]
    assert "empty.txt contains no words" in notes.text
    assert b"private" not in (create_dataset(tmp_path, directory) / "wordlore.duckdb").read_bytes()


@pytest.mark.usefixtures("stub_simplemma")
def test_zipped_dictionary_is_paired_with_its_affix_file(tmp_path):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("home/pl.dic", "1\nmęka/A".encode("iso8859-2"))
        archive.writestr("home/pl.aff", "SET ISO8859-2")
        archive.writestr("home/README_pl.txt", "enjoy")
    dataset = build_lexicon(
        tmp_path, write_file(tmp_path, "pl.zip", stream.getvalue()), language="pl"
    )
    assert fetch_rows(dataset, "select source, sha256, encoding from sources") == [
        ("pl.zip/pl.dic", hashlib.sha256(stream.getvalue()).hexdigest(), "iso8859-2")
    ]


def test_ingest_reads_standard_input_and_reports_the_result(tmp_path):
    result = run_cli(
        "ingest", "-", "--dataset", tmp_path, stdin="word;count\nbrick;9\nParis;2\nox;1\n"
    )
    assert "csv, utf-8, words in column 1 (word), counts in column 2 (count)" in result.stderr
    assert "3 entries from standard input" in result.stdout
    result = run_cli("normalize", "--dataset", tmp_path)
    assert "2 English words" in result.stdout
    assert "1 capitalised" in result.stdout


def test_unreadable_input_error_names_the_cause(tmp_path):
    for name, expected_message in (
        (tmp_path / "missing.txt", "missing.txt: No such file"),
        (tmp_path, "contains no word lists"),
        ("https://example.org/words.txt", "Download"),
    ):
        with pytest.raises(WordloreError, match=expected_message):
            load_files(str(name))


def test_oversized_file_is_rejected_before_reading(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.MAX_TOTAL_BYTES + 1)
    with pytest.raises(WordloreError, match=r"huge\.txt exceeds the limit of 500 MB"):
        load_files(str(tmp_path / "huge.txt"))


@pytest.mark.parametrize(
    ("chunk", "limit"),
    [
        (b"a\n", "20,000,000 lines"),
        (b"a", "30 MB on one line"),
        (b"a" * 999 + b"\n", "uncompressed input"),
    ],
    ids=["lines", "line", "size"],
)
def test_decompression_bomb_is_rejected_in_bounded_memory(monkeypatch, chunk, limit):
    monkeypatch.setattr(limits, "MAX_TOTAL_BYTES", 50_000_000)
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 30_000_000)
    bomb = gzip.compress(chunk * (10**6 // len(chunk))) * 2000
    tracemalloc.start()
    try:
        with pytest.raises(WordloreError, match=limit):
            read_entry_texts(bomb)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_token_limit_rejects_a_long_token_but_not_a_long_line():
    with pytest.raises(WordloreError, match="without whitespace or a delimiter"):
        read_entry_texts("a" * 2_000_000)
    assert len(read_entry_texts("brick " * 400_000)) == 400_000


def test_extraction_error_includes_the_library_message():
    data = bytearray(create_zip(b"brick"))
    data[8] = data[data.index(b"PK\x01\x02") + 10] = 9  # Deflate64.
    with pytest.raises(WordloreError, match="compression method is not supported"):
        read_entry_texts(bytes(data))


def test_archive_nesting_depth_is_limited():
    with pytest.raises(WordloreError, match="nested archives"):
        read_entry_texts(create_zip(create_zip(create_zip(create_zip(create_zip(b"brick"))))))


@pytest.mark.parametrize(
    "content",
    [" ".join(WORDS), str(WORDS), encode_parquet(WORDS), create_workbook(A=[WORDS])],
    ids=["line", "json", "parquet", "xlsx"],
)
def test_entry_limit_applies_to_every_format(tmp_path, monkeypatch, content):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 3)
    monkeypatch.setattr("wordlore.lexicon.ingest.archives._measure_stream", lambda *_: 0)
    with pytest.raises(WordloreError, match="exceeds the limit of 3 "):
        build_lexicon(tmp_path, content)
