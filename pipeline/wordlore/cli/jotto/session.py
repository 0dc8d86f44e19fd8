"""The game loop of `wordlore play jotto`, which reads from a terminal or a pipe."""

import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from wordlore.cli.jotto.prompts import ComputerPrompt, GameAborted, HumanPrompt
from wordlore.cli.terminal import format_columns, print_lines
from wordlore.core.formatting import format_count, format_list
from wordlore.games.jotto.play.game import Game
from wordlore.games.jotto.play.opponent import Opponent
from wordlore.games.jotto.play.players import ComputerPlayer, HumanPlayer, Player, iter_turns
from wordlore.games.jotto.play.review import review_game
from wordlore.games.jotto.rules import Level


def play_game(game: Game, mode: str, level: Level, seed: int | None, *, show_letters: bool) -> None:
    """Play one game in `mode` and print its review. A `seed` of None is chosen at random."""
    seed = random.randrange(100_000) if seed is None else seed
    opponent = Opponent(game, level, seed)
    human = HumanPlayer(game, opponent.choose_secret()) if mode != "computer" else None
    computer = ComputerPlayer(game, opponent) if mode != "guess" else None
    prompts: dict[Player, HumanPrompt | ComputerPrompt] = {}
    if human:
        prompts[human] = HumanPrompt(human, show_letters)
    if computer:
        prompts[computer] = ComputerPrompt(computer)

    print_lines(_format_fallback_notice(game, opponent, is_guessing=bool(computer)))
    print_lines(_format_introduction(game, human, computer))
    try:
        for player in iter_turns([*prompts]):
            print_lines(_format_history(game, [*prompts]))
            prompts[player].take_turn()
        print_lines(["", _format_outcome(game, human, computer)])
    except GameAborted:
        print_lines(["", "The game ends here."])
    if human and not human.has_won:
        print_lines(f"My word was {game.format_word(human.secret)}.")
    if human:
        definitions = game.get_definitions([human.secret])
        print_lines(f"{game.format_word(word)}: {text}" for word, text in definitions.items())
        print_lines(_format_review(game, human, human.secret))
    if computer and computer.has_won:
        print_lines(_format_review(game, computer, computer.clues[-1].guess))
    if human or level != "hard":
        print_lines(f"\nThe same options with --seed {seed} repeat this game.")


def _get_label(player: Player) -> str:
    return "you" if isinstance(player, HumanPlayer) else "me"


def _format_fallback_notice(game: Game, opponent: Opponent, *, is_guessing: bool) -> list[str]:
    """Return a notice if `opponent` lacks the stored results that its level needs.

    `is_guessing` is whether the computer guesses in this game. If not, it needs no strategy.
    """
    uses_hints = opponent.is_strategy_missing and is_guessing
    if not (opponent.is_mixture_missing or uses_hints):
        return []
    missing = "mixture" if opponent.is_mixture_missing else "strategy"
    if uses_hints:
        fallback = "play the best hint each turn"
    else:
        fallback = "play as at --level hard" if is_guessing else "choose any of them"
    return [
        f"The dataset has no {missing} for these words, so I will {fallback}. To compute one, run "
        f"`wordlore jotto --length {game.length} --targets {game.vocabulary}`."
    ]


def _format_introduction(
    game: Game, human: HumanPlayer | None, computer: ComputerPlayer | None
) -> list[str]:
    description = f"{game.target_noun} of {format_count(game.length, 'letter')}"
    lines = ["A guess scores one for each letter that it shares with the secret, in any position."]
    lines += _format_folding_rules(game)
    if human:
        lines += [f"I have chosen a {description}. Guess any word of the list.", HumanPrompt.HELP]
    if computer:
        lines += [f"Think of a {description}, and score my guesses.", ComputerPrompt.HELP]
    if human and computer:
        lines += ["We get the same number of turns, and fewer guesses wins."]
    return lines


def _format_folding_rules(game: Game) -> list[str]:
    """Return lines that explain how accents, ligatures and digraphs are scored in `game`."""
    spelling, alphabet = game.spelling, game.spelling.alphabet
    frequencies = Counter("".join(map(game.format_word, game.lexicon.words)).lower())
    folded = [
        (char, spelling.fold(char))
        for char, _ in frequencies.most_common()
        if spelling.folds.get(char) and char not in alphabet.codes
    ]
    examples = [f"{char} counts as {letters}" for char, letters in folded if len(letters) == 1]
    ligature_rules = [
        f"{char} counts as {len(letters)} letters: {letters}."
        for char, letters in folded
        if len(letters) > 1
    ]
    accented_letters = [
        letter for letter in alphabet.letters if not unicodedata.is_normalized("NFD", letter)
    ]
    exception = f", except in {format_list(accented_letters)}" if accented_letters else ""
    accent_rule = [f"Accents are ignored{exception}: {examples[0]}."] if examples else []
    if long_letters := [letter for letter in alphabet.letters if len(letter) > 1]:
        ligature_rules.append(f"Each of these is one letter: {', '.join(long_letters)}.")
    return accent_rule + ligature_rules


def _format_history(game: Game, players: Sequence[Player]) -> list[str]:
    """Return a table of the guesses and scores of `players` so far."""
    histories = [
        [(game.format_word(clue.guess), str(clue.score)) for clue in player.clues]
        for player in players
    ]
    table_rows = [
        [str(turn), *(cell for cells in round_cells for cell in cells)]
        for turn, round_cells in enumerate(zip_longest(*histories, fillvalue=("", "")), start=1)
    ]
    if not table_rows:
        return [""]
    header = ["", *(cell for player in players for cell in (_get_label(player), "score"))]
    return ["", *format_columns([header, *table_rows], ">" + "<>" * len(players), indent="  ")]


def _format_outcome(game: Game, human: HumanPlayer | None, computer: ComputerPlayer | None) -> str:
    winners = [player for player in (human, computer) if player and player.has_won]
    guess_count = format_count(len(winners[0].clues), "guess", "guesses")
    if len(winners) == 2:
        return f"A draw: we each needed {guess_count}."
    pronoun = "You" if winners[0] is human else "I"
    secret = game.format_word(winners[0].clues[-1].guess)
    suffix = f" {pronoun} win." if human and computer else ""
    return f"{pronoun} found {secret} in {guess_count}.{suffix}"


def _format_review(game: Game, player: Player, secret: str) -> list[str]:
    """Return a table that compares each guess of `player` with the best guess."""
    if game.lexicon.word_ids[secret] in game.targets:
        candidates, candidate_noun = game.targets, game.target_noun
    else:
        candidates, candidate_noun = game.lexicon.select_vocabulary("all"), "word"
    guesses = [clue.guess for clue in player.clues]
    table_rows = [
        (
            game.format_word(turn.guess),
            str(turn.score),
            f"{turn.remaining:,}",
            f"{turn.mean_remaining:,.1f}",
            game.format_word(turn.best_guess),
            f"{turn.best_remaining:,}",
            f"{turn.best_mean_remaining:,.1f}",
        )
        for turn in review_game(game.lexicon, candidates, guesses, secret)
    ]
    if not table_rows:
        return []
    total, label = format_count(len(candidates), candidate_noun), _get_label(player)
    header = (label, "score", "left", "on average", "best guess", "would leave", "on average")
    title = f"Review: what each guess left of the {total}, and what the best would have left."
    return ["", title, *format_columns([header, *table_rows], "<>>><>>", indent="  ")]
