"""The API functions that build a dataset or report its status."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from wordlore.api.common import (
    PathArgument,
    WordList,
    add_word_lists,
    decode_result,
    locate_project,
)
from wordlore.core.reporting import Reporter

if TYPE_CHECKING:
    from wordlore.builder.command import Command
    from wordlore.builder.report import Report
    from wordlore.builder.status import Status


def build(
    *files: WordList,
    dataset: PathArgument | None = None,
    config: PathArgument | None = None,
    stages: str | Iterable[str] | None = None,
    **options: object,
) -> Path:
    """Build the dataset, like `wordlore build`, and return the path of its DuckDB file.

    Each of `files` is a path, an iterable of words, or a mapping of words to counts. `options` are
    the command's flags with underscores: `build("mots.txt", language="fr")`. `stages`, such as
    `["ghost"]`, limits the build to those stages and their dependencies.
    """
    from wordlore.builder.build import build
    from wordlore.builder.options import BUILD
    from wordlore.builder.status import get_status
    from wordlore.dataset.storage import get_database_path

    stage_names = [stages] if isinstance(stages, str) else stages
    command = _create_command(dataset, config, add_word_lists(options, files), stage_names)
    reporter = Reporter()
    if command.get_options(BUILD).dry_run:
        for stage in get_status(command, reporter).stages:
            reporter.note(stage.format_dry_run())
    else:
        build(command, reporter, is_brief=True)
    return get_database_path(command.dataset)


@decode_result
def check(
    *files: WordList,
    dataset: PathArgument | None = None,
    config: PathArgument | None = None,
    **options: object,
) -> Report:
    """Return what `build` would change with these arguments, and whether its checks would pass."""
    from wordlore.builder.build import check

    return check(_create_command(dataset, config, add_word_lists(options, files)), Reporter())


@decode_result
def status(dataset: PathArgument | None = None, *, config: PathArgument | None = None) -> Status:
    """Return the inputs and headline results of `dataset`, and which of its stages are stale."""
    from wordlore.builder.status import get_status

    command = _create_command(dataset, config, {})
    return get_status(command, Reporter(), must_exist=not command.config)


def _create_command(
    dataset: PathArgument | None,
    config: PathArgument | None,
    raw_options: Mapping[str, object],
    stage_names: Iterable[str] | None = None,
) -> Command:
    from wordlore.builder.command import Command

    directory, project = locate_project(dataset, config)
    return Command.parse_build(directory, raw_options, project, stage_names)
