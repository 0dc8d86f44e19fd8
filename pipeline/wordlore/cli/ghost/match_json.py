"""Play a match, and print as JSON its scores, its cross table or a trace of every move."""

from dataclasses import asdict
from typing import Any

from wordlore.cli.terminal import print_json
from wordlore.games.ghost.play.game import Game, MovePlayed, RoundLost
from wordlore.games.ghost.play.levels import trace_moves
from wordlore.games.ghost.play.match import (
    create_games,
    create_tree_loader,
    play_match,
    play_round_robin,
)
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import Level


def print_scores(session: Session, levels: list[Level], game_count: int, seed: int) -> None:
    scores = play_match(session, levels, game_count, seed)
    print_json({**_describe_match(session, game_count, seed), "scores": scores})


def print_cross_table(session: Session, levels: list[Level], game_count: int, seed: int) -> None:
    win_counts = play_round_robin(session, list(dict.fromkeys(levels)), game_count, seed)
    rows = [
        {"level": level, "opponent": opponent, "games_won": win_count}
        for (level, opponent), win_count in win_counts.items()
    ]
    print_json({**_describe_match(session, game_count, seed), "cross_table": rows})


def print_trace(session: Session, levels: list[Level], game_count: int, seed: int) -> None:
    games = create_games(create_tree_loader(session, game_count), levels, game_count, seed)
    traces = [_trace_game(game, levels) for game in games]
    print_json({**_describe_match(session, game_count, seed), "levels": levels, "trace": traces})


def _describe_match(session: Session, game_count: int, seed: int) -> dict[str, Any]:
    return {
        **asdict(session.rules),
        "banned": sorted(session.overrides.banned),
        "allowed": sorted(session.overrides.allowed),
        "games": game_count,
        "seed": seed,
    }


def _trace_game(game: Game, levels: list[Level]) -> dict[str, Any]:
    """Play `game`, and return its winner and its rounds. Players are one-based seat numbers."""
    rounds, moves = [], []
    for event in game.play():
        if isinstance(event, MovePlayed):
            moves.append(_trace_move(game, event, levels))
        elif isinstance(event, RoundLost):
            loser = game.players.index(event.loser) + 1
            rounds.append({"moves": moves, "loser": loser, "word": event.word})
            moves = []
    return {"winner": game.winning_seat + 1, "rounds": rounds}


def _trace_move(game: Game, event: MovePlayed, levels: list[Level]) -> dict[str, Any]:
    """Return the move of `event`, with every legal alternative as the mover's level assessed it."""
    seats = [game.players.index(player) + 1 for player in event.players]
    tree, level = game.load_tree(len(seats)), levels[seats[0] - 1]
    alternatives = [
        {**move._asdict(), "finisher": seats[move.finisher]}
        for move in trace_moves(tree, level, event.old_fragment)
    ]
    return {"seat": seats[0], "fragment": event.new_fragment, "alternatives": alternatives}
