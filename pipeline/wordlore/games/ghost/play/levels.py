"""Move selection for the four computer levels."""

import random
from functools import lru_cache
from typing import NamedTuple

from wordlore.games.ghost.rules import Level
from wordlore.games.ghost.solver.game_tree import GameTree


class MoveTrace(NamedTuple):
    """One level's assessment of a legal move, for `match --trace`."""

    fragment: str
    #: The word that the level expects the move to lead to.
    word: str
    #: Who completes `word`, as a seat offset from the player who makes the move.
    finisher: int
    is_candidate: bool


def choose_move(tree: GameTree, level: Level, fragment: str, rng: random.Random) -> str:
    """Return a random candidate move, avoiding those that lead to an offensive word if possible."""
    candidates = list_candidate_moves(tree, level, fragment)
    shuffled = rng.sample(candidates, len(candidates))
    if len(shuffled) == 1:
        return shuffled[0]
    inoffensive_moves = (
        move
        for move in shuffled
        if predict_final_word(tree, level, move) not in tree.words.offensive_words
    )
    return next(inoffensive_moves, shuffled[0])


@lru_cache(maxsize=50_000)
def list_candidate_moves(tree: GameTree, level: Level, fragment: str) -> list[str]:
    """Return the moves from `fragment` that `level` accepts, or all legal moves if it has none."""
    moves = tree.get_legal_moves(fragment)
    match level:
        case "random":
            return moves
        case "lookahead":
            return [move for move in moves if not tree.is_word(move)] or moves
        case "first-word":
            return [
                move
                for move in moves
                if tree.rules.get_finisher(fragment, tree.find_first_completion(move)) != 0
            ] or moves
        case "perfect":
            return tree.get_perfect_moves(fragment)


@lru_cache(maxsize=50_000)
def predict_final_word(tree: GameTree, level: Level, move: str) -> str:
    """Return the first completion of `move` at `first-word`, else the word of its best line."""
    return tree.find_first_completion(move) if level == "first-word" else tree.find_final_word(move)


def trace_moves(tree: GameTree, level: Level, fragment: str) -> list[MoveTrace]:
    """Return how `level` assesses each legal move from `fragment`."""
    candidates = list_candidate_moves(tree, level, fragment)
    words = {move: predict_final_word(tree, level, move) for move in tree.get_legal_moves(fragment)}
    return [
        MoveTrace(move, word, tree.rules.get_finisher(fragment, word), move in candidates)
        for move, word in words.items()
    ]
