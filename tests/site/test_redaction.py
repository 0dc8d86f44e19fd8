"""The site leaks no private data. Every private test value contains "canary"."""

import csv
import gzip
import html
import json
import re
from urllib.parse import unquote

import duckdb
import pytest

import wordlore
from tests.support import ROOT, run_query, write_list
from wordlore.dataset.database import Database
from wordlore.site.downloads import database_file, tasks
from wordlore.site.redaction import tokenise

TOKEN_CASES = json.loads((ROOT / "tests/cases/redaction_tokens.json").read_bytes())
WORDS = "brick crane ghost lynx waltz fjord nymph Paris it's Nazi"
BANNED = "canaryban canaryban Canaryban canaryban's canaryban-like Canaryname CANARYÉ gypsy"
#: Unbanned inflected forms of two banned words, one of which is in no list.
FORMS = "gypsies mice"
PATTERN_MATCHES = "zcanarypat Zcanarypattern zcanarypat's"
RULES = {
    "exclude": "canaryban  # canary remark\nCanaryname\ncanarye\ngypsy\ncanaryunused # canary\n"
    "canaryboth\nmouse",
    "add": "vibex  # canary asked\ncanary's  # canary\ncanary7\ncanaryboth\nbrick # canary twice",
    "offensive": "lynx  # canary\ncanaryrude",
    "targets_file": "crane  # canary\nghost\ncanarytarget",
    "never_secret": "# canary\nwaltz  # canary\ncanarynever\ncanary's",
}


def extract_text(path):
    """Return all the text that a visitor could extract from the file at `path`, in lower case."""
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace")
    if path.suffix == ".parquet":
        text += str(duckdb.read_parquet(str(path)).fetchall())
    if path.suffix == ".duckdb":
        with duckdb.connect(path, read_only=True) as file:
            tables = file.sql("select schema_name, table_name from duckdb_tables()").fetchall()
            text += str([file.sql(f"from {schema}.{name}").fetchall() for schema, name in tables])
    return html.unescape(unquote(text)).lower()


def find_files_containing(dataset, pattern):
    site = dataset / "site"
    files = (path for path in site.rglob("*") if path.is_file())
    return {p.relative_to(site).as_posix() for p in files if re.search(pattern, extract_text(p))}


def build_dataset(directory, words, rules, **options):
    files = {
        name: write_list(directory / f"{name}.txt", text.split("\n"))
        for name, text in rules.items()
    }
    source = write_list(directory / "words.txt", words.split())
    wordlore.build(source, dataset=directory / "dataset", effort=1, **files, **options)
    return directory / "dataset"


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    directory = tmp_path_factory.mktemp("canaries")
    words = f"{WORDS} {BANNED} {PATTERN_MATCHES} {FORMS}"
    return build_dataset(directory, words, RULES, exclude_pattern=["^zcanary", "canarynothing"])


def test_no_published_file_has_a_canary(dataset):
    assert find_files_containing(dataset, r"canary|gypsy|never_secret\.txt") == set()
    assert run_query(dataset, "select base from forms where word = 'mice'") == [("mouse",)]
    assert not [
        name for name in find_files_containing(dataset, r"\bmouse\b") if "javascripts/" not in name
    ]
    extensions = {name.rpartition(".")[2] for name in find_files_containing(dataset, r"\bparis\b")}
    assert extensions == {"html", "json", "csv", "parquet", "duckdb"}  # Each format is searched.


def test_the_site_counts_the_bans_and_the_dataset_names_them(dataset):
    page = extract_text(dataset / "site/data/index.html")
    assert "house rules ban 4 words" in page
    assert "nazi" not in page
    with (dataset / "site/downloads/rejects.csv").open(encoding="utf-8") as file:
        bans = [row for row in csv.DictReader(file) if row["reason"] == "excluded"]
    stored_bans = run_query(dataset, "select text from rejects where reason = 'excluded'")
    assert len(bans) == len(stored_bans) and ("gypsy",) in stored_bans
    assert {(row["line"], row["text"]) for row in bans} == {("", "")}
    assert run_query(dataset, "select name from settings where value like '%canary%'") == [
        ("exclude_pattern",)
    ]
    assert find_files_containing(dataset, r"never.secret\.txt") == set()
    assert "downloads/words.csv" in find_files_containing(dataset, "vibex")


