"""`play ghost`: read human players' moves from standard input, and print the game's events."""

import io
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from wordlore.cli.ghost.common import format_event, format_requirement, format_session_title
from wordlore.cli.terminal import print_lines, read_input_line
from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.spelling import Spelling
from wordlore.games.ghost.play.game import (
    CHALLENGE,
    ComputerPlayer,
    Game,
    Player,
    make_names_unique,
)
from wordlore.games.ghost.play.match import create_tree_loader
from wordlore.games.ghost.play.session import Session
from wordlore.games.ghost.rules import LEVELS
from wordlore.games.ghost.solver.game_tree import GameTree

_MOVE_INSTRUCTIONS = {
    "classic": "Type one letter to add it, or ! to challenge.",
    "super": "Type one letter to add it at the end, the whole new fragment to add one in front, "
    "or ! to challenge.",
    "superduper": "Type one letter to add it at the end, the whole new fragment to add one in "
    "front or to reverse, or ! to challenge.",
    "spook": "Type one letter to add it to the pool, or ! to challenge.",
    "xghost": "Type one letter to add it at the end, the whole new fragment to add one anywhere "
    "else, or ! to challenge.",
}


@dataclass(eq=False)
class HumanPlayer:
    name: str
    spelling: Spelling

    def choose_move(self, tree: GameTree, fragment: str) -> str | None:
        """Prompt until the input is a challenge or a pseudo-legal move from `fragment`."""
        rules = tree.rules
        while True:
            user_input = read_input_line(
                f"{self.name} [{fragment}]> " if fragment else f"{self.name}> "
            )
            letters = self.spelling.fold(user_input)
            move = rules.canonicalise(fragment + letters if len(letters) == 1 else letters)
            if user_input == "!" and fragment:
                return CHALLENGE
            if user_input == "!":
                print_lines("There is nothing to challenge yet. Type a letter.")
            elif move in rules.generate_moves(fragment, self.spelling.alphabet.codes):
                return move
            elif len(letters) == 1:
                alphabet = self.spelling.alphabet.format()
                print_lines(f"{letters!r} is not in the dataset's alphabet: {alphabet}")
            else:
                print_lines(_MOVE_INSTRUCTIONS[rules.variant])

    def answer_challenge(self, tree: GameTree, fragment: str) -> str:
        requirement = format_requirement(tree.rules.variant, fragment)
        prompt = f"{self.name}, name a word that {requirement}, or Enter to give in> "
        return self.spelling.fold(read_input_line(prompt))


def _create_players(seats: Sequence[str], spelling: Spelling, seed: int | None) -> list[Player]:
    """Return a player for each of `seats`: "person", "person:NAME" or a computer level."""
    rng = random.Random(seed)
    players: list[Player] = []
    names = [" ".join(seat.partition(":")[2].split()) or seat.rstrip(": ") for seat in seats]
    for seat, name in zip(seats, make_names_unique(names), strict=True):
        if seat in LEVELS:
            players.append(ComputerPlayer(name, seat, rng))
        elif seat.partition(":")[0] == "person":
            players.append(HumanPlayer(name, spelling))
        else:
            raise WordloreError(
                f"SEAT must be person, person:NAME, {format_list(LEVELS, 'or')}, not {seat!r}."
            )
    return players


def play_game(
    session: Session, seats: Sequence[str], seed: int | None, *, must_challenge: bool
) -> None:
    """Play one game between `seats`, until it ends or standard input does."""
    players = _create_players(seats, Spelling.load(session.db), seed)
    game = Game(players, create_tree_loader(session), must_challenge)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    print_lines([f"{format_session_title(session)}.", _MOVE_INSTRUCTIONS[session.rules.variant]])
    if must_challenge:
        print_lines("A completed word counts only if the next player challenges.")
    try:
        for event in game.play():
            print_lines(format_event(event, session))
    except EOFError:
        standings = (
            f"{player.name} has {'-'.join(game.get_penalty_letters(seat)) or 'no letters'}"
            for seat, player in enumerate(players)
        )
        print_lines(f"\nThe input ended, so the game stops here: {format_list(standings)}.")
    else:
        print_lines(f"\n{players[game.winning_seat].name} wins the game.")
