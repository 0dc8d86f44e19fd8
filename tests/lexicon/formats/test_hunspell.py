"""A Hunspell dictionary expands to the words that the `hunspell` command accepts."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from string import ascii_lowercase

import duckdb
import pytest

from scripts import survey_hunspell
from tests.lexicon.support import (
    RecordingReporter,
    build_lexicon,
    fetch_rows,
    fetch_words,
    write_file,
)
from tests.support import create_dataset, run_stage
from wordlore import WordloreError
from wordlore.core.options import InputFile
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.database import Database
from wordlore.lexicon import limits
from wordlore.lexicon.ingest.sources import read_sources
from wordlore.lexicon.options import IngestOptions

DEBIAN_DICTIONARIES = Path("/usr/share/hunspell")
PACKAGES = {
    "en_US": "en-us",
    "fr_FR": "fr-classical",
    "de_DE": "de-de",
    "es_ES": "es",
    "pl_PL": "pl",
    "ru_RU": "ru",
    "it_IT": "it",
}

# Each case has the .aff text and the .dic text (with | for a line break), the expected words, and
# similar strings that are not words.
CASES = {
    "conditions": (
        "SFX S Y 2|SFX S y ies [^aeiou]y|SFX S 0 s [aeiou]y|PFX U Y 1|PFX U 0 un [^p]",
        "try/SU|play/SU",
        "try tries untry untries play plays",
        "trys plaies unplay",
    ),
    "no cross product": (
        "SFX S N 1|SFX S 0 s .|PFX R Y 1|PFX R 0 re .",
        "do/SR",
        "do dos redo",
        "redos",
    ),
    "two suffixes": (
        "SFX A Y 1|SFX A 0 able/SU .|SFX S Y 1|SFX S 0 s .|PFX U Y 1|PFX U 0 un .",
        "drink/A",
        "drink drinkable drinkables undrinkable undrinkables",
        "drinks undrink",
    ),
    "a suffix that a prefix allows": (
        "PFX R Y 1|PFX R 0 re/S .|SFX S Y 1|SFX S 0 s .",
        "do/R",
        "do redo redos",
        "dos",
    ),
    "a zero affix": (
        "FLAG long|NEEDAFFIX ()|SFX S. Y 2|SFX S. 0 0 .|SFX S. 0 s .|SFX X. Y 1|SFX X. 0 x .",
        "maison/S.()|eau/X.()",
        "maison maisons eaux",
        "eau",
    ),
    "an affix that needs another": (
        "NEEDAFFIX X|SFX A Y 1|SFX A 0 iz/XB .|SFX B Y 1|SFX B 0 ed .",
        "real/A",
        "real realized",
        "realiz",
    ),
    "forbidden": (
        "FORBIDDENWORD !|SFX S Y 1|SFX S 0 s .",
        "sheep/S|sheeps/!|teh/S!",
        "sheep",
        "sheeps teh tehs",
    ),
    "circumfix": (
        "CIRCUMFIX X|PFX G Y 1|PFX G 0 ge/X .|SFX T Y 2|SFX T en t/GX en|SFX T en e en",
        "sagen/T",
        "sagen sage gesagt",
        "sagt gesage",
    ),
    "only in compounds": (
        "COMPOUNDFLAG C|ONLYINCOMPOUND O|SFX S Y 1|SFX S 0 s/O .",
        "arbeit/SC|schul/OC",
        "arbeit",
        "arbeits schul",
    ),
    "ignored letters": ("IGNORE x|SFX S Y 1|SFX S 0 xs .", "cxat/S", "cat cats", "cast"),
    "aliases of numbers": (
        "FLAG num|AF 2|AF 101,7|AF 7|SFX 101 Y 1|SFX 101 0 er/2 .|SFX 7 Y 1|SFX 7 0 s .",
        "work/1|cat/2",
        "work works worker workers cat cats",
        "cater",
    ),
    "the flag 0": ("FLAG num|SFX 0 Y 1|SFX 0 0 s .", "cat/0,12|dog/12", "cat cats dog", "dogs"),
    "forbidden warnings": ("WARN W|FORBIDWARN|SFX S Y 1|SFX S 0 s .", "the|teh/W", "the", "teh"),
    "allowed warnings": ("WARN W", "the|teh/W", "the teh", "eth"),
    "ICONV and OCONV": (
        "ICONV 1|ICONV ch ç|OCONV 1|OCONV ç ch|SFX S Y 1|SFX S 0 ç .",
        "çin/S|chat",
        "chin chinch",
        "chat",
    ),
    "ICONV without OCONV": ("ICONV 1|ICONV ll ł", "łan", "llan", "lan"),
    "full strip": ("FULLSTRIP|SFX V Y 1|SFX V go went go", "go/V", "go went", "gowent"),
    "no full strip": ("SFX V Y 1|SFX V go went go", "go/V", "go", "went"),
    "two prefixes": (
        "COMPLEXPREFIXES|PFX A Y 1|PFX A 0 tek/B .|PFX B Y 1|PFX B 0 met .",
        "ouro/A",
        "ouro tekouro mettekouro",
        "metouro",
    ),
}


def create_file_texts(rules, stems):
    return f"SET UTF-8|{rules}|".replace("|", "\n"), f"9|{stems}|".replace("|", "\n")


def read_forms(rules, stems, **options):
    input_files = [InputFile("x.aff", rules), InputFile("x.dic", stems)]
    ((_, parsed_file),) = read_sources(
        input_files, IngestOptions(**options), "words", RecordingReporter()
    )
    return {text for _, text, _, reason in parsed_file.entries if not reason}


def require_file(path, package):
    if not path.exists():
        pytest.skip(f"install {package}")
    return path


def load_dictionary(name):
    """Return the lines of Debian's `name`.dic, and the content of its .aff file."""
    package = "hunspell-" + PACKAGES[name]
    stems, rules = (
        require_file(DEBIAN_DICTIONARIES / f"{name}.{suffix}", package).read_bytes()
        for suffix in ("dic", "aff")
    )
    return stems.splitlines(), rules


