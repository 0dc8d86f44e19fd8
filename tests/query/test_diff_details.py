"""The detail categories of `diff`, which appear only if they have changes."""

import pytest

import wordlore
from tests.query.support import WORDS, solve_games
from tests.support import run_stage, write_list
from wordlore.games.sets.query import diff

EDITED_WORDS = [*(word for word in WORDS if word not in ("fjord", "nymph", "least")), "blitz"]


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    return [
        solve_games(tmp_path_factory.mktemp("dataset"), words, games=[])
        for words in (WORDS, EDITED_WORDS)
    ]


def count_changes(datasets, **options):
    for dataset in datasets if options else ():
        run_stage(dataset, "sets", **options)
    return {(c.subject, c.scope, c.change): c.count for c in wordlore.diff(*datasets).changes}


def test_sampled_and_stored_shapes_give_the_same_counts(datasets):
    stored = count_changes(datasets, shape="2x5,13:3")
    sampled = count_changes(datasets, shape="2x5,13:3", max_sets=1)
    by_shape = {key: n for key, n in stored.items() if key[0].startswith("shape_")}
    assert len(by_shape) == 8
    assert all(by_shape.values())
    assert sampled.items() >= by_shape.items()


def test_shorter_sets_fall_back_to_listing_words_above_the_step_limit(
    tmp_path_factory, monkeypatch
):
    lists = (["fjord", "gucks", "waltz", "blitz"], ["fjord", "gucks", "waltz"])
    datasets = [
        solve_games(tmp_path_factory.mktemp("x"), words, games=["sets"], set_size=5)
        for words in lists
    ]
    assert count_changes(datasets)["shape_letter_set", "3x5 in place of 5x5", "lost"] == 1
    monkeypatch.setattr(diff, "_MAX_STEPS", 0)
    counts = count_changes(datasets)
    assert counts["shape_word", "3x5 in place of 5x5", "lost"] == 1
    assert "shape_letter_set" not in {subject for subject, *_ in counts}


def test_ghost_variants_are_compared(tmp_path_factory):
    datasets = [
        solve_games(tmp_path_factory.mktemp("x"), [word], games=[]) for word in ("abcd", "abcde")
    ]
    for dataset in datasets:
        run_stage(dataset, "ghost", variant="super,spook")
    lines = list(wordlore.diff(*datasets).format_summary())
    for variant in ("super", "spook"):
        rules = f"{variant}, 4 letters or more, all words, 2 players"
        assert f"Winning openings ({rules}): 0 gained, 4 lost." in lines
    assert not [line for line in lines if "(classic, 4 letters or more, all words, 2" in line]


def test_changed_offensive_flag_or_spelling_is_a_difference(tmp_path, tmp_path_factory):
    old = solve_games(tmp_path_factory.mktemp("x"), ["cafe", "waltz"], games=[])
    offensive_file = write_list(tmp_path / "offensive.txt", ["waltz"])
    result = wordlore.diff(
        old, solve_games(tmp_path, ["café", "waltz"], games=[], offensive=[offensive_file])
    )
    assert result.is_different
    assert list(result.format_summary())[1:] == [
        "Offensive words: 1 marked.",
        "Spellings: 1 respelled.",
        "  respelled: café",
    ]
