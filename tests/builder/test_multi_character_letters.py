"""Builds with multi-character letters: equal to single-character ones, and always decoded."""

import html
import json
import random
import re
import shutil
from urllib.parse import unquote

import duckdb
import pytest

import wordlore
from tests.support import get_shared_directory, run_cli, run_query, write_list
from wordlore.core.alphabet import Alphabet
from wordlore.query.examples import list_examples

#: A private-use character, or its escape sequence in JSON or Python.
CODE_PATTERN = re.compile(r"[\ue000-\uf8ff]|\\u[eE]0[0-3]")
NOTATION = "ac[ch]d[dd]eg[ng]hl[ll]nos"
ALPHABET = Alphabet(Alphabet.parse(NOTATION).letters, ("dan|gos",))
#: One character for each letter, in the same order.
STAND_INS = "αβγδεζηθικλμνξ"
GAME_OPTIONS = {
    "players": "2,3",
    "variant": ["superduper", "spook"],
    "min_length": 3,
    "shape": ["2x4", "7:3"],
    "jotto_length": 4,
    "effort": 1,
}
FIXED_WORDS = ["dangos", "dangosodd", "angen", "llong", "lladd", "llech", "challe", "lôn", "sodda"]


def create_words(seed, count):
    """Return `count` random words, some of which need a separator."""
    rng = random.Random(seed)
    letter_lists = (rng.choices(ALPHABET.letters, k=rng.choice([3, 4, 4, 5])) for _ in range(count))
    return sorted({ALPHABET.join(letters) for letters in letter_lists})


def build_dataset(directory, words, **options):
    boundaries = write_list(directory / "boundaries.txt", ALPHABET.boundaries)
    defaults = {"alphabet": NOTATION, "letter_boundaries": boundaries, "site": False}
    wordlore.build(words, dataset=directory / "dataset", **(defaults | GAME_OPTIONS | options))
    return directory / "dataset"


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    """A dataset with a site, house rules, definitions, and a changes page."""

    def populate(directory):
        glossary = ["llong\ta ship", "lladd\tto do as llech does", "llech\ta slate"]
        options = {
            "definitions": write_list(directory / "glossary.tsv", glossary),
            "offensive": write_list(directory / "offensive.txt", ["SODDA"]),
            "never_secret": write_list(directory / "never.txt", ["challe"]),
        }
        words = FIXED_WORDS + create_words(0, 250)
        old_dataset = shutil.copytree(build_dataset(directory, words[:-20]), directory / "old")
        options |= {"site": True, "since": old_dataset}
        build_dataset(
            directory, words, exclude=write_list(directory / "ban.txt", ["Llech"]), **options
        )

    return get_shared_directory(tmp_path_factory, "multi-character", populate) / "dataset"


def run_command(dataset, command, **arguments):
    """Return all the output of `command`, which must have no code."""
    result = run_cli(*command.split(), "--dataset", dataset, **arguments)
    assert not CODE_PATTERN.search(result.stdout + result.stderr), command
    return result.stdout + result.stderr


def to_stand_ins(value):
    """Return the text or list `value` with one character for each letter. Lists are sorted."""
    if isinstance(value, list):
        return sorted(map(to_stand_ins, value))
    return "".join(STAND_INS[ALPHABET.letters.index(letter)] for letter in ALPHABET.split(value))


def test_results_equal_those_for_single_characters(tmp_path_factory):
    words = ["dangos", "dangosodd", *create_words(1, 160)]
    dataset = build_dataset(tmp_path_factory.mktemp("letters"), words)
    reference = tmp_path_factory.mktemp("stand-ins")
    stand_in_words = [*map(to_stand_ins, words)]
    wordlore.build(
        stand_in_words, dataset=reference, alphabet=STAND_INS, site=False, **GAME_OPTIONS
    )
    # Each query's first column is a list of the values that have letters.
    for query in [
        "select [word], length from words",
        "select [prefix], variant, players, is_reachable, outcome, plies from ghost_positions",
        "select list_append(best_moves, prefix), variant, players from ghost_positions",
        "select [prefix], margin from ghost_margins",
        "select [position], outcome from ghost_searches",
        "select list_append(words, unused_letters), shape from shape_sets",
        "select groups from letter_sets",
        "select [fragment, answer] from puzzles where kind = 'ghost'",
        "select [target], count_letters(target) from jotto_games",
        "select [a.word, b.word], jotto_score(a.word, b.word) from words a, words b",
    ]:
        actual = sorted((to_stand_ins(texts), *rest) for texts, *rest in run_query(dataset, query))
        expected = sorted((sorted(texts), *rest) for texts, *rest in run_query(reference, query))
        assert actual == expected, query
        assert actual or "puzzles" in query


