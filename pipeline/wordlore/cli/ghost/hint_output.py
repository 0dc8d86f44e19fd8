"""Print the result of `hint ghost`, as text or JSON."""

from collections.abc import Iterator

from wordlore.cli.ghost.common import format_requirement, format_title
from wordlore.cli.terminal import format_columns, print_json, print_lines
from wordlore.core.formatting import format_count
from wordlore.games.ghost.play.hints import GhostHint, MoveEvaluation

_OUTCOME_MESSAGES = {
    "win": "You are to move, and can be sure not to lose.",
    "loss": "You are to move, and lose against best play.",
    "open": "You are to move, and whether you lose is up to the others.",
    "unknown": "You are to move. The outcome is unknown because the search reached its limit. "
    "Raise the limit with `wordlore ghost --search-limit`.",
}


def print_hint(hint: GhostHint, *, as_json: bool) -> None:
    if as_json:
        print_json(hint)
        return
    banned, allowed = ([*map(hint.get_spelling, words)] for words in (hint.banned, hint.allowed))
    top_clause = f", among the {format_count(hint.top, 'most frequent word')}" if hint.top else ""
    print_lines(
        [f"{format_title(hint.rules, banned, allowed)}{top_clause}.", *_describe_fragment(hint)]
    )
    if hint.moves:
        print_lines(["", *_format_move_table(hint), "", f"Best line: {_format_best_line(hint)}"])
    print_lines(
        f"{hint.get_spelling(word)}: {definition}" for word, definition in hint.meanings.items()
    )
    if any(move.margin for move in hint.moves):
        print_lines("A move's margin is the minimum number of word bans that stop it from winning.")


def _format_best_line(hint: GhostHint) -> str:
    """Return the best line. In Spook, the final pool is followed by the word that it spells."""
    *fragments, last_fragment = hint.best_line
    spelling = hint.get_spelling(hint.word or last_fragment)
    last_step = spelling if hint.word == last_fragment else f"{last_fragment} ({spelling})"
    return " → ".join([*fragments, last_step])


def _describe_fragment(hint: GhostHint) -> Iterator[str]:
    """Yield sentences on the status and outcome of `hint.fragment`."""
    fragment = hint.fragment
    if hint.passed_word:
        spelling = hint.get_spelling(hint.passed_word)
        yield f'"{fragment}" has passed the word "{spelling}", so the round should be over.'
    if hint.status == "word":
        spelling = hint.get_spelling(hint.word or fragment)
        if hint.word == fragment:
            yield f'"{spelling}" is already a word: whoever completed it has lost.'
        else:
            yield f'The letters already spell "{spelling}": whoever completed it has lost.'
        return
    if hint.variant != "spook":  # A pool is sorted, so any match with an entry is coincidental.
        if hint.is_listed:
            spelling, reason = hint.get_spelling(fragment), _get_invalid_word_reason(hint)
            yield f'"{spelling}" is a word, but {reason}, so it does not end the round.'
        elif hint.refusal and len(fragment) >= hint.min_length:
            yield f'"{fragment}" does not end the round: {hint.refusal}.'
    if hint.outcome is None:
        yield f"No word that counts {format_requirement(hint.variant, fragment)}: challenge it."
    else:
        duration = (
            f" The round lasts {format_count(hint.plies, 'more letter')}." if hint.plies else ""
        )
        yield _OUTCOME_MESSAGES[hint.outcome] + duration


def _get_invalid_word_reason(hint: GhostHint) -> str:
    """Return why `hint.fragment`, which is in the word list, is not a valid word in this game."""
    if len(hint.fragment) < hint.min_length:
        return "too short to count"
    if hint.fragment in hint.banned:
        return "banned at this table"
    return "not common enough" if hint.top else f"not a {hint.vocabulary} one"


def _format_move_table(hint: GhostHint) -> list[str]:
    """Return the lines of the move table, omitting columns that are empty in every row."""
    rows = [_create_move_row(move, hint) for move in hint.moves]
    headers = [header for header in rows[0] if any(row[header] for row in rows)]
    return format_columns([headers, *([row[header] or "" for header in headers] for row in rows)])


def _create_move_row(move: MoveEvaluation, hint: GhostHint) -> dict[str, object]:
    return {
        "letter": move.letter,
        "makes": move.fragment,
        "outcome": move.outcome,
        "lasts": move.plies,
        "leads to": hint.get_spelling(move.word),
        "finished by": _format_seat(move.finisher, hint.players),
        "": "best" * move.is_best,
        "margin": move.margin,
        "spoiled by banning": " ".join(map(hint.get_spelling, move.bans)),
    }


def _format_seat(seat_offset: int, player_count: int) -> str:
    """Return a name for the seat that is `seat_offset` seats after the user."""
    if seat_offset == 0:
        return "you"
    if player_count == 2:
        return "your opponent"
    return "the next player" if seat_offset == 1 else f"{seat_offset} seats after you"
