"""`wordlore puzzle`, which prints a day's puzzles, and `wordlore puzzles`, which finds them all."""

from typing import Annotated, Literal

import typer

from wordlore.cli.building import add_stage_command
from wordlore.cli.help import format_examples
from wordlore.cli.options import DatasetFlag
from wordlore.cli.terminal import TerminalReporter, print_json, print_lines, use_utf8_for_pipes
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.games.puzzles.options import KINDS, MAX_DAYS, MAX_DIFFICULTY, AnswerMode
from wordlore.games.puzzles.stage import PUZZLES

#: The keys that --format json omits, for each value of --answers.
_OMITTED_FIELDS = {
    "include": (),
    "omit": ("answer", "ending", "traps"),
    "only": ("fragment", "clues", "scores", "difficulty"),
}

app = typer.Typer()

add_stage_command(
    app,
    PUZZLES,
    "Find the puzzles that have exactly one answer, and assign them to dates.",
    format_examples("puzzles", "puzzles --puzzle-seed 'Our club'", "puzzles --schedule pins.csv"),
)


@app.command(
    "puzzle",
    epilog=format_examples(
        "puzzle",
        "puzzle --kind ghost --date 2027-03-14",
        "puzzle --days 7 --format markdown --pin",
        "puzzle --days 28 --difficulty 4-5 --answers omit",
    ),
)
def print_puzzles(
    context: typer.Context,
    kind: Annotated[
        list[str] | None,
        typer.Option(metavar="|".join(KINDS), help="Puzzle kind. Repeatable.", show_default="all"),
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="First date.", show_default="today")
    ] = None,
    days: Annotated[
        int, typer.Option(min=1, max=MAX_DAYS, metavar="N", help="Number of days.")
    ] = 1,
    format: Annotated[
        Literal["text", "json", "markdown"],
        typer.Option(case_sensitive=False, help="Output format."),
    ] = "text",
    answers: Annotated[
        AnswerMode,
        typer.Option(case_sensitive=False, help="Print the answers last, not at all, or alone."),
    ] = "include",
    difficulty: Annotated[
        list[str] | None,
        typer.Option(
            metavar=f"1-{MAX_DIFFICULTY}",
            help="Print only the puzzles of this difficulty. Repeatable.",
            show_default="any",
        ),
    ] = None,
    pin: Annotated[
        bool,
        typer.Option(
            "--pin", help="Add these days to the schedule file, so that no edit changes them."
        ),
    ] = False,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Print the puzzles for one or more days, with the answers at the end.

    Markdown omits the secret word, which cannot be played on paper, unless --kind names it.
    """
    from wordlore.dataset.connect import open_dataset
    from wordlore.games.puzzles.queries import PuzzleFilter, fetch_puzzles

    selection = PuzzleFilter.parse(date, days, kind or (), difficulty or ())
    reporter = TerminalReporter()
    with open_dataset(dataset, PUZZLES) as db:
        puzzles = fetch_puzzles(db, selection, reporter)
        if pin:
            from wordlore.project.pinning import pin_puzzles

            pin_puzzles(db, dataset, context.obj, puzzles, reporter)
        if format == "markdown" and "secret" not in selection.kinds:
            puzzles = [puzzle for puzzle in puzzles if puzzle.kind != "secret"]
        if format == "json":
            print_json([_select_fields(puzzle, answers) for puzzle in puzzles])
        elif puzzles:
            from wordlore.site.puzzle_sheet import format_sheet

            use_utf8_for_pipes()
            print_lines(format_sheet(db, puzzles, answers, is_markdown=format == "markdown"))


def _select_fields(puzzle: object, answers: AnswerMode) -> dict[str, object]:
    omitted_names = _OMITTED_FIELDS[answers]
    return {name: value for name, value in vars(puzzle).items() if name not in omitted_names}
