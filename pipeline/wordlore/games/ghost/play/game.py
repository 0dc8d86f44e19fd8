"""The game loop of Ghost. It yields events and prints nothing."""

import random
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, Protocol

from wordlore.games.ghost.play.levels import choose_move, predict_final_word
from wordlore.games.ghost.rules import PENALTY_WORD, Level
from wordlore.games.ghost.solver.game_tree import GameTree

#: The value that `Player.choose_move` returns to challenge the previous player.
CHALLENGE: Final = None

#: Returns the game tree for a player count.
TreeLoader = Callable[[int], GameTree]


class Player(Protocol):
    name: str

    def choose_move(self, tree: GameTree, fragment: str) -> str | None:
        """Return a move, possibly a bluff, or `CHALLENGE` if `fragment` is not empty."""

    def answer_challenge(self, tree: GameTree, fragment: str) -> str:
        """Return a word that contains `fragment`, or "" to concede."""


@dataclass(eq=False)
class ComputerPlayer:
    """Challenges exactly when the challenge would succeed, and never bluffs."""

    name: str
    level: Level
    rng: random.Random

    def choose_move(self, tree: GameTree, fragment: str) -> str | None:
        if not tree.is_position(fragment) or tree.is_word(fragment):
            return CHALLENGE
        return choose_move(tree, self.level, fragment, self.rng)

    def answer_challenge(self, tree: GameTree, fragment: str) -> str:
        return predict_final_word(tree, self.level, fragment)


def make_names_unique(names: Sequence[str]) -> list[str]:
    """Return `names` with the one-based seat number appended to each duplicate."""
    numbered = [
        f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names, 1)
    ]
    return numbered if len(set(numbered)) == len(numbered) else make_names_unique(numbered)


@dataclass(frozen=True)
class RoundStarted:
    number: int
    #: In turn order.
    players: Sequence[Player]


@dataclass(frozen=True)
class MovePlayed:
    #: In turn order, starting with the player who moved.
    players: Sequence[Player]
    old_fragment: str
    new_fragment: str


@dataclass(frozen=True)
class ChallengeIssued:
    challenger: Player
    defender: Player
    fragment: str


@dataclass(frozen=True)
class RoundLost:
    loser: Player
    #: The loser completed a word, could not answer a challenge, or made one that was answered.
    cause: Literal["word", "bluff", "wrong challenge"]
    fragment: str
    #: The completed word, or the defender's answer, whether or not it is valid.
    word: str


@dataclass(frozen=True)
class PenaltyGiven:
    player: Player
    #: All of the player's penalty letters so far.
    letters: str

    @property
    def is_eliminated(self) -> bool:
        return self.letters == PENALTY_WORD


Event = RoundStarted | MovePlayed | ChallengeIssued | RoundLost | PenaltyGiven


def play_round(
    tree: GameTree, players: Sequence[Player], *, must_challenge: bool = False, fragment: str = ""
) -> Generator[Event, None, RoundLost]:
    """Play from `fragment` with `players[0]` to move. Yield the events and return the result.

    If `must_challenge` is set, a completed word ends the round only when it is challenged.
    """
    turn_order = list(players)
    while True:
        mover, previous_mover = turn_order[0], turn_order[-1]
        move = mover.choose_move(tree, fragment)
        if move is CHALLENGE:
            yield ChallengeIssued(mover, previous_mover, fragment)
            return _resolve_challenge(tree, mover, previous_mover, fragment)
        yield MovePlayed(turn_order, fragment, move)
        fragment = move
        if not must_challenge and tree.is_word(fragment):
            return RoundLost(mover, "word", fragment, tree.find_final_word(fragment))
        turn_order = [*turn_order[1:], mover]


def _resolve_challenge(
    tree: GameTree, challenger: Player, defender: Player, fragment: str
) -> RoundLost:
    if tree.is_word(fragment):
        return RoundLost(defender, "word", fragment, tree.find_final_word(fragment))
    word = defender.answer_challenge(tree, fragment)
    if tree.rules.is_fragment_of(fragment, word) and tree.words.filter_valid([word]):
        return RoundLost(challenger, "wrong challenge", fragment, word)
    return RoundLost(defender, "bluff", fragment, word)


@dataclass
class Game:
    """Rounds are played until one player is left. A seat is an index into `players`."""

    players: Sequence[Player]
    #: Called for each round, because the player count falls as players are eliminated.
    load_tree: TreeLoader
    must_challenge: bool = False
    #: The seat that opens the first round.
    opening_seat: int = 0
    #: The number of rounds that each seat has lost.
    loss_counts: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.loss_counts = [0] * len(self.players)

    def list_active_seats(self, first_seat: int) -> list[int]:
        """Return the seats that are not eliminated, in turn order from `first_seat`."""
        seats = [(first_seat + offset) % len(self.players) for offset in range(len(self.players))]
        return [seat for seat in seats if self.loss_counts[seat] < len(PENALTY_WORD)]

    def get_penalty_letters(self, seat: int) -> str:
        return PENALTY_WORD[: self.loss_counts[seat]]

    @property
    def winning_seat(self) -> int:
        """The only active seat. Available once the game is over."""
        (seat,) = self.list_active_seats(0)
        return seat

    def play(self) -> Iterator[Event]:
        """Play the game to its end, and yield its events."""
        seats = self.list_active_seats(self.opening_seat)
        while len(seats) > 1:
            turn_order = [self.players[seat] for seat in seats]
            tree = self.load_tree(len(seats))
            yield RoundStarted(sum(self.loss_counts) + 1, turn_order)
            result = yield from play_round(tree, turn_order, must_challenge=self.must_challenge)
            yield result
            losing_seat = self.players.index(result.loser)
            self.loss_counts[losing_seat] += 1
            yield PenaltyGiven(result.loser, self.get_penalty_letters(losing_seat))
            seats = self.list_active_seats(seats[0] + 1)
