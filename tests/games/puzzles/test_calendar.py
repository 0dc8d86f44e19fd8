"""The calendar algorithm: no repeats, no conflicts, stability under edits, and pins."""

import random
from collections import Counter

import pytest

from wordlore.games.puzzles.calendar import create_calendar
from wordlore.games.puzzles.candidate import Candidate
from wordlore.games.puzzles.options import CYCLE_DAYS, KINDS


def create_secrets(count):
    return [Candidate("secret", f"w{number:04}") for number in range(count)]


def assign(candidates, pins=None):
    by_kind = {kind: [item for item in candidates if item.kind == kind] for kind in KINDS}
    return create_calendar(by_kind, "", {kind: {} for kind in KINDS} | (pins or {}))


def find_min_gap(puzzles):
    """Return the fewest days between two uses of a puzzle, including around the cycle."""
    last_days, gaps = {}, []
    for day, puzzle in enumerate(puzzles * 2):
        gaps.append(day - last_days.get(puzzle.key, -CYCLE_DAYS))
        last_days[puzzle.key] = day
    return min(gaps)


@pytest.mark.parametrize(("count", "window"), [(1, 0), (5, 1), (200, 40), (450, 90), (2000, 365)])
def test_no_puzzle_repeats_within_the_window(count, window):
    assert find_min_gap(assign(create_secrets(count))["secret"]) == window + 1


def test_every_candidate_is_used_about_equally_often():
    counts = Counter(assign(create_secrets(20))["secret"])
    assert len(counts) == 20
    assert max(counts.values()) < 1.35 * min(counts.values())


@pytest.mark.parametrize(("count", "max_days_per_year"), [(200, 12), (503, 3), (2000, 1)])
def test_removing_a_candidate_changes_a_few_days_a_year(count, max_days_per_year):
    secrets = create_secrets(count)
    before, change_count = assign(secrets)["secret"], 0
    for removed in secrets[:5]:
        after = assign([secret for secret in secrets if secret is not removed])["secret"]
        change_count += sum(old is not new for old, new in zip(before, after, strict=True))
    assert 0 < change_count / 5 / 16 < max_days_per_year


def test_no_puzzle_of_a_day_reveals_another():
    rng, secrets = random.Random(1), create_secrets(12)
    words = [secret.answer for secret in secrets]
    jotto = [
        Candidate("jotto", word, clues=rng.sample([w for w in words if w != word], 3))
        for word in words
    ]
    ghost = [Candidate("ghost", "a", f"g{w}", ending=f"g{w}ab", traps=[w]) for w in words]
    calendar = assign([*secrets, *jotto, *ghost])
    for secret, ghost_puzzle, jotto_puzzle in zip(*calendar.values(), strict=True):
        assert secret.answer not in [jotto_puzzle.answer, *jotto_puzzle.clues, *ghost_puzzle.traps]
        assert jotto_puzzle.answer not in ghost_puzzle.traps
    assert [find_min_gap(puzzles) for puzzles in calendar.values()] == [3, 3, 3]


def test_a_puzzle_that_reveals_every_secret_is_not_scheduled():
    calendar = assign([*create_secrets(3), Candidate("jotto", "w0000", clues=["w0001", "w0002"])])
    assert set(calendar["jotto"]) == {None}
    assert None not in calendar["secret"]


def test_pinning_the_current_puzzles_changes_no_day():
    secrets = create_secrets(100)
    before = assign(secrets)["secret"]
    pins = {day: [before[day]] for day in (0, *range(400, 460), CYCLE_DAYS - 1)}
    assert assign(secrets, {"secret": pins})["secret"] == before


def test_a_pinned_puzzle_is_not_repeated_before_or_after_its_day():
    secrets = create_secrets(100)
    pinned = assign(secrets)["secret"][495]
    after = assign(secrets, {"secret": {500: [pinned]}})["secret"]
    assert after[500] is pinned
    assert find_min_gap(after) == 21
