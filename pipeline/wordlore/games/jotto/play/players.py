"""The state of the human and the computer player, and the order of their turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlore.core.errors import WordloreError
from wordlore.games.jotto.play.game import Game
from wordlore.games.jotto.play.hints import SuspectClue, find_candidates, find_suspect_clues
from wordlore.games.jotto.play.opponent import Opponent
from wordlore.games.jotto.rules import Clue, compute_score


class Player:
    """A guesser. After a win, the winning guess is the last of `clues`."""

    def __init__(self, game: Game) -> None:
        self.game, self.has_won = game, False
        self.clues: list[Clue] = []


def iter_turns(players: Sequence[Player]) -> Iterator[Player]:
    """Yield `players` in turn until one wins. Every round is completed, so all get equal turns."""
    while not any(player.has_won for player in players):
        yield from players


class HumanPlayer(Player):
    """The user, who guesses the computer's `secret`."""

    def __init__(self, game: Game, secret: str) -> None:
        super().__init__(game)
        self.secret = secret

    def submit_guess(self, text: str) -> Clue:
        """Score and record `text`. Raise, without using a turn, unless it is an unguessed word."""
        game, word = self.game, self.game.parse_word(text)
        if word not in game.lexicon.word_ids:
            raise WordloreError(f"'{word}' is not in the list{game.format_rejection_reason(word)}.")
        if any(clue.guess == word for clue in self.clues):
            raise WordloreError(f"You have tried {game.format_word(word)} already.")
        self.clues.append(Clue(word, compute_score(word, self.secret)))
        self.has_won = word == self.secret
        return self.clues[-1]

    def list_candidates(self) -> list[str]:
        lexicon = self.game.lexicon
        return lexicon.get_words(find_candidates(lexicon, self.clues, self.game.targets))

    def suggest_guess(self) -> str:
        return self.game.choose_guess(self.clues) or self.secret


class ScoringMistake(NamedTuple):
    """A clue that contradicts the user's secret."""

    guess: str
    reported_score: int
    actual_score: int


class ComputerPlayer(Player):
    """The computer, which guesses the user's secret with the choices of `opponent`."""

    def __init__(self, game: Game, opponent: Opponent) -> None:
        super().__init__(game)
        self._opponent = opponent

    def choose_guess(self) -> str | None:
        """Return the next guess, or None if no word of the list is consistent with the clues."""
        return self._opponent.choose_guess(self.clues)

    @property
    def is_widened(self) -> bool:
        """Whether the clues have excluded every target."""
        return not len(find_candidates(self.game.lexicon, self.clues, self.game.targets))

    def find_suspect_clues(self) -> list[SuspectClue]:
        return find_suspect_clues(self.game.lexicon, self.clues)

    def is_ambiguous(self, clue: Clue) -> bool:
        """Return whether `clue` has the maximum score and its guess has an anagram in the list."""
        game = self.game
        return clue.score == game.length and len(find_candidates(game.lexicon, [clue])) > 0

    def record_clue(self, clue: Clue, *, is_anagram: bool = False) -> None:
        """End the turn with `clue`. The maximum score wins unless `is_anagram` is set."""
        self.clues.append(clue)
        self.has_won = clue.score == self.game.length and not is_anagram

    def correct_clue(self, correction: Clue) -> None:
        """Replace the earlier clue for `correction.guess`, without using a turn."""
        if all(clue.guess != correction.guess for clue in self.clues):
            raise WordloreError(f"I have not guessed {self.game.format_word(correction.guess)}.")
        self.clues = [correction if clue.guess == correction.guess else clue for clue in self.clues]

    def find_scoring_mistakes(self, secret: str) -> list[ScoringMistake]:
        """Return the clues whose score is wrong for `secret`, or whose guess should have won."""
        return [
            ScoringMistake(guess, reported_score, actual_score)
            for guess, reported_score in self.clues
            if (actual_score := compute_score(guess, secret)) != reported_score or guess == secret
        ]
