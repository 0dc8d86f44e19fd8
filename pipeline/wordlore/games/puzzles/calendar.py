"""Assign a puzzle of each kind to each day, by rendezvous hashing with an exclusion window.

A day takes the candidate with the lowest hash(seed, kind, day, candidate), among those that no
nearby day has and that do not conflict with its other puzzles. No candidate is numbered, so adding
or removing one changes only the days that it wins, and a few whose windows contain those days.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import xxhash

from wordlore.games.jotto.lexicon import Array
from wordlore.games.puzzles.candidate import Candidate
from wordlore.games.puzzles.options import CYCLE_DAYS, KINDS, Kind

#: A puzzle does not repeat within a fifth of the candidate count, up to this many days. In a larger
#: fraction, a change to one day would cascade to more of the following days.
MAX_WINDOW_DAYS = 365
#: The secret is last, because it has the most alternatives if a candidate conflicts.
_ASSIGNMENT_ORDER: tuple[Kind, ...] = ("ghost", "jotto", "secret")
#: Added to a 32-bit priority. If every candidate breaks a rule, the least important is broken.
_REPEAT_PENALTY, _CONFLICT_PENALTY = np.int64(2**32), 2**48
#: The number of priorities computed at once, so that they stay in the CPU cache.
_BLOCK_SIZE = 2**16


#: By day index: the puzzles that a pin allows. There are several if it gives only a Ghost letter.
Pins = Mapping[int, Sequence[Candidate]]


def has_conflict(puzzle: Candidate, others: Iterable[Candidate]) -> bool:
    """Return whether `puzzle` reveals the answer of one of `others`, or the reverse."""
    for other in others:  # A generator expression would double the time of the calendar's loop.
        if puzzle.spoiler in other.words_text or other.spoiler in puzzle.words_text:
            return True
    return False


def create_calendar(
    candidates: Mapping[Kind, Sequence[Candidate]], seed: str, pins: Mapping[Kind, Pins]
) -> dict[Kind, list[Candidate | None]]:
    """Return each kind's puzzle for each of `CYCLE_DAYS` days, or None if it has no candidate."""
    puzzles_by_day: list[list[Candidate]] = [[] for _ in range(CYCLE_DAYS)]
    for kind_pins in pins.values():
        for day, allowed in kind_pins.items():
            puzzles_by_day[day] += allowed if len(allowed) == 1 else ()
    calendar = {}
    for position, kind in enumerate(_ASSIGNMENT_ORDER):
        # In a tiny list, a puzzle can conflict with every candidate of a later kind.
        later_kinds = [candidates[other] for other in _ASSIGNMENT_ORDER[position + 1 :]]
        usable = [
            puzzle
            for puzzle in candidates[kind]
            if all(_has_compatible_candidate(puzzle, others) for others in later_kinds if others)
        ]
        calendar[kind] = _assign_days(usable, f"{seed}\n{kind}\n", pins[kind], puzzles_by_day)
    return {kind: calendar[kind] for kind in KINDS}


def _has_compatible_candidate(puzzle: Candidate, others: Sequence[Candidate]) -> bool:
    return any(not has_conflict(puzzle, (other,)) for other in others)


def _assign_days(
    candidates: Sequence[Candidate], salt: str, pins: Pins, puzzles_by_day: list[list[Candidate]]
) -> list[Candidate | None]:
    """Return one kind's puzzle for each day, and append those chosen to `puzzles_by_day`."""
    puzzles: list[Candidate | None] = [None] * CYCLE_DAYS
    # The index of each day's puzzle in `candidates`. -1 is an unassigned day or another puzzle.
    assigned = [-1] * CYCLE_DAYS
    index_by_key = {candidate.key: index for index, candidate in enumerate(candidates)}
    for day, allowed in pins.items():
        puzzles[day] = allowed[0]
        assigned[day] = index_by_key.get(allowed[0].key, -1) if len(allowed) == 1 else -1
    if not candidates:
        return puzzles

    hashes, multipliers = _compute_hashes(candidates, salt)
    window = min(MAX_WINDOW_DAYS, len(candidates) // 5)
    # How often each candidate occurs within `window` days of the current day, in either direction
    # and around the cycle. The extra last element absorbs the index -1.
    counts_array = np.zeros(len(candidates) + 1, dtype=np.int64)
    nearby_counts = counts_array.data  # A memoryview has faster scalar access than an array.
    for day in range(-window - 1, window):
        nearby_counts[assigned[day]] += 1
    for day, index in enumerate(_find_first_choices(hashes, multipliers)):
        nearby_counts[assigned[day - window - 1]] -= 1
        nearby_counts[assigned[(day + window) % CYCLE_DAYS]] += 1
        allowed, others = pins.get(day, ()), puzzles_by_day[day]
        if len(allowed) == 1:
            continue
        if allowed or nearby_counts[index] or has_conflict(candidates[index], others):
            priorities = hashes * multipliers[day] + counts_array[:-1] * _REPEAT_PENALTY
            if allowed:
                indices = [index_by_key[item.key] for item in allowed if item.key in index_by_key]
                if not indices:
                    continue
                priorities[indices] -= 4 * _CONFLICT_PENALTY
            index = _select_compatible(candidates, priorities, others)
        nearby_counts[assigned[day]] -= 1
        nearby_counts[index] += 1
        assigned[day], puzzles[day] = index, candidates[index]
        others.append(candidates[index])
    return puzzles


def _compute_hashes(candidates: Sequence[Candidate], salt: str) -> tuple[Array, Array]:
    """Return an odd 32-bit hash of each candidate and of each day.

    Their product modulo 2**32 is the candidate's priority on that day (multiplicative hashing).
    """
    hashes = [xxhash.xxh32_intdigest(f"{salt}{item.key}".encode()) for item in candidates]
    day_bytes = hashlib.shake_128(salt.encode()).digest(4 * CYCLE_DAYS)
    return np.array(hashes, dtype=np.uint32) | 1, np.frombuffer(day_bytes, dtype="<u4") | 1


def _find_first_choices(hashes: Array, multipliers: Array) -> list[int]:
    """Return the index of each day's candidate with the lowest priority, ignoring all rules."""
    step = max(1, _BLOCK_SIZE // len(hashes))
    blocks = (multipliers[start : start + step, None] for start in range(0, CYCLE_DAYS, step))
    return [index for block in blocks for index in (block * hashes).argmin(axis=1).tolist()]


def _select_compatible(
    candidates: Sequence[Candidate], priorities: Array, others: Sequence[Candidate]
) -> int:
    """Return the index with the lowest priority, after penalising conflicts with `others`."""
    penalised = set()
    while (index := int(priorities.argmin())) not in penalised:
        if not has_conflict(candidates[index], others):
            break
        penalised.add(index)
        priorities[index] += _CONFLICT_PENALTY
    return index
