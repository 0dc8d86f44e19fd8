"""A small dataset with puzzles of every kind."""

import pytest

import wordlore
from tests.site.conftest import load_small_list
from tests.support import get_shared_directory, write_list

#: Words with common prefixes, because a Ghost puzzle needs several legal moves.
BRANCHING_WORDS = {
    **dict.fromkeys(["head", "heal", "heap", "heavier", "fagged", "fags", "fagot"], "common"),
    **dict.fromkeys(["baggy", "bagged", "baggage", "cart", "card", "carol", "cares"], "common"),
    "baggiest": "rare",
}
WORDS = load_small_list() | BRANCHING_WORDS


def build_dataset(directory, **options):
    source = write_list(directory / "words.txt", WORDS)
    wordlore.build(source, dataset=directory / "d", stages="puzzles", players=2, trees=0, **options)
    return directory / "d"


@pytest.fixture(scope="package")
def dataset(tmp_path_factory):
    return get_shared_directory(tmp_path_factory, "puzzles", build_dataset) / "d"