def find_rejected_words(path, words):
    if not shutil.which("hunspell"):
        pytest.skip("install hunspell")
    command = ["hunspell", "-i", "utf-8", "-l", "-d", path]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    text = "\n".join(words).encode()
    result = subprocess.run(command, input=text, capture_output=True, check=True, env=environment)
    return set(result.stdout.decode().split())


@pytest.mark.parametrize("name", CASES)
def test_affix_rule_generates_the_expected_forms(name):
    rules, stems, words, _ = CASES[name]
    assert read_forms(*map(str.encode, create_file_texts(rules, stems))) == set(words.split())


@pytest.mark.parametrize("name", CASES)
def test_hunspell_accepts_exactly_the_expected_forms(tmp_path, name):
    rules, stems, words, invalid_words = CASES[name]
    for suffix, content in zip(("aff", "dic"), create_file_texts(rules, stems), strict=True):
        write_file(tmp_path, f"x.{suffix}", content)
    assert find_rejected_words(tmp_path / "x", f"{words} {invalid_words}".split()) == set(
        invalid_words.split()
    )


def test_forms_base_reads_only_headwords_that_are_valid_words():
    assert read_forms(
        *map(str.encode, create_file_texts(*CASES["a zero affix"][:2])), forms="base"
    ) == {"maison"}


def test_affix_with_non_letters_is_skipped():
    assert read_forms(*map(str.encode, create_file_texts("PFX L Y 1|PFX L 0 l' .", "eau/L"))) == {
        "eau"
    }


@pytest.mark.usefixtures("stub_simplemma")
def test_oxt_extension_is_read_with_its_declared_encoding_and_a_compound_note(tmp_path):
    with zipfile.ZipFile(tmp_path / "pl.oxt", "w") as archive:
        rules = "SET ISO8859-2\nCOMPOUNDFLAG C\nFORBIDDENWORD X\nSFX A Y 1\nSFX A a ą a"
        archive.writestr("dict/pl.aff", rules.encode("iso8859-2"))
        archive.writestr("dict/pl.dic", "2\nmęka/A\nkott/X".encode("iso8859-2"))
        for name in ("META-INF/manifest.xml", "hyph_pl.dic", "th_pl.dat", "README_pl.txt"):
            archive.writestr(name, "other")
    db = build_lexicon(
        tmp_path, tmp_path / "pl.oxt", language="pl", notes=(notes := RecordingReporter())
    )
    assert fetch_words(db) == ["męka", "męką"]
    assert fetch_rows(db, "select line, reason from rejects") == [(3, "not a whole word")]
    assert "hunspell in zip, iso8859-2, all forms" in notes.text
    assert "allows compounds (COMPOUNDFLAG)" in notes.text
    assert "Warning" not in notes.text
    assert "; 3 entries." in notes.text  # Two words and one reject.