@pytest.mark.parametrize(
    ("language", "alphabet", "words"),
    [
        ("en", "a-z[ch][sh][th][ng]", "church churches thing things shit shits smith singing"),
        ("de", "a-zäöü[ch][sch][ng]", "Tisch Tische Zeitung Schmidt lachen lachte Bücher Buch"),
    ],
)
def test_lexicon_does_not_depend_on_how_words_are_split(tmp_path, language, alphabet, words):
    options = {"language": language, "stages": "fair"}
    options |= {"definitions": "wordnet"} if language == "en" else {}
    wordlore.build(words.split(), dataset=tmp_path / "single", **options)
    wordlore.build(words.split(), dataset=tmp_path / "multiple", alphabet=alphabet, **options)
    for query in [
        "select word, spellings, is_offensive from words order by all",
        "select word, spelling from fair_words order by all",
        "from forms order by all",
        "from definitions order by all",
    ]:
        assert run_query(tmp_path / "multiple", query) == run_query(tmp_path / "single", query)


def test_plain_duckdb_client_reads_ordinary_text(dataset, tmp_path):
    with duckdb.connect(shutil.copy(dataset / "wordlore.duckdb", tmp_path)) as connection:
        query = "select prefix from ghost where prefix ^@ 'dan|g' or prefix ^@ 'dangos' order by 1"
        assert " ".join(prefix for (prefix,) in connection.sql(query).fetchall()) == (
            "dangos dangoso dangosodd dan|g dan|go"
        )
        assert connection.sql("select jotto_score('llong', 'lon')").fetchall() == [(1,)]


def fetch_table_texts(path, condition):
    """Return the rows, as text, of the relations of the database `path` that meet `condition`."""
    with duckdb.connect() as connection:
        connection.execute(f"attach '{path}' as other (read_only)")
        names = connection.sql(
            "select table_schema || '.' || table_name from information_schema.tables "
            f"where table_catalog = 'other' and {condition}"
        ).fetchall()
        return {name: str(connection.sql(f"from other.{name}").fetchall()) for (name,) in names}


def test_public_tables_and_database_download_have_no_codes(dataset):
    stored = fetch_table_texts(dataset / "wordlore.duckdb", "table_schema = 'main'")
    downloaded = fetch_table_texts(dataset / "site/downloads/wordlore.duckdb", "true")
    assert stored.keys() <= downloaded.keys()
    assert "llong" in downloaded["main.words"]
    for name, text in [*stored.items(), *downloaded.items()]:
        assert not CODE_PATTERN.search(text), name
    encoded = fetch_table_texts(dataset / "wordlore.duckdb", "table_schema = 'encoded'")
    assert CODE_PATTERN.search(encoded["encoded.words"])


def test_pages_downloads_and_exports_have_no_codes_and_no_banned_word(dataset, tmp_path):
    for file_format in ("csv", "parquet"):
        run_command(dataset, f"export {tmp_path} --format {file_format}")
    paths = [*tmp_path.iterdir(), *(dataset / "site").rglob("*"), *(dataset / "docs").rglob("*")]
    suffixes = {".html", ".md", ".xml", ".csv", ".json", ".parquet"}
    paths = [p for p in paths if p.suffix in suffixes and "/wordlore/data/" not in p.as_posix()]
    assert {path.suffix for path in paths} >= suffixes - {".xml"}
    for path in paths:
        if path.suffix == ".parquet":
            text = str(duckdb.read_parquet(str(path)).fetchall())
        else:
            text = unquote(html.unescape(path.read_text(encoding="utf-8")))
        assert not CODE_PATTERN.search(text), path
        assert path.parent == tmp_path or not re.search(r"\bllech\b", text), path


def test_page_queries_and_examples_give_the_same_text_on_dataset_and_download(dataset):
    pages = "".join(path.read_text(encoding="utf-8") for path in dataset.glob("site/**/*.html"))
    queries = {unquote(html.unescape(text)) for text in re.findall(r'sql/#q=([^"]+)"', pages)}
    assert len(queries) > 20
    with (
        wordlore.connect(dataset) as stored,
        duckdb.connect(dataset / "site/downloads/wordlore.duckdb", read_only=True) as downloaded,
    ):
        for query in queries | {example.sql for example in list_examples()}:
            rows = stored.execute(query).fetchall()
            assert not CODE_PATTERN.search(str(rows)), query
            if not re.search("rejects|duckdb_columns", query):
                assert str(downloaded.execute(query).fetchall()) == str(rows), query


