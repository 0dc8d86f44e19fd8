"""The Ghost commands. Each imports its implementation lazily, to keep start-up fast."""

from typing import Annotated

import typer

from wordlore.cli.building import add_stage_command
from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag, FormatFlag
from wordlore.core.errors import UsageError
from wordlore.core.formatting import format_list
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.core.vocabulary import Vocabulary
from wordlore.games.ghost.rules import (
    LEVELS,
    MIN_LENGTH_RANGE,
    PLAYER_COUNT_RANGE,
    Level,
    SessionOptions,
    Variant,
)
from wordlore.games.ghost.stage import GHOST

app = typer.Typer()
hint = typer.Typer()
play = typer.Typer()

MinLengthFlag = Annotated[
    int | None,
    typer.Option(
        min=MIN_LENGTH_RANGE[0],
        max=MIN_LENGTH_RANGE[1],
        metavar="N",
        help="Minimum length of a word that ends a round.",
        show_default="the dataset's first",
    ),
]
PlayersFlag = Annotated[
    int | None,
    typer.Option(
        min=PLAYER_COUNT_RANGE[0],
        max=PLAYER_COUNT_RANGE[1],
        metavar="N",
        help="Number of players.",
        show_default="2",
    ),
]
VocabularyFlag = Annotated[Vocabulary, typer.Option(help="Vocabulary of valid words.")]
VariantFlag = Annotated[Variant, typer.Option(help="Game variant: where a letter may be added.")]
BanFlag = Annotated[
    list[str] | None,
    typer.Option(metavar="WORD", help="Word to remove from the game. May be repeated."),
]
AllowFlag = Annotated[
    list[str] | None,
    typer.Option(metavar="WORD", help="Word to add to the game. May be repeated."),
]

add_stage_command(
    app,
    GHOST,
    "Solve Ghost, and store every position, its margin and the crib sheets.",
    format_examples(
        "ghost",
        "ghost mots.txt --language fr --format json",
        "ghost --min-length 4,3 --players 2,5",
        "ghost --variant super --variant spook",
    ),
    is_game=True,
)


@hint.command(
    "ghost",
    epilog=format_examples(
        "hint ghost gho",
        "hint ghost gho --players 3 --vocabulary common",
        "hint ghost n --ban nene --allow nerf",
        "hint ghost hos --variant super --format json",
    ),
)
def hint_ghost(
    fragment: Annotated[
        str,
        typer.Argument(metavar="FRAGMENT", help="Letters played so far.", show_default=False),
    ] = "",
    min_length: MinLengthFlag = None,
    players: PlayersFlag = None,
    vocabulary: VocabularyFlag = "all",
    variant: VariantFlag = "classic",
    ban: BanFlag = None,
    allow: AllowFlag = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use only the N most frequent words.")
    ] = None,
    output_format: FormatFlag = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Evaluate every legal move from a Ghost fragment."""
    from wordlore.cli.ghost.common import open_session
    from wordlore.cli.ghost.hint_output import print_hint
    from wordlore.games.ghost.play.hints import compute_hint

    options = SessionOptions(variant, min_length, vocabulary, players or 2, ban, allow, top)
    with open_session(dataset, options) as session:
        result = compute_hint(session, fragment)
    print_hint(result, as_json=output_format == "json")


@play.command(
    "ghost",
    epilog=format_examples(
        "play ghost",
        "play ghost --level lookahead --vocabulary common --players 3",
        "play ghost person:Ann person:Bo perfect --must-challenge",
    ),
)
def play_ghost(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SEAT",
            help=f"Player in each seat: person, person:NAME, {format_list(LEVELS, 'or')}.",
            show_default="person",
        ),
    ] = None,
    level: Annotated[
        Level, typer.Option(help="Computer level for the remaining seats.")
    ] = "perfect",
    must_challenge: Annotated[
        bool,
        typer.Option("--must-challenge", help="A completed word loses only if challenged."),
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Random seed for the computers' moves.")
    ] = None,
    min_length: MinLengthFlag = None,
    players: PlayersFlag = None,
    vocabulary: VocabularyFlag = "all",
    variant: VariantFlag = "classic",
    ban: BanFlag = None,
    allow: AllowFlag = None,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Play Ghost against people or computers.

    Type a letter to add it, or ! to challenge. A player who loses five rounds is eliminated.
    """
    from wordlore.cli.ghost.common import fill_seats, open_session
    from wordlore.cli.ghost.interactive import play_game

    seats = fill_seats(seats or ["person"], players, level)
    options = SessionOptions(variant, min_length, vocabulary, len(seats), ban, allow)
    with open_session(dataset, options) as session:
        play_game(session, seats, seed, must_challenge=must_challenge)


@app.command(
    "match",
    epilog=format_examples(
        "match perfect first-word --games 500",
        "match perfect lookahead random --trace --seed 7",
        "match --cross-table",
    ),
)
def run_match(
    levels: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="LEVEL",
            help=f"Level of each seat: {format_list(LEVELS, 'or')}. The last fills other seats.",
            show_default="perfect first-word",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Number of games.", show_default="100; 1 with --trace"
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Random seed for the games.")] = 0,
    trace: Annotated[
        bool, typer.Option("--trace", help="Print every move and its alternatives.")
    ] = False,
    cross_table: Annotated[
        bool, typer.Option("--cross-table", help="Play every pair of levels (round robin).")
    ] = False,
    min_length: MinLengthFlag = None,
    players: PlayersFlag = None,
    vocabulary: VocabularyFlag = "all",
    variant: VariantFlag = "classic",
    ban: BanFlag = None,
    allow: AllowFlag = None,
    output_format: FormatFlag = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Play computers against each other at Ghost."""
    from wordlore.cli.ghost import match_json, match_output
    from wordlore.cli.ghost.common import fill_seats, open_session, parse_levels

    if trace and cross_table:
        raise UsageError("--trace and --cross-table are mutually exclusive.")
    output = match_json if output_format == "json" else match_output
    game_count = games or (1 if trace else 100)
    if cross_table:
        seat_levels = parse_levels(levels or LEVELS)
        player_count, print_results = players or 2, output.print_cross_table
    else:
        seat_levels = parse_levels(levels or ["perfect", "first-word"])
        seat_levels = fill_seats(seat_levels, players, seat_levels[-1])
        player_count = len(seat_levels)
        print_results = output.print_trace if trace else output.print_scores
    options = SessionOptions(variant, min_length, vocabulary, player_count, ban, allow)
    with open_session(dataset, options) as session:
        print_results(session, seat_levels, game_count, seed)
