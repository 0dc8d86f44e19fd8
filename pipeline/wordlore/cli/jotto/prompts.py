"""The prompts and input handling for one turn of `wordlore play jotto`."""

from wordlore.cli.jotto.hint_output import format_contradiction, format_deduced_letters
from wordlore.cli.terminal import print_lines, read_input_line
from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count
from wordlore.games.jotto.play.players import ComputerPlayer, HumanPlayer
from wordlore.games.jotto.rules import Clue

_YES_RESPONSES, _NO_RESPONSES = ("yes", "y"), ("no", "n")
_CONTRADICTION_PROMPT = "Correct a score with GUESS=SCORE, or tell me your word:"


class GameAborted(Exception):
    """The game ended without a winner: the user quit, or no word matches their scores."""


def _read_line(prompt: str) -> str:
    """Return the next non-blank line. Raise GameAborted on /quit or at the end of input."""
    try:
        while not (line := read_input_line(f"{prompt} ")):
            pass
    except EOFError:
        print_lines("")
        raise GameAborted from None
    if line.lower() == "/quit":
        raise GameAborted
    return line


class HumanPrompt:
    """Prompts for the user's guesses."""

    HELP = "/letters shows or hides the letters deduced, /hint suggests a guess, /quit gives up."

    def __init__(self, player: HumanPlayer, show_letters: bool) -> None:
        self._player, self._game, self._show_letters = player, player.game, show_letters

    def take_turn(self) -> None:
        """Prompt until the user enters a valid guess."""
        self._print_letters()
        turn = len(self._player.clues) + 1
        while len(self._player.clues) < turn:
            try:
                self._handle_input(_read_line(f"Your guess {turn}:"))
            except WordloreError as error:
                print_lines(f"{error} That costs no turn.")

    def _handle_input(self, line: str) -> None:
        game, player = self._game, self._player
        if line.lower() == "/letters":
            self._show_letters = not self._show_letters
            self._print_letters()
        elif line.lower() == "/hint":
            remaining = format_count(len(player.list_candidates()), game.target_noun)
            print_lines(
                f"{remaining} left. I would try {game.format_word(player.suggest_guess())}."
            )
        elif line.startswith(("/", "?")):
            print_lines(self.HELP)
        else:
            clue = player.submit_guess(line)
            game.set_display_spelling(line)
            self._print_score(clue)

    def _print_score(self, clue: Clue) -> None:
        spelling = self._game.format_word(clue.guess)
        if self._player.has_won:
            print_lines(f"{spelling} is my word!")
        else:
            suffix = ", but is only an anagram" if clue.score == self._game.length else ""
            print_lines(f"{spelling} scores {clue.score}{suffix}.")

    def _print_letters(self) -> None:
        if self._show_letters:
            alphabet = self._game.spelling.alphabet.codes
            print_lines(format_deduced_letters(self._player.list_candidates(), alphabet))


class ComputerPrompt:
    """Prompts for the scores of the computer's guesses."""

    HELP = "Enter the score, or yes if I have it. GUESS=SCORE corrects a score, /quit gives up."

    def __init__(self, player: ComputerPlayer) -> None:
        self._player, self._game, self._was_widened = player, player.game, False

    def take_turn(self) -> None:
        """Prompt until the user scores a new guess."""
        turn = len(self._player.clues) + 1
        while len(self._player.clues) < turn:
            guess = self._player.choose_guess()
            self._print_warnings(guess)
            if guess:
                prompt = f"My guess {turn} is {self._game.format_word(guess)}. Score?"
            else:
                prompt = _CONTRADICTION_PROMPT
            try:
                self._handle_input(guess, _read_line(prompt))
            except WordloreError as error:
                print_lines(str(error))

    def _print_warnings(self, guess: str | None) -> None:
        """Report that no word matches (`guess` is None), or that no target matches any longer."""
        if not guess:
            print_lines(
                format_contradiction(self._player.find_suspect_clues(), self._game.format_word)
            )
        elif self._player.is_widened and not self._was_widened:
            print_lines(f"No {self._game.target_noun} fits, so I will try the whole list.")
        self._was_widened = self._player.is_widened

    def _handle_input(self, guess: str | None, line: str) -> None:
        game = self._game
        if "=" in line:
            clue = game.parse_clue(line)
            if clue.guess == guess:
                self._record_clue(clue)
            else:
                self._player.correct_clue(clue)
                print_lines(f"Noted: {game.format_word(clue.guess)} scores {clue.score}.")
        elif line.startswith(("/", "?")):
            print_lines(self.HELP)
        elif not guess:
            self._print_scoring_mistakes(game.parse_word(line))
            raise GameAborted
        elif line.lower() in _YES_RESPONSES:
            self._player.record_clue(Clue(guess, game.length))
        else:
            self._record_clue(Clue(guess, game.parse_score(line)))

    def _record_clue(self, clue: Clue) -> None:
        """Record `clue`, first asking whether an ambiguous maximum score is a win."""
        spelling = self._game.format_word(clue.guess)
        is_anagram = self._player.is_ambiguous(clue) and not _confirm_win(spelling)
        self._player.record_clue(clue, is_anagram=is_anagram)

    def _print_scoring_mistakes(self, secret: str) -> None:
        game, spelling = self._game, self._game.format_word(secret)
        for guess, reported, actual in self._player.find_scoring_mistakes(secret):
            if guess == secret:
                print_lines(f"But I guessed {spelling}!")
            else:
                print_lines(
                    f"{game.format_word(guess)} scores {actual} against {spelling}, not {reported}."
                )
        if secret not in game.lexicon.word_ids:
            reason = game.format_rejection_reason(secret)
            print_lines(f"{secret} is not in my list, so I could never have found it{reason}.")


def _confirm_win(guess: str) -> bool:
    """Ask whether `guess` is the secret rather than an anagram of it, and return the response."""
    response = ""
    while response not in _YES_RESPONSES + _NO_RESPONSES:
        response = _read_line(f"Is {guess} your word, not just an anagram? (yes/no)").lower()
    return response in _YES_RESPONSES