@pytest.mark.parametrize("name", PACKAGES)
def test_hunspell_accepts_the_forms_of_a_sample_of_stems(name):
    lines, rules = load_dictionary(name)
    stems = b"\n".join(lines[:: len(lines) // 300])
    words = list(filter(str.isalpha, read_forms(rules, stems)))
    assert len(words) > 400
    assert len(find_rejected_words(DEBIAN_DICTIONARIES / name, words)) <= 0.005 * len(words)


@pytest.mark.slow
@pytest.mark.parametrize("name", PACKAGES)
def test_no_affixed_form_that_hunspell_accepts_is_missing(name):
    lines, rules = load_dictionary(name)
    find_rejected_words(
        DEBIAN_DICTIONARIES / name, []
    )  # Skips the test if hunspell is not installed.
    _, _, accepted_count, missing_count = survey_hunspell.compare_with_hunspell(
        b"\n".join(lines), rules, IngestOptions()
    )
    assert accepted_count > 100
    assert missing_count <= 0.005 * accepted_count


def test_dictionary_without_set_directive_is_decoded_as_latin_1():
    assert read_forms(b"SFX S Y 1\nSFX S 0 s .", "1\nкот/S".encode("cp1251")) == {"êîò", "êîòs"}


def test_form_limit_is_enforced_from_a_sample_of_stems(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 5000)
    rules = "\n".join(["SFX S Y 26", *(f"SFX S 0 {c} ." for c in ascii_lowercase)]).encode()
    stems = "\n".join(["676", *(f"{a}{b}/S" for a in ascii_lowercase for b in ascii_lowercase)])
    with pytest.raises(WordloreError, match="--forms base"):
        read_forms(rules, stems.encode())
    assert len(read_forms(rules, stems.encode(), forms="base")) == 676


@pytest.mark.parametrize(
    ("name", "word_list_name", "package"),
    [("en_US", "american-english", "wamerican"), ("fr_FR", "french", "wfrench")],
)
def test_forms_cover_a_reference_word_list_for_one_initial_letter(name, word_list_name, package):
    lines, rules = load_dictionary(name)
    stems = b"\n".join(line for line in lines if line.startswith(b"h") or line.isdigit())
    reference_words = (
        require_file(Path("/usr/share/dict") / word_list_name, package)
        .read_text(encoding="utf-8")
        .split()
    )
    words = {word for word in reference_words if word.startswith("h") and word.isalpha()}
    words -= find_rejected_words(DEBIAN_DICTIONARIES / name, words)
    assert len(words) > 2000
    assert len(words - read_forms(rules, stems)) <= 0.01 * len(words)


def test_version_1_dataset_still_reads_only_headwords(tmp_path):
    write_file(tmp_path, "x.aff", "SFX S Y 1\nSFX S 0 s .")
    dataset = create_dataset(tmp_path, write_file(tmp_path, "x.dic", "1\nbrick/S"))
    with duckdb.connect(dataset / "wordlore.duckdb") as connection:
        connection.execute("""
            alter table ingest_work.parts drop is_encoding_guessed;
            alter table ingest_work.parts drop is_form_guessed;
            alter table ingest_work.parts add evidence blob;
            alter table ingest_work.entries drop reason;
            create table ingest_work.headings as from ingest_work.entries limit 0;
            create table ingest_work.fragments as from ingest_work.entries limit 0""")
        Database(connection).run("ingest/upgrade_2")
    run_stage(dataset, "ingest")
    run_stage(dataset, "normalise")
    with open_dataset(dataset) as db:
        assert fetch_words(db) == ["brick"]
