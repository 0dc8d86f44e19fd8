"""A rebuild keeps the calendar unless the edit changes one of its candidates."""

import wordlore
from tests.support import run_query, write_list
from wordlore.games.puzzles import calendar

WORDS = ["brick", "fjord", "nymph", "waltz", "aberration"]


def test_only_a_ban_of_a_candidate_recomputes_the_calendar(tmp_path, monkeypatch):
    create_calendar, calls = calendar.create_calendar, []
    monkeypatch.setattr(
        calendar, "create_calendar", lambda *args: calls.append(1) or create_calendar(*args)
    )
    dataset, call_counts = tmp_path / "dataset", []
    for bans in ([], ["aberration"], ["aberration", "waltz"]):
        exclude = write_list(tmp_path / "bans.txt", bans)
        wordlore.build(WORDS, dataset=dataset, exclude=exclude, site=False, players=2)
        call_counts.append(len(calls))
    assert call_counts == [1, 1, 2]
    secrets = run_query(dataset, "select distinct answer from calendar where kind = 'secret'")
    assert sorted(secrets) == [("brick",), ("fjord",), ("nymph",)]
