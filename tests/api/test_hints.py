"""The API returns the same hints as the commands print."""

import dataclasses
import json

import pytest

import wordlore
from tests.query.support import WORDS, solve_games
from tests.support import run_cli


def test_hints_are_typed_and_match_the_json_of_the_commands(tmp_path):
    dataset = solve_games(tmp_path, WORDS, games=["ghost"])
    ghost = wordlore.hint_ghost("GH", ban="ghat", dataset=dataset)
    jotto = wordlore.hint_jotto({"crane": 2}, dataset=dataset)
    assert (type(ghost), type(jotto)) == (wordlore.GhostHint, wordlore.JottoHint)
    assert [move.letter for move in ghost.moves] == ["o"]
    assert "slate" in jotto.possible
    for hint, arguments in [
        (ghost, ["ghost", "gh", "--ban", "ghat"]),
        (jotto, ["jotto", "crane=2"]),
    ]:
        output = run_cli("hint", *arguments, "--format", "json", "--dataset", dataset).stdout
        assert json.loads(output) == json.loads(json.dumps(dataclasses.asdict(hint)))
    for invalid_options in ({"variant": "odd"}, {"players": 1}, {"vocabulary": "odd"}):
        with pytest.raises(wordlore.WordloreError):
            wordlore.hint_ghost(dataset=dataset, **invalid_options)
