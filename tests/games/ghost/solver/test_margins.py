"""Margins and word overrides, compared with the reference solver on the edited word list."""

import random

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import build_ghost_dataset, generate_words, get_hint, load_tree
from tests.support import run_query
from wordlore.dataset.connect import open_dataset

MIN_LENGTHS = (3, 1)


@pytest.fixture(scope="module", params=[1, 2])
def random_dataset(request, tmp_path_factory):
    words = generate_words(request.param, 20, "abż", (2, 5))
    directory = tmp_path_factory.mktemp("margins")
    return words, build_ghost_dataset(directory, words, min_length=MIN_LENGTHS)


def generate_overrides(words, seed):
    """Return random `ban` and `allow` options, and `words` with them applied."""
    ban = random.Random(seed).sample(words, 3)
    allow = set(generate_words(seed + 100, 3, length_range=(3, 6))) - set(words)
    return {"ban": ban, "allow": allow}, {*words, *allow} - {*ban}


@pytest.mark.parametrize("min_length", MIN_LENGTHS)
def test_margins_match_brute_force(random_dataset, min_length):
    words, dataset = random_dataset
    reference = ReferenceGhost(words, min_length=min_length)
    sql = "select prefix, margin from ghost_margins where min_length = ? order by prefix"
    assert run_query(dataset, sql, min_length) == [
        (fragment, reference.compute_margin(fragment)) for fragment in sorted(reference.positions)
    ]


def test_ban_lists_are_minimal_and_flip_the_position(random_dataset):
    words, dataset = random_dataset
    with open_dataset(dataset) as db:
        for overrides, edited_words in [
            ({}, words),
            generate_overrides(words, 1),
            generate_overrides(words, 2),
        ]:
            reference = ReferenceGhost(edited_words, min_length=3)
            for fragment, bans in (
                load_tree(db, **overrides).find_bans(sorted(reference.positions)).items()
            ):
                assert reference.is_flipped_by(fragment, bans)
                assert len(bans) == reference.compute_margin(fragment)


@pytest.mark.parametrize(("variant", "players"), [("classic", 2), ("super", 3), ("superduper", 2)])
def test_labels_with_overrides_match_the_edited_list(random_dataset, variant, players):
    words, dataset = random_dataset
    overrides, edited_words = generate_overrides(words, players)
    original, reference = (
        ReferenceGhost(word_list, variant, 3, players) for word_list in (words, edited_words)
    )
    with open_dataset(dataset) as db:
        tree = load_tree(db, variant=variant, players=players, **overrides)
        tree.positions.fetch_successors(original.positions | reference.positions)
        assert not any(map(tree.is_position, original.positions - reference.positions))
        for fragment, is_word, _, outcome, plies, best_moves in reference.list_rows():
            assert (tree.get_outcome(fragment), tree.get_plies(fragment)) == (outcome, plies)
            assert (
                tree.is_word(fragment) if is_word else tree.get_best_moves(fragment) == best_moves
            )


def test_largest_margin_sorts_before_fewest_plies(tmp_path):
    with open_dataset(
        build_ghost_dataset(tmp_path, ["able", "banana", "barren", "cat", "chair"])
    ) as db:
        moves = [(move.letter, move.plies, move.margin, move.bans) for move in get_hint(db).moves]
    assert moves == [("b", 6, 2, ["banana", "barren"]), ("a", 4, 1, ["able"]), ("c", 5, None, [])]