def test_on_demand_table_files_contain_no_canary(tmp_path, monkeypatch):
    def write_without_rejects(db, catalog, tables, *rest):
        tables = [table for table in tables if table.name != "rejects"]
        return database_file.write_database(db, catalog, tables, *rest)

    monkeypatch.setattr(tasks, "write_database", write_without_rejects)
    dataset = build_dataset(tmp_path, f"{WORDS} {BANNED}", RULES, console=True)
    table_text = "".join(map(extract_text, dataset.glob("site/downloads/tables/*")))
    assert "paris" in table_text and "canary" not in table_text


def test_changes_count_banned_words_without_naming_them(tmp_path):
    build_dataset(tmp_path, f"{WORDS} onceshown canaryrude gypsy", {})
    rules = {"exclude": "onceshown\ncanaryrude\ngypsy\ncanarynew", "offensive": "canaryrude"}
    rules["never_secret"] = "brick  # canary"
    words = f"{WORDS} onceshown canaryrude gypsy canarynew"
    dataset = build_dataset(tmp_path, words, rules, skip_checks=True)
    assert find_files_containing(dataset, r"canary|gypsy|offensive\.txt") == set()
    assert find_files_containing(dataset, "onceshown") == set()
    assert "removed (3)" in extract_text(dataset / "site/changes/index.html")
    fair = (
        extract_text(dataset / "site/changes/index.html").split('id="fair-word"')[1].split("<h2")[0]
    )
    assert "removed" in fair and "brick" not in fair


def test_a_later_ban_is_redacted_from_meanings_and_change_history(tmp_path):
    glossary = ["word,definition", "brick,Not a CANARYÉ's toy", "canarye,a bird", "mouse,a rodent"]
    definitions = [write_list(tmp_path / "glossary.csv", glossary), "wordnet"]
    words = f"{WORDS} mice"
    build_dataset(tmp_path, f"{words} canarye canarygone", {}, definitions=definitions)
    dataset = build_dataset(tmp_path, words, {}, skip_checks=True)
    assert "changes/index.html" in find_files_containing(dataset, "canarygone")
    assert "downloads/definitions.csv" in find_files_containing(dataset, r"\bmouse\b")

    # No list has these words any more, so no result changes and the history is carried over.
    build_dataset(tmp_path, words, {"exclude": "canarye\nmouse"}, exclude_pattern=["^canaryg"])
    assert [
        n for n in find_files_containing(dataset, r"canary|\bmouse\b") if "javascripts/" not in n
    ] == []
    assert "not a …'s toy" in extract_text(dataset / "site/downloads/definitions.csv")
    assert run_query(dataset, "select base from definitions where word = 'mice'")[0] == ("mouse",)


@pytest.mark.parametrize("case", TOKEN_CASES, ids=lambda case: case["name"])
def test_python_tokeniser_matches_the_shared_cases(case):
    assert tokenise(case["text"]) == case["tokens"]


def test_sql_tokeniser_matches_the_shared_cases():
    with Database(duckdb.connect()) as db:
        db.run("site/withheld:tokeniser")
        for case in TOKEN_CASES:
            row = db.connection.execute("select tokenise(?)", [case["text"]]).fetchone()
            assert row == (case["tokens"],), case["name"]


def test_rejected_phrase_is_withheld_if_its_banned_word_has_combining_marks(tmp_path):
    source = write_list(tmp_path / "words.txt", ["किखग", "खगकक", "गगगक", "किखग-खगकक", "गगगक-खगकक"])
    bans = write_list(tmp_path / "bans.txt", ["किखग"])
    wordlore.build(source, dataset=tmp_path / "dataset", alphabet="कखगि", exclude=bans, players=2)
    assert find_files_containing(tmp_path / "dataset", "किखग") == set()
    assert "downloads/rejects.csv" in find_files_containing(tmp_path / "dataset", "गगगक-खगकक")


def test_a_capitalised_turkish_ban_is_redacted_from_meanings(tmp_path, stub_simplemma):
    glossary = write_list(tmp_path / "glossary.csv", ["word,definition", "ateş,Isı verir; isi var"])
    dataset = build_dataset(
        tmp_path, "ateş ısı isi", {"exclude": "ısı"}, language="tr", definitions=glossary
    )
    assert "… verir; isi var" in extract_text(dataset / "site/downloads/definitions.csv")
