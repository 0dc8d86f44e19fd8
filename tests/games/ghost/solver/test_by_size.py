"""The winning openings at every size, compared with a full solve of the most frequent words."""

import random

import pytest

import wordlore
from tests.support import run_cli, run_query, write_list
from wordlore import WordloreError


def find_winning_openings(words, min_length):
    valid_words = {word for word in words if len(word) >= min_length}

    def is_win(prefix):
        moves = {word[: len(prefix) + 1] for word in valid_words if word.startswith(prefix)}
        return prefix in valid_words or any(not is_win(move) for move in moves)

    return sorted(letter for letter in {word[0] for word in valid_words} if not is_win(letter))


@pytest.fixture(scope="module")
def ranked_dataset(tmp_path_factory):
    """Return words in frequency order (the last 30 have no count), and their dataset."""
    rng, directory = random.Random(27), tmp_path_factory.mktemp("ranked")
    random_draws = ("".join(rng.choices("abcde", k=rng.randint(1, 6))) for _ in range(260))
    words = list(dict.fromkeys(random_draws))
    counts_file = write_list(
        directory / "counts.txt",
        (f"{word} {900 - index}" for index, word in enumerate(words[:-30])),
    )
    options = {"frequencies": counts_file, "min_length": [3, 1], "players": 2, "stages": ["ghost"]}
    wordlore.build(words, dataset=directory, **options)
    return words, directory


@pytest.mark.parametrize("min_length", [3, 1])
def test_stored_changes_match_a_full_solve_at_every_size(ranked_dataset, min_length):
    words, dataset = ranked_dataset
    expected, previous = [], []
    for size in [*range(1, len(words) - 29), len(words)]:
        if (openings := find_winning_openings(words[:size], min_length)) != previous:
            expected.append(
                (size, words[size - 1] if size < len(words) else None, previous := openings)
            )
    sql = "select size, word, openings from ghost_by_size where min_length = ? order by size"
    assert run_query(dataset, sql, min_length) == expected
    assert len(expected) > 3


def test_top_restricts_the_game_to_the_most_frequent_words(ranked_dataset):
    words, dataset = ranked_dataset
    for top in random.Random(1).sample(range(20, len(words) - 30), 3):
        hint = wordlore.hint_ghost(top=top, dataset=dataset)
        assert sorted(
            move.letter for move in hint.moves if move.outcome == "win"
        ) == find_winning_openings(words[:top], 3)
        assert {move.word for move in hint.moves} <= set(words[:top])
    result = run_cli(
        "hint", "ghost", "--top", len(words) - 5, "--variant", "super", "--dataset", dataset
    )
    assert f"among the {len(words) - 30} most frequent words" in result.stdout
    assert f"ranks {len(words) - 29} to {len(words)} are tied" in result.stderr


def test_build_runs_only_the_named_stages_and_their_dependencies(ranked_dataset):
    current = [
        stage.name for stage in wordlore.status(ranked_dataset[1]).stages if stage.is_current
    ]
    assert current == ["ingest", "normalise", "ghost"]
    with pytest.raises(WordloreError, match="stages takes some of ingest"):
        wordlore.build(dataset=ranked_dataset[1], stages=["spook"])


def test_scowl_sizes_form_tied_groups_until_the_list_loses_them(tmp_path):
    rows = ["word\tscowl_size", "ghost\t10", "lynx\t10", "ghat\t20", "lynch\t35", "gnu\t35"]
    options = {"dataset": tmp_path, "players": 2, "stages": "ghost"}
    wordlore.build(write_list(tmp_path / "sized.tsv", rows), **options)
    assert run_query(tmp_path, "select size, word, openings from ghost_by_size") == [
        (2, None, ["l"]),
        (3, "ghat", ["g", "l"]),
        (5, None, ["g"]),
    ]
    wordlore.build(["ghost", "lynx"], **options)
    assert run_query(tmp_path, "from ghost_by_size") == []
    with pytest.raises(WordloreError, match="does not say how common"):
        wordlore.hint_ghost(top=1, dataset=tmp_path)
