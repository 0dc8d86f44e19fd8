"""`wordlore sets`."""

from typing import Annotated, Any, Literal

import typer

from wordlore.builder.options import LIMITS, RUN
from wordlore.cli.building import build_stage
from wordlore.cli.help import SectionedCommand, format_examples
from wordlore.cli.options import DatasetFlag, add_options
from wordlore.cli.terminal import TerminalReporter
from wordlore.core.errors import UsageError
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.games.sets.options import DEFAULT_LIMIT, MAX_LIMIT
from wordlore.games.sets.stage import SETS
from wordlore.lexicon.stage import LIST_STAGES

app = typer.Typer()


@app.command(
    "sets",
    cls=SectionedCommand,
    epilog=format_examples(
        "sets",
        "sets mots.txt --language fr",
        "sets --shape 5x5 --shape 26:4",
        "sets --words 4 --vocabulary common --engine memory",
        "sets --words 6 --length 4 --count-only",
        "sets --words 4 --include fjord --without qx",
    ),
)
@add_options(SETS, *LIST_STAGES, LIMITS, RUN)
def run_sets_command(
    context: typer.Context,
    count_only: Annotated[
        bool,
        typer.Option("--count-only", help="Print the count or an estimate; store nothing."),
    ] = False,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="Print the sets that contain WORD. Repeatable."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="LETTERS", help="Print the sets that contain none of LETTERS."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_LIMIT,
            metavar="N",
            help="Maximum number of sets that --include and --without print.",
            show_default=str(DEFAULT_LIMIT),
        ),
    ] = None,
    format: Annotated[
        Literal["text", "json", "jsonl", "csv"],
        typer.Option(
            case_sensitive=False,
            help="Output format. jsonl and csv require --count-only, --include or --without.",
        ),
    ] = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
    **raw_options: Any,
) -> None:
    """Find the sets of words in which no letter occurs twice.

    All sets are stored in shape_sets, and those of the first shape also in letter_sets and
    word_sets. With --count-only, --include or --without, the result is printed and not stored.
    """
    from wordlore.builder.command import Command

    if limit and not (include or without):
        raise UsageError(
            "--limit requires --include or --without. To store fewer sets, use --max-sets."
        )
    if not (count_only or include or without):
        if format not in ("text", "json"):
            raise UsageError(
                f"--format {format} requires --count-only, --include or --without. "
                "To print stored sets, use `wordlore sql --format`."
            )
        build_stage(context, SETS, dataset, {**raw_options, "format": format})
        return

    from wordlore.api.sets import search_sets
    from wordlore.cli.commands.sets_output import print_results

    command = Command.parse_stage(SETS, dataset, raw_options, context.obj)
    max_sets = 0 if count_only else limit or DEFAULT_LIMIT
    results = search_sets(command, TerminalReporter(), include or [], without or [], max_sets)
    print_results(results, format, count_only=count_only)
