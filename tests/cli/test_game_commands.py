"""`ghost`, `sets`, `jotto` and `match`: word lists as arguments, and JSON output."""

import json

import pytest

import wordlore
from tests.support import get_setting, run_cli, run_query, write_list

WORDS = ["élève", "brick", "fjord", "gucks", "nymph", "vibex", "waltz"]


def run_json(*arguments, **options):
    return json.loads(run_cli(*arguments, "--format", "json", **options).stdout)


@pytest.mark.parametrize("game", ["ghost", "sets", "jotto"])
def test_game_is_solved_for_a_list_in_one_command(tmp_path, game):
    write_list(tmp_path / "mots.txt", WORDS)
    report = run_json(game, "mots.txt", "--language", "fr", cwd=tmp_path)
    assert (report["is_ok"], report["error"]) == (True, None)
    assert report["answers"][game]
    assert get_setting(tmp_path / "data/build", "language") == "fr"
    assert ("eleve",) in run_query(tmp_path / "data/build", "select word from words")


def test_set_search_in_another_list_leaves_the_dataset_unchanged(tmp_path):
    write_list(tmp_path / "words.txt", WORDS)
    write_list(tmp_path / "other.txt", ["brick", "nymph"])
    dataset = tmp_path / "data/build"
    run_cli("sets", "words.txt", cwd=tmp_path)
    before = (dataset / "wordlore.duckdb").read_bytes()
    (result,) = run_json("sets", "other.txt", "--words", 2, "--count-only", cwd=tmp_path)
    assert result["word_sets"] == 1
    (result,) = wordlore.find_sets(["fjord", "waltz"], words=2, dataset=dataset)
    assert [sorted(item.words) for item in result.sets] == [["fjord", "waltz"]]
    assert (dataset / "wordlore.duckdb").read_bytes() == before


def test_match_prints_scores_cross_table_and_trace_as_json(tmp_path):
    write_list(tmp_path / "words.txt", ["flute", "ghost", "ghoul", "echo"])
    run_cli("ghost", "words.txt", cwd=tmp_path)
    scores = run_json("match", "--games", 4, cwd=tmp_path)["scores"]
    assert sum(score["games_won"] for score in scores) == 4
    table = run_json("match", "perfect", "random", "--cross-table", "--games", 2, cwd=tmp_path)
    assert len(table["cross_table"]) == 4
    (game,) = run_json("match", "--trace", cwd=tmp_path)["trace"]
    losers = [item["loser"] for item in game["rounds"]]
    assert losers.count(3 - game["winner"]) == 5
    last_move = game["rounds"][0]["moves"][-1]
    assert (last_move["fragment"], last_move["seat"]) == (game["rounds"][0]["word"], losers[0])
