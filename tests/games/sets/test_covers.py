"""`best_covers` and its search, compared with brute force."""

import random
from itertools import combinations
from unittest.mock import Mock

import pytest

import wordlore
from tests.games.sets.reference import LATIN, WIDE_ALPHABET
from tests.support import create_dataset, run_query, run_stage, write_list
from wordlore.games.sets import cover_search, covers
from wordlore.games.sets.problem import Problem
from wordlore.games.sets.shape import Shape

TIERS = ("common", "familiar", "rare")
VOCABULARIES = {"common": TIERS[:1], "familiar": TIERS[:2], "all": TIERS}
#: For 2x3, the common words cover 5 letters, and `cat dog` is a set.
WORDS = {"cat": "common", "cot": "common", "toy": "common", "dog": "rare", "bird": "common"}


def generate_words(rng, count, length, alphabet):
    """Return up to `count` distinct words, which may repeat letters. Letter frequencies vary."""
    weights = [rng.random() ** 2 + 0.05 for _ in alphabet]
    return sorted({"".join(rng.choices(alphabet, weights, k=length)) for _ in range(count)})


def count_letters(words):
    return len(set().union(*words))


def find_best_covers(words, word_count):
    """Return every combination of `word_count` of `words` that has the most distinct letters."""
    choices = list(combinations(words, min(word_count, len(words))))
    letter_count = max(map(count_letters, choices))
    return [choice for choice in choices if count_letters(choice) == letter_count]


def read_covers(dataset, columns, vocabulary="all"):
    query = f"select {columns} from best_covers where vocabulary = ? order by rank"
    return run_query(dataset, query, vocabulary)


