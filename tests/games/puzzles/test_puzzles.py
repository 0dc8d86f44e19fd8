"""Every puzzle has exactly one answer, according to reference solvers."""

import json
import shutil
from collections import Counter
from functools import cache

import wordlore
from tests.games.puzzles.conftest import build_dataset
from tests.support import run_cli, run_query, write_list


def fetch_words(dataset, condition="true"):
    return {word for (word,) in run_query(dataset, f"select word from words where {condition}")}


def create_ghost_solver(words):
    words = {word for word in words if len(word) >= 4}

    @cache
    def find_winning_letters(fragment):
        moves = {w[len(fragment)] for w in words if w.startswith(fragment) and w != fragment}
        return {
            x for x in moves if fragment + x not in words and not find_winning_letters(fragment + x)
        }

    return find_winning_letters


def test_a_ghost_puzzle_has_the_same_unique_answer_in_both_vocabularies(dataset):
    all_words, offensive = fetch_words(dataset), fetch_words(dataset, "is_offensive")
    solvers = (
        create_ghost_solver(all_words),
        create_ghost_solver(fetch_words(dataset, "tier = 'common'")),
    )
    rows = run_query(
        dataset, "select fragment, answer, ending, traps from puzzles where kind = 'ghost'"
    )
    assert len(rows) > 5
    for fragment, answer, ending, traps in rows:
        assert [solve(fragment) for solve in solvers] == [{answer}, {answer}]
        assert ending.startswith(fragment + answer)
        assert (len(ending) - len(fragment)) % 2 == 0
        for word in traps:
            assert word.startswith(fragment)
            assert (len(word) - len(fragment)) % 2 == 1
        for word in (ending, *traps):
            prefixes = {word[:length] for length in range(1, len(word) + 1)}
            assert {prefix for prefix in prefixes & all_words if len(prefix) >= 4} == {word}
            assert not prefixes & {*offensive, "fag"}


def test_jotto_clues_identify_one_word_and_none_is_redundant(dataset):
    words, fair_words = fetch_words(dataset, "length = 5"), set(wordlore.words(dataset, fair=True))

    def find_matches(clues):
        def is_match(word):
            return all((Counter(word) & Counter(clue)).total() == score for clue, score in clues)

        return [word for word in words - dict(clues).keys() if is_match(word)]

    rows = run_query(dataset, "select answer, clues, scores from puzzles where kind = 'jotto'")
    assert len(rows) > 50
    for answer, guesses, scores in rows[::4]:
        clues = list(zip(guesses, scores, strict=True))
        assert {answer, *guesses} <= fair_words
        assert find_matches(clues) == [answer]
        for clue in clues:
            assert len(find_matches([other for other in clues if other != clue])) > 1


def test_each_difficulty_has_about_a_fifth_of_the_puzzles(dataset):
    counts = Counter(run_query(dataset, "select difficulty from puzzles where kind = 'jotto'"))
    assert sorted(counts) == [(1,), (2,), (3,), (4,), (5,)]
    assert max(counts.values()) < counts.total() / 3


def test_a_rebuild_equals_a_clean_build_and_a_seed_changes_only_the_calendar(dataset, tmp_path):
    def fetch_table(dataset, name):
        return run_query(dataset, f"from {name} order by all")

    fragments = run_query(dataset, "select fragment from calendar where length(fragment) > 1")
    bans = write_list(tmp_path / "bans.txt", ["heavier", "carol", min(fragments)[0]])
    rebuilt = shutil.copytree(dataset, tmp_path / "rebuilt/d")
    build_dataset(rebuilt.parent, exclude=bans)
    clean = build_dataset(tmp_path / "clean", exclude=bans)
    for name in ("puzzles", "calendar"):
        assert fetch_table(dataset, name) != fetch_table(rebuilt, name) == fetch_table(clean, name)
    assert min(fragments) not in run_query(rebuilt, "select fragment from calendar")
    build_dataset(rebuilt.parent, puzzle_seed="Our club")
    assert fetch_table(rebuilt, "puzzles") == fetch_table(clean, "puzzles")
    years = [wordlore.puzzles(path, kind="secret", days=365) for path in (rebuilt, clean)]
    assert sum(first != second for first, second in zip(*years, strict=True)) > 300


def test_a_list_that_is_too_small_gives_a_note_for_each_kind(tmp_path):
    wordlore.build(["cat", "ghosts"], dataset=tmp_path, stages="puzzles", players=2)
    result = run_cli("puzzle", "--format", "json", "--dataset", tmp_path)
    assert json.loads(result.stdout) == []
    assert "too small for a puzzle of Ghost" in result.stderr
    assert len(result.stderr.splitlines()) == 3