def test_examples_and_grid_count_letters(dataset):
    rows = json.loads(run_command(dataset, "sql --example ghost_openings --format json"))
    assert {row["first_letter"] for row in rows} == set(ALPHABET.letters)
    page = (dataset / "docs/ghost/index.md").read_text(encoding="utf-8")
    assert re.findall(r'<tr><th scope="row" class="wl-\w+"><a [^>]*>(\S+)', page) == [
        *ALPHABET.letters
    ]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("lookup LLONG", "llong is a word of 3 letters.\n  1. a ship"),
        ("lookup lôn", "Played as: lon"),
        ("lookup sodda", "marked offensive"),
        ("lookup challe", "a --never-secret file has it"),
        ("lookup llech", "Banned by: ban.txt, line 1"),
        ("lookup dan|g", "Best moves: dan|go"),
        ("hint ghost dan", "dan|g"),
        ("hint ghost dan|go --ban dangos --allow llall", "dangosodd"),
        ("hint ghost l|l --variant xghost --ban llall", '"llall" has no effect'),
        ("hint ghost ll --variant super --players 4", "llo"),
        ("hint jotto challe=2", "still possible"),
        ("match --trace", "wins game 1"),
        ("sets --shape 2x3 --include llong --without dd", "with llong, without dd"),
        ("words --length 3", "llong"),
        ("diff", "gained"),
        ("status", "Ghost"),
    ],
)
def test_commands_read_and_print_ordinary_text(dataset, command, expected):
    assert expected in run_command(dataset, command)
    assert json.loads(run_cli(*command.split(), "--dataset", dataset, "--format", "json").stdout)
    run_command(dataset, f"{command} --format json")


def test_other_output_formats_have_no_codes(dataset):
    for command in [
        "puzzle --days 20",
        "puzzle --days 20 --format json",
        "diff --format csv",
        "sets --shape 2x4 --without ll --format csv",
        "sets --shape 2x4 --without ll --format jsonl",
    ]:
        assert re.search("ch|dd", run_command(dataset, command))
    assert ["ll", "o", "ng"] in json.loads(run_command(dataset, "words --format letters"))
    assert ["l", "ô", "n"] in json.loads(run_command(dataset, "words --format letters --spelled"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("hint ghost llk", "has no 'k'. Use only these letters: a c ch d dd"),
        ("hint ghost \ue000", "Use only these letters"),
        ("hint jotto llong=1 --length 4", "'llong' has 3 letters"),
        ("sets --include llall", "--include repeats ll (in llall)"),
    ],
)
def test_errors_name_letters(dataset, command, message):
    assert message in run_command(dataset, command, fails=True)


def test_players_enter_both_short_and_long_letters(dataset):
    transcript = run_command(dataset, "play ghost person:A person:B", stdin="l\nl\nLL\n")
    assert "B plays l: l|l\n" in transcript
    assert "A plays ll: l|l|ll\n" in transcript
    transcript = run_command(dataset, "play jotto --letters --seed 1", stdin="challe\n/hint\n")
    assert "Each of these is one letter: ch, dd, ng, ll." in transcript
    assert "challe scores" in transcript


def test_pins_are_written_and_read_as_ordinary_text(dataset, tmp_path):
    dataset, schedule = shutil.copytree(dataset, tmp_path / "dataset"), tmp_path / "pins.csv"
    schedule.touch()
    wordlore.build(dataset=dataset, stages="puzzles", schedule=schedule)
    sheet = run_command(dataset, "puzzle --date 2027-03-01 --days 9 --format markdown --pin")
    assert not CODE_PATTERN.search(schedule.read_text())
    wordlore.build(dataset=dataset, stages="puzzles", puzzle_seed="other")
    assert run_command(dataset, "puzzle --date 2027-03-01 --days 9 --format markdown") in sheet


def test_api_returns_ordinary_text(dataset):
    results = [
        wordlore.hint_ghost("dan", dataset=dataset),
        wordlore.hint_jotto({"challe": 2}, dataset=dataset),
        wordlore.lookup("llong", dataset),
        wordlore.words(dataset),
        wordlore.puzzles(dataset),
        wordlore.find_sets(shape="2x3", include="llong", dataset=dataset),
        wordlore.diff(dataset=dataset),
        wordlore.status(dataset),
        wordlore.check([*FIXED_WORDS, "llong"], dataset=dataset, site=False),
    ]
    assert not CODE_PATTERN.search(repr(results))
    assert "dan|g" in [move.fragment for move in results[0].moves]


def test_rebuilds_follow_edits_and_changes_of_alphabet(tmp_path):
    words = write_list(tmp_path / "words.txt", ["llong", "lladd", "dangos", "angen", "chan"])
    check = write_list(
        tmp_path / "check.sql", ["select 1 where 'llong' not in (from words select word)"]
    )
    boundaries = write_list(tmp_path / "boundaries.txt", ["dan|gos"])
    dataset, lengths_query = tmp_path / "dataset", "select sum(length) from words"

    def rebuild(options):
        return run_command(
            dataset, f"build {words} --no-site --players 2 --check {check} {options}"
        )

    rebuild("")
    assert "games are not compared" in rebuild("--language cy")
    assert run_query(dataset, lengths_query) == [(18,)]
    rebuild(f"--letter-boundaries {boundaries} --memory-limit 200MB")
    assert run_query(dataset, lengths_query) == [(19,)]
    summary = rebuild(f"--exclude {write_list(tmp_path / 'ban.txt', ['angen'])}")
    assert "Words: 1 lost (angen)" in summary
    assert "as angen is banned" in summary
    rebuild("--language en")
    assert run_query(dataset, "select count(*) from ghost where prefix = 'll'") == [(1,)]
    assert run_query(dataset, "select 1 from duckdb_tables() where schema_name = 'encoded'") == []