@pytest.mark.parametrize("has_local_search", [True, False])
def test_the_search_finds_the_most_common_best_covers(monkeypatch, has_local_search):
    if not has_local_search:
        monkeypatch.setattr(cover_search, "_MAX_LOCAL_MOVES", 0)
    for seed in range(300):
        rng = random.Random(seed)
        word_count, length = rng.randint(1, 5), rng.randint(1, 7)
        alphabet = WIDE_ALPHABET[: rng.choice([3, 8, 14, 26, 64])]
        words = generate_words(rng, rng.randint(1, 60 // word_count + 3), length, alphabet)
        classes = list(dict.fromkeys(map(frozenset, words)))
        letters = sorted(set().union(*classes))
        masks = [sum(1 << letters.index(letter) for letter in group) for group in classes]
        shape = Shape.create_uniform(word_count, length)
        problem = Problem(shape, masks, [1] * len(masks), range(len(masks)))

        result = cover_search.find_best_covers(problem, [], shape.letter_count, max_covers=7)

        best = find_best_covers(classes, word_count)
        expected = [[classes.index(group) + 1 for group in cover] for cover in best]
        expected.sort(key=lambda class_ids: class_ids[::-1])
        assert result == cover_search.BestCovers(count_letters(best[0]), expected[:7], True), seed


@pytest.mark.parametrize(
    ("shape", "word_total", "alphabet", "options"),
    [
        ("3x3", 40, LATIN, {}),
        ("3x3", 40, LATIN, {"vocabulary": "common"}),
        ("3x3", 40, LATIN, {"max_sets": 2}),
        ("4x4", 24, LATIN, {}),
        ("3x4", 36, "abcdefg", {}),
        ("5x5", 4, LATIN, {}),
        ("6x3", 12, "ab", {}),
        ("3x9", 30, WIDE_ALPHABET, {}),
    ],
)
def test_the_table_matches_brute_force(tmp_path, shape, word_total, alphabet, options):
    parsed = Shape.parse(shape)
    words = generate_words(random.Random(1), word_total, parsed.min_length, alphabet)
    tiers = {word: TIERS[index % 3] for index, word in enumerate(words)}
    # A word of another length is ignored.
    entries = tiers | {alphabet[:2]: "common"}
    dataset = create_dataset(tmp_path, entries, "sets", alphabet=alphabet, shape=shape, **options)
    for vocabulary, allowed_tiers in VOCABULARIES.items():
        allowed = [word for word in words if tiers[word] in allowed_tiers]
        best = find_best_covers(allowed, parsed.max_words)
        assert {*read_covers(dataset, "shape, letter_count, is_optimal", vocabulary)} == {
            (shape, count_letters(best[0]), True)
        }
        rows = read_covers(dataset, "words, unused_letters", vocabulary)
        for cover, unused_letters in rows:
            assert tuple(cover) in best
            assert unused_letters == "".join(sorted(set(alphabet).difference(*cover)))
        keys = [sorted((TIERS.index(tiers[w]) for w in cover), reverse=True) for cover, _ in rows]
        assert keys == sorted(keys)
        assert keys[0][0] == min(max(TIERS.index(tiers[w]) for w in cover) for cover in best)
        if "max_sets" not in options:
            classes = find_best_covers({*map(frozenset, allowed)}, parsed.max_words)
            assert len(rows) == min(len(classes), covers.MAX_COVERS)


def test_the_summary_shows_each_vocabulary_that_has_no_set(tmp_path):
    dataset = create_dataset(tmp_path, WORDS)
    assert run_stage(dataset, "sets", shape="2x3")[2:] == [
        "  The best cover by common words has 5 letters: cat toy",
        "  The best cover by familiar words has 5 letters: cat toy",
    ]
    assert read_covers(dataset, "letter_count, words") == [(6, ["cat", "dog"])]


@pytest.mark.parametrize("shape", ["6:3", "2x5"])
def test_the_table_is_empty_for_mixed_lengths_or_no_words(tmp_path, shape):
    dataset = create_dataset(tmp_path, WORDS)
    assert "cover" not in "".join(run_stage(dataset, "sets", shape=shape))
    assert run_query(dataset, "from best_covers") == []


def test_a_letter_of_several_characters_counts_once(tmp_path):
    dataset = create_dataset(tmp_path, ["chat", "hat", "tact"], alphabet="ac[ch]ht")
    assert run_stage(dataset, "sets", shape="2x3")[-1].endswith("4 letters: chat hat")
    assert read_covers(dataset, "words, unused_letters") == [(["chat", "hat"], "c")]


def test_covers_with_an_offensive_word_come_last(tmp_path):
    tiers = {"cat": "common", "toy": "common", "act": "rare", "yet": "rare"}
    offensive = write_list(tmp_path / "offensive.txt", ["cat", "toy"])
    dataset = create_dataset(tmp_path, tiers, offensive=offensive)
    lines = run_stage(dataset, "sets", shape="2x3")
    assert read_covers(dataset, "words") == [(["act", "yet"],), (["act", "toy"],)]
    assert "  The best cover by common words has 5 letters." in lines
    assert lines[-1] == "  The best cover has 5 letters: act yet"


@pytest.mark.parametrize(
    ("module", "limit"), [(cover_search, "MAX_PROOF_STEPS"), (covers, "MAX_WORDS")]
)
def test_a_search_that_reaches_a_limit_is_not_optimal(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    dataset = create_dataset(tmp_path, ["ae" + a + b for a, b in combinations("bcdfghjk", 2)])
    assert "letters (not proved optimal)" in run_stage(dataset, "sets", shape="3x4")[-1]
    assert {*read_covers(dataset, "is_optimal")} == {(False,)}


def test_only_a_ban_of_the_same_length_reruns_the_search(tmp_path, monkeypatch):
    dataset = create_dataset(tmp_path, ["cat", "toy", "tot", "bird", "fuzz", "hymn"])
    options = {"dataset": dataset, "stages": "sets", "shape": "2x3,2x4"}
    wordlore.build(**options)
    search = Mock(wraps=covers.find_best_covers)
    monkeypatch.setattr(covers, "find_best_covers", search)
    wordlore.build(exclude=write_list(tmp_path / "bans.txt", ["bird"]), **options)
    assert run_query(dataset, "select letter_sets from shapes") == [(0,), (0,)]
    search.assert_not_called()
    wordlore.build(exclude=write_list(tmp_path / "bans.txt", ["toy"]), **options)
    assert read_covers(dataset, "letter_count, words") == [(4, ["cat", "tot"])]


def test_the_sets_command_starts_no_subprocess_in_low_memory_mode(tmp_path, monkeypatch):
    dataset = create_dataset(tmp_path, ["cat", "toy"])
    monkeypatch.setattr("subprocess.Popen", Mock(side_effect=AssertionError("Subprocess started")))
    run_stage(dataset, "sets", shape="2x3", memory_limit="32MB")
    assert read_covers(dataset, "letter_count") == [(5,)]


def test_the_report_has_the_best_cover_and_says_why_it_changed(tmp_path):
    path = write_list(tmp_path / "words.txt", ["cat", "toy", "tot"])
    wordlore.build(path, dataset=tmp_path / "dataset", shape="2x3", site=False)
    bans = write_list(tmp_path / "bans.txt", ["toy"])
    report = wordlore.check(dataset=tmp_path / "dataset", exclude=bans)
    assert report.answers["sets"][0]["best_covers"] == [
        {"vocabulary": "all", "letter_count": 4, "is_optimal": True, "example": ["cat", "tot"]}
    ]
    assert (
        "Sets: for 2x3, the best cover has 4 letters instead of 5, as toy is banned." in report.news
    )
