"""Matches between computer players."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from wordlore.core.reporting import Advance
from wordlore.games.ghost.play.game import ComputerPlayer, Game, TreeLoader, make_names_unique
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import Level
from wordlore.games.ghost.solver.game_tree import GameTree

#: From this many games on, preloading all reachable positions is faster than querying each.
_MIN_GAMES_TO_PRELOAD = 3


@dataclass
class SeatScore:
    #: One-based.
    seat: int
    level: Level
    games_won: int = 0
    rounds_lost: int = 0


def create_tree_loader(session: Session, game_count: int = 1) -> TreeLoader:
    """Return a memoised loader of the game trees of `session`, for playing `game_count` games."""

    @cache
    def load_tree(player_count: int) -> GameTree:
        is_preloaded = game_count >= _MIN_GAMES_TO_PRELOAD
        return session.with_players(player_count).load_tree(is_preloaded=is_preloaded)

    load_tree(session.rules.players)  # If there are no valid words, fail before any output.
    return load_tree


def create_games(
    load_tree: TreeLoader, levels: Sequence[Level], game_count: int, seed: int
) -> Iterator[Game]:
    """Yield `game_count` unplayed games with one seat per level. The opening seat rotates."""
    rng = random.Random(seed)
    players = [
        ComputerPlayer(name, level, rng)
        for name, level in zip(make_names_unique(levels), levels, strict=True)
    ]
    for index in range(game_count):
        yield Game(players, load_tree, opening_seat=index % len(players))


def play_match(
    session: Session, levels: Sequence[Level], game_count: int, seed: int
) -> list[SeatScore]:
    """Play `game_count` games with one seat per item of `levels`, and return each seat's score."""
    with session.reporter.track_progress("playing", total=game_count) as advance:
        load_tree = create_tree_loader(session, game_count)
        return _play_games(load_tree, levels, game_count, seed, advance)


def play_round_robin(
    session: Session, levels: Sequence[Level], game_count: int, seed: int
) -> dict[tuple[Level, Level], int]:
    """Map each (level, opponent) to the games that `level` wins, out of `game_count`.

    The level has the first seat, and the opponent has all the others.
    """
    total_games, opponent_count = game_count * len(levels) ** 2, session.rules.players - 1
    win_counts: dict[tuple[Level, Level], int] = {}
    with session.reporter.track_progress("playing", total_games) as advance:
        load_tree = create_tree_loader(session, total_games)
        for level, opponent in product(levels, repeat=2):
            if opponent_count == 1 and (opponent, level) in win_counts:
                win_counts[level, opponent] = game_count - win_counts[opponent, level]
                advance(game_count)
            else:
                seat_levels = [level, *[opponent] * opponent_count]
                scores = _play_games(load_tree, seat_levels, game_count, seed, advance)
                win_counts[level, opponent] = scores[0].games_won
    return win_counts


def _play_games(
    load_tree: TreeLoader, levels: Sequence[Level], game_count: int, seed: int, advance: Advance
) -> list[SeatScore]:
    scores = [SeatScore(seat, level) for seat, level in enumerate(levels, 1)]
    for game in create_games(load_tree, levels, game_count, seed):
        for _ in game.play():
            pass
        scores[game.winning_seat].games_won += 1
        for score, loss_count in zip(scores, game.loss_counts, strict=True):
            score.rounds_lost += loss_count
        advance(1)
    return scores
