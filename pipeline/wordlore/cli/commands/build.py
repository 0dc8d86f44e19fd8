"""`wordlore build`, `check`, `status` and `init`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from wordlore.builder.options import BUILD, BUILD_OPTION_SETS, CHECK_OPTION_SETS, OUTPUT
from wordlore.builder.stages import STAGES
from wordlore.cli.building import report_slowest_tasks, run_build
from wordlore.cli.exit_codes import exit_after_printing
from wordlore.cli.help import SectionedCommand, format_examples
from wordlore.cli.options import DatasetFlag, FormatFlag, add_options
from wordlore.cli.terminal import TerminalReporter, format_columns, print_json, print_lines
from wordlore.core.formatting import format_list
from wordlore.core.options import format_option_value
from wordlore.core.paths import DEFAULT_DATASET

if TYPE_CHECKING:
    from wordlore.builder.status import Status

app = typer.Typer()


@app.command(
    "build",
    cls=SectionedCommand,
    epilog=format_examples(
        "build",
        "build mots.txt --language fr --dataset french",
        "build --min-length 3 --site-name 'Our club'",
        "build --dry-run",
    ),
)
@add_options(*STAGES, *BUILD_OPTION_SETS, use_build_names=True)
def run_build_command(
    context: typer.Context, dataset: DatasetFlag = DEFAULT_DATASET, **raw_options: Any
) -> None:
    """Solve every game for a word list, and build its site.

    It rereads the input files and reruns only the stale tasks. Options default to those in
    wordlore.toml or, without that file, to those stored in the dataset.
    """
    from wordlore.builder.command import Command

    command = Command.parse_build(dataset, raw_options, context.obj)
    options, is_json = command.get_options(BUILD), command.get_options(OUTPUT).format == "json"
    if not options.dry_run:
        run_build(command, is_json=is_json, has_site=options.site, is_quiet=options.quiet)
        return
    from wordlore.builder.status import get_status

    status = get_status(command, TerminalReporter(is_quiet=options.quiet))
    if is_json:
        print_json(status)
    else:
        print_lines(stage.format_dry_run() for stage in status.stages)


@app.command(
    "check",
    cls=SectionedCommand,
    epilog=format_examples("check", "check --check checks --strict --format markdown"),
)
@add_options(*STAGES, *CHECK_OPTION_SETS, use_build_names=True)
def run_check_command(
    context: typer.Context,
    format: Annotated[
        Literal["text", "markdown", "json"],
        typer.Option(case_sensitive=False, help="Output format of the changes and the checks."),
    ] = "text",
    dataset: DatasetFlag = DEFAULT_DATASET,
    **raw_options: Any,
) -> None:
    """Show what a build would change and whether it passes its checks, and publish nothing.

    It takes the arguments of build, and exits with 1 if the build would be rejected.
    """
    from wordlore.builder import build, report_format
    from wordlore.builder.command import Command

    command = Command.parse_build(dataset, raw_options, context.obj)
    reporter = TerminalReporter(is_quiet=command.get_options(BUILD).quiet)
    report = build.check(command, reporter, is_brief=format != "json")
    report_slowest_tasks(report, command, reporter)
    with exit_after_printing(is_negative=not report.is_ok):
        if format == "json":
            print_json(report)
        elif format == "markdown":
            print_lines(report_format.format_markdown(report))
        else:
            print_lines(report_format.format_text(report))


@app.command("status", epilog=format_examples("status", "status --format json"))
def run_status_command(
    context: typer.Context,
    format: FormatFlag = "text",
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if a stage is out of date.")
    ] = False,
    dataset: DatasetFlag = DEFAULT_DATASET,
) -> None:
    """Show the dataset's inputs, its headline results, and which stages are out of date."""
    from wordlore.builder.command import Command
    from wordlore.builder.status import get_status

    command = Command.parse_build(dataset, {}, context.obj)
    status = get_status(command, TerminalReporter(), must_exist=not command.config)
    with exit_after_printing(is_negative=exit_code and not status.is_current):
        if format == "json":
            print_json(status)
        else:
            print_lines(_format_status(status))


def _format_status(status: "Status") -> Iterator[str]:
    if not status.version:
        yield f"There is no dataset in {status.dataset} yet. Run `wordlore build`."
        return
    yield f"{status.dataset} was built by Wordlore {status.version}, from:"
    rows = [(file.option, f"{file.name} ({file.sha256[:12]})") for file in status.files]
    rows += [(key, format_option_value(value) or "") for key, value in status.options.items()]
    yield from format_columns(rows, indent="  ")
    yield from ["", *status.headlines, ""]
    yield from format_columns(
        [
            (stage.name, f"out of date: {stage.reason}" if stage.reason else "current")
            for stage in status.stages
        ]
    )
    if not status.is_current:
        yield "Run `wordlore build` to update the dataset."
    if status.not_in_config:
        keys = format_list(status.not_in_config)
        yield f"The next build resets {keys}, which the last build set but wordlore.toml does not."


@app.command(
    "init",
    cls=SectionedCommand,
    epilog=format_examples("init", "init mots.txt --language fr --exclude banned.txt"),
)
@add_options(*STAGES, *BUILD_OPTION_SETS, use_build_names=True)
def run_init_command(dataset: DatasetFlag = DEFAULT_DATASET, **raw_options: Any) -> None:
    """Create a project here: wordlore.toml, a .gitignore and a GitHub Pages workflow.

    The options are written to wordlore.toml, with a random puzzle-seed. No file is overwritten.
    """
    from wordlore.project.scaffold import create_project

    print_lines([*create_project(raw_options, dataset), "Next: wordlore build"])
