"""`wordlore lookup`: the provenance of accepted and rejected words, and their game results."""

import json
import lzma
import unicodedata

import pytest

import wordlore
from tests.support import ROOT, create_dataset, run_cli, run_query, run_stage, write_list

ENTRIES = [
    "élève",
    "élevé",
    "cœur # a ligature",
    "chat",
    "chats",
    "château",
    "Paris",
    "aujourd'hui",
]
ENTRIES += ["kiwi", "lampe", "palme", "brick", "fjord", "jardins"]


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    directory = tmp_path_factory.mktemp("lookup")
    dataset = create_dataset(
        directory,
        ENTRIES,
        language="fr",
        add=write_list(directory / "more.txt", ["# Ours", "qi # whispered", "mp3 # whispered too"]),
        exclude=write_list(directory / "no.csv", ["word,why", "CHAT,whispered", "jardin,"]),
        exclude_pattern=["^z", "w"],
    )
    run_stage(dataset, "ghost")
    run_stage(dataset, "sets", words=2)
    run_stage(dataset, "jotto")
    return dataset


@pytest.mark.parametrize(
    ("raw_text", "word", "source", "line", "reason", "remark", "related"),
    [
        ("ELEVE", "eleve", "words.txt", 1, None, None, []),
        ("Élevé", "eleve", "words.txt", 2, None, None, []),
        ("coeur", "coeur", "words.txt", 3, None, "a ligature", []),
        ("qi", "qi", "more.txt", 2, None, "whispered", []),
        ("chat", "chat", "no.csv", 2, "excluded", "whispered", ["chats"]),
        ("jardin", "jardin", "no.csv", 3, "excluded", None, ["jardins"]),
        ("kiwi", "kiwi", "--exclude-pattern w", None, "excluded", None, []),
        ("paris", "paris", "words.txt", 7, "capitalised", None, []),
        ("aujourd’hui", "aujourd'hui", "words.txt", 8, "with an apostrophe", None, []),
        ("mp3", "mp3", "more.txt", 3, "with a digit", "whispered too", []),
        ("]\\'{{\0", "]\\'{{\0", None, None, "not listed", None, []),
    ],
)
def test_lookup_reports_source_line_and_reason(
    dataset, raw_text, word, source, line, reason, remark, related
):
    (result,) = json.loads(
        run_cli("lookup", raw_text, "--format", "json", "--dataset", dataset).stdout
    )
    keys = ("word", "is_word", "source", "line", "reason", "remark", "related", "definitions")
    expected = [word, not reason, source, line, reason, remark, related, []]
    assert [result[key] for key in keys] == expected


def test_game_results_match_the_tables(dataset):
    lampe, fragment = wordlore.lookup(["lampe", "chate"], dataset)
    assert lampe.anagrams == ["palme"]
    assert [(lampe.games["jotto"].guesses,)] == run_query(
        dataset, "select guesses from jotto_games where target = 'lampe'"
    )
    (shape,) = lampe.games["sets"].shapes
    sets = run_query(dataset, "select words from word_sets where 'lampe' in words order by all")
    assert (shape.letter_sets, sorted(shape.examples)) == (len(sets), [words for (words,) in sets])
    assert sets
    ghost = fragment.games["ghost"]
    assert (ghost.outcome, ghost.plies, ghost.best_moves) == ("win", 2, ["chatea"])
    assert list(fragment.games) == ["ghost"]


def test_text_output_uses_display_spellings(dataset):
    text = run_cli("lookup", "coeur", "chat", "--dataset", dataset).stdout
    assert "cœur is a word of 5 letters.\n  From: words.txt, line 3\n" in text
    assert "  Played as: coeur\n" in text
    assert "  Banned by: no.csv, line 2\n  Remark: whispered\n  Still in: chats\n" in text


def test_an_entry_with_combining_accents_is_traced(tmp_path, stub_simplemma):
    entries = [unicodedata.normalize("NFD", text) for text in ("kot", "żółw", "Łódź")]
    dataset = create_dataset(tmp_path, [*entries, "pies", "rzeka"], language="pl")
    results = wordlore.lookup(["żółw", "łódź"], dataset)
    assert [(result.line, result.reason) for result in results] == [(2, None), (3, "capitalised")]


def test_empty_word_is_an_error(dataset):
    assert "empty" in run_cli("lookup", " ", "--dataset", dataset, fails=True).stderr


def test_remarks_are_not_stored_in_any_result_table(dataset):
    tables = run_query(dataset, "select schema_name, table_name from duckdb_tables()")
    assert ("main", "rejects") in tables
    for schema, table in tables:
        if table != "files":
            assert "whispered" not in str(run_query(dataset, f"from {schema}.{table}")), table


def test_unbuilt_game_is_omitted(tmp_path):
    (result,) = wordlore.lookup("brick", create_dataset(tmp_path, ["brick"]))
    assert (result.is_word, result.games) == (True, {})


def test_lookup_reads_a_dataset_of_format_version_1(tmp_path):
    archive = ROOT / "tests/dataset/released/0.1.duckdb.xz"
    (tmp_path / "wordlore.duckdb").write_bytes(lzma.decompress(archive.read_bytes()))
    ((word, guesses),) = run_query(tmp_path, "from jotto_games limit 1")
    (result,) = wordlore.lookup(word, tmp_path)
    assert result.source
    assert result.line
    assert list(result.games) == ["ghost", "sets", "jotto"]
    assert result.games["jotto"].guesses == guesses
