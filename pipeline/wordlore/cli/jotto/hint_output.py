"""The output of `wordlore hint jotto`, parts of which `play jotto` also prints."""

import textwrap
from collections.abc import Callable, Iterator, Sequence

from wordlore.cli.terminal import format_columns, print_json, print_lines
from wordlore.core.alphabet import decode_output
from wordlore.core.formatting import format_count, format_list
from wordlore.core.vocabulary import Vocabulary
from wordlore.dataset.database import Database
from wordlore.games.jotto.play.game import Game, Hint
from wordlore.games.jotto.play.hints import SuspectClue
from wordlore.games.jotto.rules import find_excluded_letters, find_required_letters

#: The limit applies to the text format only. JSON has every candidate.
_MAX_DISPLAYED_CANDIDATES = 120


def print_hint(
    db: Database,
    arguments: Sequence[str],
    length: int | None,
    vocabulary: Vocabulary | None,
    *,
    as_json: bool,
) -> None:
    """Print the hint for `arguments`, each of which has clues separated by commas or spaces."""
    raw_clues = [clue for text in arguments for clue in text.replace(",", " ").split()]
    game = Game.from_clues(db, raw_clues, length, vocabulary)
    hint = game.build_hint([game.parse_clue(text) for text in raw_clues])
    if as_json:
        print_json(hint)
    else:
        print_lines(_format_hint(game, hint))


def format_deduced_letters(candidates: Sequence[str], alphabet: str) -> list[str]:
    """Return a line of the letters in all `candidates`, and a line of the letters in none."""
    return [
        f"Certainly in:  {' '.join(find_required_letters(candidates)) or '(none yet)'}",
        f"Certainly out: {' '.join(find_excluded_letters(candidates, alphabet)) or '(none yet)'}",
    ]


def format_contradiction(
    suspects: Sequence[SuspectClue], format_word: Callable[[str], str]
) -> list[str]:
    """Return the message for clues that no word matches, with a line for each of `suspects`."""
    if not suspects:
        return [
            "No word in the list fits, and no single mis-scored clue would explain it.",
            "Either several scores are wrong, or the secret is not in the list.",
        ]
    return [
        "No word in the list fits. If the secret is in it, one of these may be mis-scored:",
        *(
            f"  {format_word(clue.guess)}={clue.score} could be "
            f"{format_list(clue.other_scores, 'or')}"
            for clue in suspects
        ),
    ]


def _format_hint(game: Game, hint: Hint) -> Iterator[str]:
    for guess, reason in hint.refusals.items():
        yield f"{guess} is not a word here: {reason}. Its score still counts."
    if not hint.possible:
        yield from format_contradiction(hint.suspects, game.format_word)
        return
    if hint.is_widened:
        yield f"No {game.target_noun} fits, so this is from the whole list."
    candidate_noun = "word" if hint.is_widened else game.target_noun
    yield f"{format_count(len(hint.possible), candidate_noun)} still possible:"
    yield from _wrap_words([game.format_word(word) for word in hint.possible])
    if hint.rarer_count:
        adjective = "other" if game.target_noun == "target" else "rarer"
        phrase = format_count(hint.rarer_count, f"{adjective} word fits", f"{adjective} words fit")
        yield f"{phrase} too; --vocabulary all takes those into account."
    yield ""
    yield from format_deduced_letters(hint.possible, game.spelling.alphabet.codes)
    yield ""
    yield "Best next guesses, and the words that each would leave:"
    table_rows = [
        (
            game.format_word(evaluation.guess),
            f"{evaluation.mean_left:,.2f}",
            f"{evaluation.worst_left:,}",
            "could win" if evaluation.is_possible else "",
        )
        for evaluation in hint.best_guesses
    ]
    yield from format_columns(
        [("guess", "on average", "at worst", ""), *table_rows], "<>><", indent="  "
    )
    if hint.strategy_guess:
        strategy_guess = game.format_word(hint.strategy_guess)
        yield f"The stored strategy, which looks further ahead, plays {strategy_guess}."
    for word, definition in hint.meanings.items():
        yield f"{game.format_word(word)}: {definition}"


def _wrap_words(words: Sequence[str]) -> list[str]:
    """Return the first `_MAX_DISPLAYED_CANDIDATES` of `words` as indented lines."""
    omitted_count = len(words) - _MAX_DISPLAYED_CANDIDATES
    suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
    text = " ".join(words[:_MAX_DISPLAYED_CANDIDATES]) + suffix
    return textwrap.wrap(decode_output(text), 80, initial_indent="  ", subsequent_indent="  ")
