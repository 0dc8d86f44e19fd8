"""The tables and summary that the sets stage produces."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from functools import partial

import duckdb
import pytest

from tests.games.sets import reference
from tests.games.sets.reference import LATIN, WIDE_ALPHABET
from tests.games.sets.support import ENGINES, read_settings, read_sorted_column
from tests.support import ROOT, create_dataset, get_shared_directory, run_query, run_stage
from wordlore import WordloreError
from wordlore.games.sets import runner, sampling
from wordlore.games.sets.engines.solutions import MAX_SORTED_WORD_SETS
from wordlore.query.examples import find_example

# The 2x3 sets: cat or act pairs with dog, fly or gym, and fly pairs with dog.
TIERS = {
    "cat": "common", "act": "rare", "dog": "common", "fly": "familiar", "gym": "rare",
    "too": "common", "bird": "common",
}  # fmt: skip


def read_best_letter_sets(dataset):
    rows = run_query(dataset, "select anagrams from sets_work.best_sets order by position")
    return [sorted("".join(sorted(words[0])) for words in anagrams) for (anagrams,) in rows]


@pytest.fixture
def small_dataset(tmp_path_factory, tmp_path):
    directory = get_shared_directory(
        tmp_path_factory, "small-sets", partial(create_dataset, words=TIERS)
    )
    return shutil.copytree(directory / "dataset", tmp_path / "dataset")


@pytest.mark.parametrize("engine", ENGINES)
def test_tables_list_the_most_common_sets_first(small_dataset, engine):
    lines = run_stage(small_dataset, "sets", words=2, length=3, engine=engine)
    assert read_sorted_column(small_dataset, "groups", "letter_sets") == reference.find_letter_sets(
        TIERS, "2x3"
    )
    tiers = [tier for (tier,) in run_query(small_dataset, "select tier from letter_sets")]
    assert tiers == ["common", "familiar", "familiar", "rare"]
    assert run_query(small_dataset, "from word_sets order by tier, words limit 2") == [
        (["cat", "dog"], "befhijklmnpqrsuvwxyz", "common"),
        (["cat", "fly"], "bdeghijkmnopqrsuvwxz", "familiar"),
    ]
    assert run_query(small_dataset, "select tier from word_sets where words = ['act', 'dog']") == [
        ("rare",)
    ]
    assert run_query(
        small_dataset, "select position, anagrams from sets_work.best_sets limit 1"
    ) == [(1, [["cat", "act"], ["dog"]])]
    assert "4 sets (7 with anagrams)" in lines[0]
    assert lines[1].endswith("cat dog")
    assert read_settings(small_dataset)["is_sample"] == "false"


def test_vocabulary_also_filters_anagrams(small_dataset):
    run_stage(small_dataset, "sets", words=2, length=3, vocabulary="common")
    assert read_sorted_column(small_dataset, "words", "word_sets") == [["cat", "dog"]]


def test_a_list_without_tiers_has_no_common_vocabulary(tmp_path):
    with pytest.raises(WordloreError, match="--frequencies"):
        run_stage(create_dataset(tmp_path, ["cat"]), "sets", vocabulary="common")


def test_unused_letters_are_correct_in_a_64_letter_alphabet(tmp_path):
    words = reference.generate_words(25, 6, WIDE_ALPHABET)
    dataset = create_dataset(tmp_path, words, alphabet=WIDE_ALPHABET)
    run_stage(dataset, "sets", words=3, length=6)
    unused = [
        "".join(sorted(set(WIDE_ALPHABET) - set("".join(word_set))))
        for word_set in reference.find_word_sets(words, "3x6")
    ]
    assert read_sorted_column(dataset, "unused_letters", "word_sets") == sorted(unused) != []
    assert dict(run_query(dataset, find_example("sets_unused_letters").sql)) == Counter(
        "".join(unused)
    )


@pytest.mark.parametrize(
    ("words", "length", "reason", "longest"),
    [
        (9, 3, "27 different letters, and the alphabet has 26", 3),
        (2, 7, "no word has 7 letters", 0),
        (4, 3, "have only 10 between them", 3),
    ],
)
def test_a_shape_with_no_set_is_explained(small_dataset, words, length, reason, longest):
    lines = run_stage(small_dataset, "sets", words=words, length=length)
    assert reason in lines[0]
    assert read_sorted_column(small_dataset, "words", "word_sets") == []
    expected = reference.find_letter_sets(TIERS, f"{longest}x{length}") if longest else []
    assert sorted(read_best_letter_sets(small_dataset)) == expected


def test_the_example_avoids_offensive_words(small_dataset):
    with duckdb.connect(small_dataset / "wordlore.duckdb") as connection:
        connection.execute("update words set is_offensive = word in ('cat', 'dog')")
        connection.execute("update words set preference = preference + 99 where is_offensive")
    assert run_stage(small_dataset, "sets", words=2, length=3)[1].endswith("act fly")


def test_a_sample_has_the_most_common_sets_with_either_engine(tmp_path):
    words = reference.generate_words(600, 4)
    tiers = {word: "common" if index % 60 == 0 else "rare" for index, word in enumerate(words)}
    dataset = create_dataset(tmp_path, tiers)
    run_stage(dataset, "sets", words=2, length=4)
    total = int(read_settings(dataset)["letter_sets"])
    best = [(letters,) for letters in read_best_letter_sets(dataset)[:300]]
    for engine in ENGINES:
        lines = run_stage(dataset, "sets", words=2, length=4, max_sets=300, engine=engine)
        assert run_query(dataset, "select groups from letter_sets") == best
        assert read_settings(dataset)["is_sample"] == "true"
        assert int(read_settings(dataset)["estimate"]) == pytest.approx(total, rel=0.1)
        assert "an estimate" in lines[0] and "sample of 300" in lines[1] and "--shape" in lines[2]
    common = reference.find_word_sets([word for word in words if tiers[word] == "common"], "2x4")
    assert read_sorted_column(dataset, "words", "word_sets where tier = 'common'") == common != []


@pytest.mark.parametrize("engine", ENGINES)
def test_all_shapes_are_stored_and_the_first_fills_letter_sets(small_dataset, engine):
    lines = run_stage(small_dataset, "sets", shape=["7:3", "2X3", "9×3", "30:1"], engine=engine)
    assert run_query(small_dataset, "select * exclude (estimate) from shapes") == [
        ("7:3", 3, 4, False),
        ("2x3", 4, 7, False),
        ("9x3", 0, 0, False),
        ("30:1", 0, 0, False),
    ]
    for shape in ("7:3", "2x3"):
        assert read_sorted_column(
            small_dataset, "words", f"shape_sets where shape = '{shape}'"
        ) == reference.find_word_sets(TIERS, shape)
    assert read_sorted_column(small_dataset, "groups", "letter_sets") == reference.find_letter_sets(
        TIERS, "7:3"
    )
    assert "of 7 letters in words of 3 or more" in lines[0]
    assert lines[-1].startswith("  The longest has 10 letters: bird ")


@pytest.mark.parametrize("shape", ["5", "0x5", "4:26", "65:4", "5x5x5", "five by five"])
def test_an_invalid_shape_is_rejected(small_dataset, shape):
    with pytest.raises(WordloreError, match="--shape"):
        run_stage(small_dataset, "sets", shape=shape)


@pytest.mark.parametrize("shape", ["3x3", "9:2"])
def test_sets_are_ordered_by_rarest_word_then_next_rarest(tmp_path, monkeypatch, shape):
    words = [
        *reference.generate_words(40, 3),
        *reference.generate_words(8, 2),
        *reference.generate_words(8, 4),
    ]
    tiers = {
        word: ["rare", "common", "familiar", "rare", "rare"][index % 5]
        for index, word in enumerate(words)
    }
    dataset = create_dataset(tmp_path, tiers)
    monkeypatch.setattr(runner, "MAX_BEST_SETS", 150)
    run_stage(dataset, "sets", shape=shape)
    rarity = {"common": 0, "familiar": 1, "rare": 2}
    keys = [
        sorted(filter(None, (rarity[tiers[word]] for word in row)), reverse=True)
        for (row,) in run_query(dataset, "select words from word_sets")
    ]
    assert keys == sorted(keys)
    assert len({tuple(key) for key in keys[:150]}) >= 3
    first = [
        letters for (letters,) in run_query(dataset, "select groups from letter_sets limit 150")
    ]
    assert read_best_letter_sets(dataset) == first


@pytest.mark.slow
def test_a_sample_is_trimmed_to_the_word_set_limit(tmp_path):
    dataset = create_dataset(tmp_path, [a + b for a in LATIN for b in LATIN])
    run_stage(dataset, "sets", words=13, length=2, memory_limit="32MB")
    ((letter_sets, word_sets),) = run_query(
        dataset, "select letter_sets, word_sets from shapes where is_sample"
    )
    assert (letter_sets, word_sets) == (MAX_SORTED_WORD_SETS // 2**13, letter_sets * 2**13)
    assert run_query(dataset, "select count(*) from word_sets") == [(word_sets,)]


def test_max_sets_is_exact_at_the_boundary(small_dataset):
    for max_sets, is_sample in ((4, "false"), (3, "true")):
        run_stage(small_dataset, "sets", words=2, length=3, max_sets=max_sets)
        assert read_settings(small_dataset)["is_sample"] == is_sample
        assert len(read_sorted_column(small_dataset, "groups", "letter_sets")) == max_sets


def test_a_sample_falls_back_to_random_walks_if_the_search_is_too_long(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_SEARCH_STEPS", 0)
    words = reference.generate_words(60, 3, LATIN)
    dataset = create_dataset(tmp_path, words)
    run_stage(dataset, "sets", words=3, length=3, max_sets=50)
    sample = {tuple(groups) for groups in read_sorted_column(dataset, "groups", "letter_sets")}
    assert len(sample) == 50
    assert sample <= set(map(tuple, reference.find_letter_sets(words, "3x3")))


def test_duckdb_1_4_reads_the_views_under_another_database_alias(small_dataset, tmp_path):
    client = ROOT / ".venv" / "duckdb-1.4"
    if not client.exists():
        pytest.skip("`make test` installs the DuckDB 1.4 client")
    run_stage(small_dataset, "sets", words=2, length=3)
    views = ["letter_sets", "word_sets", "shapes", "shape_sets", "sets_work.class_uses"]
    script = (
        "import duckdb, sys; c = duckdb.connect();"
        "c.execute(f\"attach '{sys.argv[1]}' as other (read_only)\");"
        "print([sorted(c.execute(f'from other.{v}').fetchall()) for v in sys.argv[2:]])"
    )
    stdout = subprocess.check_output(
        [sys.executable, "-c", script, small_dataset / "wordlore.duckdb", *views],
        env=os.environ | {"PYTHONPATH": str(client)},
        cwd=tmp_path,
        text=True,
    )
    assert stdout.strip() == str(
        [sorted(run_query(small_dataset, f"from {view}")) for view in views]
    )
