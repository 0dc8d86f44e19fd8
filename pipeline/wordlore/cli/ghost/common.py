"""Code shared by `hint ghost`, `play ghost` and `match`: sessions, seats and event formatting."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from wordlore.cli.terminal import TerminalReporter
from wordlore.core.definitions import format_definition_lines
from wordlore.core.errors import UsageError
from wordlore.core.formatting import format_count, format_list
from wordlore.core.spelling import get_display_spellings
from wordlore.dataset.connect import open_dataset
from wordlore.games.ghost.play.game import (
    ChallengeIssued,
    Event,
    MovePlayed,
    PenaltyGiven,
    RoundLost,
    RoundStarted,
)
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import (
    LEVELS,
    PLAYER_COUNT_RANGE,
    Level,
    RuleSet,
    SessionOptions,
    Variant,
    get_added_letter,
)
from wordlore.games.ghost.stage import GHOST

Seat = TypeVar("Seat")

_REQUIREMENT_TEMPLATES: dict[Variant, str] = {
    "classic": 'starts with "{}"',
    "super": 'contains "{}"',
    "superduper": 'contains "{}"',
    "spook": 'has all the letters of "{}"',
    "xghost": 'has the letters of "{}" in that order',
}


@contextmanager
def open_session(dataset: Path, options: SessionOptions) -> Iterator[Session]:
    with open_dataset(dataset, GHOST) as db:
        yield Session.create(db, options, TerminalReporter())


def parse_levels(arguments: Sequence[str]) -> list[Level]:
    levels: list[Level] = []
    for argument in arguments:
        if argument not in LEVELS:
            raise UsageError(f"LEVEL must be {format_list(LEVELS, 'or')}, not {argument!r}.")
        levels.append(argument)
    return levels


def fill_seats(seats: Sequence[Seat], player_count: int | None, default_seat: Seat) -> list[Seat]:
    """Return `seats` padded with `default_seat` to `player_count`, or to two if that is None."""
    min_players, max_players = PLAYER_COUNT_RANGE
    if len(seats) > max_players:
        raise UsageError(f"Ghost supports at most {max_players} seats; got {len(seats)}.")
    if player_count and len(seats) > player_count:
        raise UsageError(
            f"Got {format_count(len(seats), 'seat')}, but --players is {player_count}. "
            "Omit --players or pass fewer seats."
        )
    return [*seats, *[default_seat] * ((player_count or min_players) - len(seats))]


def format_requirement(variant: Variant, fragment: str) -> str:
    """Return how a word must contain `fragment` in `variant`, such as 'starts with "gh"'."""
    return _REQUIREMENT_TEMPLATES[variant].format(fragment)


def format_title(rules: RuleSet, banned: Collection[str], allowed: Collection[str]) -> str:
    """Return a description of `rules` and the `banned` and `allowed` words."""
    banned_clause = f", less {format_list(banned)}" if banned else ""
    allowed_clause = f", plus {format_list(allowed)}" if allowed else ""
    return f"{rules}{banned_clause}{allowed_clause}"


def format_session_title(session: Session) -> str:
    banned, allowed = sorted(session.overrides.banned), sorted(session.overrides.allowed)
    return format_title(
        session.rules,
        get_display_spellings(session.db, banned),
        get_display_spellings(session.db, allowed),
    )


def format_event(event: Event, session: Session) -> str:
    """Return the text that the players see for `event`."""
    match event:
        case RoundStarted(number, players):
            return f"\nRound {number}: {', then '.join(player.name for player in players)}."
        case MovePlayed(players, old_fragment, new_fragment):
            letter = get_added_letter(old_fragment, new_fragment)
            return f"{players[0].name} plays {letter}: {new_fragment}"
        case ChallengeIssued(challenger, defender):
            return f"{challenger.name} challenges {defender.name}."
        case RoundLost(loser):
            line = f"{_format_loss_cause(event, session)} {loser.name} loses the round."
            return "\n  ".join([line, *format_definition_lines(session.db, [event.word])])
        case PenaltyGiven(player, letters):
            return f"{player.name} has {'-'.join(letters)}{', and is out' * event.is_eliminated}."


def _format_loss_cause(event: RoundLost, session: Session) -> str:
    rules, (spelling,) = session.rules, get_display_spellings(session.db, [event.word])
    if event.cause == "word":
        is_anagram = event.word != event.fragment
        return f'The letters spell "{spelling}".' if is_anagram else f'"{spelling}" is a word.'
    if event.cause == "wrong challenge":
        return f'The word was "{spelling}".'
    if not spelling:
        return "No word was named."
    if not rules.is_fragment_of(event.fragment, event.word):
        requirement = format_requirement(rules.variant, event.fragment)
        return f'"{spelling}" is not a word that {requirement}.'
    return session.explain_invalid_word(event.word)
