"""Play a match, and print its scores, its cross table or a trace of every move."""

from wordlore.cli.ghost.common import format_event, format_session_title
from wordlore.cli.terminal import format_columns, print_lines
from wordlore.core.formatting import format_count
from wordlore.core.spelling import get_display_spellings
from wordlore.games.ghost.play.game import MovePlayed
from wordlore.games.ghost.play.levels import trace_moves
from wordlore.games.ghost.play.match import (
    create_games,
    create_tree_loader,
    play_match,
    play_round_robin,
)
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import Level, get_added_letter
from wordlore.games.ghost.solver.game_tree import GameTree


def print_scores(session: Session, levels: list[Level], game_count: int, seed: int) -> None:
    scores = play_match(session, levels, game_count, seed)
    rows = [(score.seat, score.level, score.games_won, score.rounds_lost) for score in scores]
    print_lines(
        [f"{format_session_title(session)}: {format_count(game_count, 'game')}, seed {seed}.", ""]
    )
    print_lines(format_columns([("seat", "level", "games won", "rounds lost"), *rows]))


def print_cross_table(session: Session, levels: list[Level], game_count: int, seed: int) -> None:
    levels = list(dict.fromkeys(levels))
    win_counts = play_round_robin(session, levels, game_count, seed)
    rows = [(level, *(win_counts[level, opponent] for opponent in levels)) for level in levels]
    caption = f"Wins of the row's level against the column's in {format_count(game_count, 'game')}"
    print_lines([f"{format_session_title(session)}.", f"{caption}, seed {seed}:", ""])
    print_lines(format_columns([("", *levels), *rows]))


def print_trace(session: Session, levels: list[Level], game_count: int, seed: int) -> None:
    load_tree = create_tree_loader(session, game_count)
    print_lines(f"{format_session_title(session)}: seed {seed}.")
    for number, game in enumerate(create_games(load_tree, levels, game_count, seed), 1):
        for event in game.play():
            print_lines(format_event(event, session))
            if isinstance(event, MovePlayed):
                level = levels[game.players.index(event.players[0])]
                print_lines(_format_alternatives(event, level, load_tree(len(event.players))))
        print_lines(f"\n{game.players[game.winning_seat].name} wins game {number}.")


def _format_alternatives(event: MovePlayed, level: Level, tree: GameTree) -> list[str]:
    """Return a line for each move that was legal before `event`, as `level` assessed it."""
    moves = trace_moves(tree, level, event.old_fragment)
    spellings = get_display_spellings(tree.words.db, [move.word for move in moves])
    rows = [
        (
            get_added_letter(event.old_fragment, move.fragment),
            move.fragment,
            spelling,
            f"finished by {event.players[move.finisher].name}",
            "chosen" if move.fragment == event.new_fragment else "candidate" * move.is_candidate,
        )
        for move, spelling in zip(moves, spellings, strict=True)
    ]
    return format_columns(rows, indent="    ")
