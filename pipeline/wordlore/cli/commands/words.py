"""`wordlore words`."""

from typing import Annotated, Literal

import typer

from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag
from wordlore.cli.terminal import print_json, use_utf8_for_pipes
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.core.spelling import Spelling
from wordlore.core.vocabulary import Vocabulary
from wordlore.lexicon.stage import NORMALISE

app = typer.Typer()


@app.command(
    epilog=format_examples(
        "words --length 5", "words --fair --length 5 --format json", "words --spelled"
    )
)
def words(
    fair: Annotated[
        bool, typer.Option("--fair", help="Only fair words: those suitable as secrets.")
    ] = False,
    length: Annotated[
        int | None,
        typer.Option(min=1, max=1000, metavar="N", help="Only words of N letters."),
    ] = None,
    vocabulary: Annotated[
        Vocabulary | None,
        typer.Option(
            case_sensitive=False,
            help="Only words up to this tier.",
            show_default="with --fair the smallest, else all",
        ),
    ] = None,
    spelled: Annotated[
        bool, typer.Option("--spelled", help="Print the original spellings, with accents.")
    ] = False,
    format: Annotated[
        Literal["text", "json", "letters"],
        typer.Option(
            case_sensitive=False,
            help="One word per line, a JSON array of words, or a JSON array of arrays of letters.",
        ),
    ] = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Print the sorted words: a game's valid guesses or, with --fair, its possible secrets."""
    from wordlore.dataset.connect import open_dataset
    from wordlore.lexicon.fair.queries import list_words

    with open_dataset(dataset, NORMALISE) as db:
        matches = list_words(
            db, is_fair=fair, length=length, vocabulary=vocabulary, is_spelled=spelled
        )
        matches = sorted(db.alphabet.decode(matches))
        split_spelling = Spelling.load(db).split_spelling
    if format == "letters":
        print_json([split_spelling(text) for text in matches], indent=None)
    elif format == "json":
        print_json(matches, indent=None)
    elif matches:
        use_utf8_for_pipes()
        print("\n".join(matches))
