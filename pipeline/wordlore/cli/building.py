"""Run a build and print its report, for `build` and for the command of each stage."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from wordlore.builder.options import BUILD_OPTION_SETS, LIMITS, OUTPUT, REVIEW, RUN
from wordlore.cli.exit_codes import exit_after_printing, print_error
from wordlore.cli.help import SectionedCommand
from wordlore.cli.options import DatasetFlag, add_options
from wordlore.cli.terminal import TerminalReporter, print_json, print_lines
from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.options import format_flag
from wordlore.core.paths import DEFAULT_DATASET
from wordlore.lexicon.stage import LIST_STAGES
from wordlore.tasks.stage import AnyOptionSet, AnyStage

if TYPE_CHECKING:
    from wordlore.builder.command import Command
    from wordlore.builder.report import Report

#: A rebuild prints at most this many lines, unless its warnings leave too few for the changes.
_MAX_REPORT_LINES = 12


def run_build(
    command: Command,
    *,
    is_json: bool,
    has_site: bool,
    is_quiet: bool = False,
    format_message: Callable[[str], str] = str,
) -> None:
    """Build `command` and print its report. If a check rejects the build, exit with 1.

    `format_message` is applied to each message and each line of a text report.
    """
    from wordlore.builder.build import build
    from wordlore.builder.report import BuildRejectedError

    reporter = TerminalReporter(is_quiet=is_quiet, format_message=format_message)
    try:
        report = build(command, reporter, is_brief=not is_json)
    except BuildRejectedError as error:
        print_error(f"Error: {format_message(str(error))}")
        report = error.report
    except WordloreError as error:
        raise error.with_message(format_message(str(error))) from None
    report_slowest_tasks(report, command, reporter)
    with exit_after_printing(is_negative=not report.is_ok):
        if is_json:
            print_json(report)
        elif report.is_ok and not is_quiet:
            lines = format_report_lines(report, command, reporter, has_site=has_site)
            print_lines(map(format_message, lines))


def report_slowest_tasks(report: Report, command: Command, reporter: TerminalReporter) -> None:
    """Print the slowest tasks of `report` if `command` has --verbose."""
    from wordlore.builder import report_format

    if command.get_options(RUN).verbose:
        for line in report_format.format_slowest_tasks(report):
            reporter.note(line)


def format_report_lines(
    report: Report, command: Command, reporter: TerminalReporter, *, has_site: bool
) -> list[str]:
    """Return the text report. Its changes come last and, without --verbose, are truncated."""
    from wordlore.builder import report_format

    lines, dataset = list(report.headlines), command.dataset
    if has_site:
        flag = "" if dataset == DEFAULT_DATASET else f" --dataset {shlex.quote(str(dataset))}"
        lines.append(f"The site is in {dataset / 'site'}. Preview it with: wordlore serve{flag}")
    remaining_lines = _MAX_REPORT_LINES - reporter.lines_printed - len(lines)
    max_lines = None if command.get_options(RUN).verbose else remaining_lines
    return [*lines, *report_format.format_changes(report, max_lines)]


def get_command_option_sets(stage: AnyStage, *, is_game: bool = False) -> tuple[AnyOptionSet, ...]:
    """Return the option sets of the command of `stage`.

    A game also takes word lists and --format. The site runs the checks, so it takes their options.
    """
    if is_game:
        return (stage, *LIST_STAGES, LIMITS, RUN, OUTPUT)
    return (stage, LIMITS, RUN, REVIEW) if stage.is_site else (stage, LIMITS, RUN)


def build_stage(
    context: typer.Context, stage: AnyStage, dataset: Path, raw_options: dict[str, Any]
) -> None:
    """Build `stage` and its dependencies for the command in `context`, and print the report."""
    from wordlore.builder.command import Command
    from wordlore.builder.stages import STAGES

    build_only_flags = {
        format_flag(option.build_name)
        for option_set in (*STAGES, *BUILD_OPTION_SETS)
        for option in option_set.declared_options
    } - {flag for parameter in context.command.params for flag in parameter.opts}

    def add_flag_hint(message: str) -> str:
        """Return `message` with a hint if it names a flag that this command does not take."""
        flags = re.findall(r"--[a-z-]+", re.sub("`wordlore [^`]*`", "", message))
        flags = [flag for flag in dict.fromkeys(flags) if flag in build_only_flags]
        return f"{message} (`wordlore build` takes {format_list(flags)}.)" if flags else message

    command = Command.parse_stage(stage, dataset, raw_options, context.obj)
    is_json = command.flags.get("format") == "json"  # The key in wordlore.toml is only for `build`.
    run_build(command, is_json=is_json, has_site=stage.is_site, format_message=add_flag_hint)


def add_stage_command(
    app: typer.Typer,
    stage: AnyStage,
    help_text: str,
    epilog: str,
    *,
    aliases: Sequence[str] = (),
    is_game: bool = False,
) -> None:
    """Add to `app` the command that builds `stage`, and a hidden one for each of `aliases`."""

    @add_options(*get_command_option_sets(stage, is_game=is_game))
    def run_stage_command(
        context: typer.Context, dataset: DatasetFlag = DEFAULT_DATASET, **raw_options: Any
    ) -> None:
        build_stage(context, stage, dataset, raw_options)

    for name in (stage.name, *aliases):
        app.command(
            name, cls=SectionedCommand, help=help_text, epilog=epilog, hidden=name in aliases
        )(run_stage_command)
