"""The commands `wordlore jotto`, `wordlore hint jotto` and `wordlore play jotto`."""

from typing import Annotated, Literal

import typer

from wordlore.cli.building import add_stage_command
from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag, FormatFlag
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.core.vocabulary import Vocabulary
from wordlore.games.jotto.options import MAX_WORD_LENGTH
from wordlore.games.jotto.rules import Level
from wordlore.games.jotto.stage import JOTTO
from wordlore.lexicon.stage import NORMALISE

app = typer.Typer()
hint = typer.Typer()
play = typer.Typer()

Mode = Literal["guess", "computer", "versus"]
VocabularyOption = Annotated[
    Vocabulary | None,
    typer.Option(
        help="The vocabulary of possible secrets. With one larger than the smallest, the "
        "secret need not be a fair word.",
        show_default="the strategy's targets",
    ),
]
LengthOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=MAX_WORD_LENGTH,
        metavar="N",
        help="The number of letters in each word.",
        show_default="the strategy's",
    ),
]

add_stage_command(
    app,
    JOTTO,
    "Compute a Jotto strategy and a mixed strategy, and rank the openings.",
    format_examples(
        "jotto",
        "jotto mots.txt --language fr --format json",
        "jotto --effort 5 --trees 64",
        "jotto --targets-file answers.txt --first-guess crane --consistent",
        "jotto --length 4 --targets all --max-guesses 14",
    ),
    is_game=True,
)


@hint.command(
    "jotto",
    epilog=format_examples(
        "hint jotto crane=2 ghost=1",
        "hint jotto crane=2 --vocabulary all",
        "hint jotto crane=2 ghost=1 --format json",
    ),
)
def hint_jotto(
    clues: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS=SCORE",
            help="The guesses so far, which set the word length. They need not be in the list.",
            show_default=False,
        ),
    ] = None,
    vocabulary: VocabularyOption = None,
    length: LengthOption = None,
    output_format: FormatFlag = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Show the words that match your clues, and the best next guesses."""
    from wordlore.cli.jotto.hint_output import print_hint
    from wordlore.dataset.connect import open_dataset

    with open_dataset(dataset, NORMALISE) as db:
        print_hint(db, clues or [], length, vocabulary, as_json=output_format == "json")


@play.command(
    "jotto",
    epilog=format_examples(
        "play jotto --letters",
        "play jotto --mode computer",
        "play jotto --mode versus --level expert --seed 7",
    ),
)
def play_jotto(
    mode: Annotated[
        Mode,
        typer.Option(help="Who guesses: you, the computer, or both in turn."),
    ] = "guess",
    level: Annotated[
        Level,
        typer.Option(
            help="The computer's difficulty level. Hard follows the stored strategy, if it has the "
            "same targets; expert draws its strategy and its secret from the mixture."
        ),
    ] = "hard",
    vocabulary: VocabularyOption = None,
    length: LengthOption = None,
    letters: Annotated[
        bool, typer.Option("--letters", help="Show the letters that the clues confirm or exclude.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help="The random seed, to repeat a game.", show_default="random"
        ),
    ] = None,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Find a secret word from counts of shared letters."""
    from wordlore.cli.jotto.session import play_game
    from wordlore.dataset.connect import open_dataset
    from wordlore.games.jotto.play.game import Game

    with open_dataset(dataset, NORMALISE) as db:
        play_game(Game(db, length, vocabulary), mode, level, seed, show_letters=letters)
