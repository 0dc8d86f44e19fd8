"""The API for ad hoc set searches."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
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
    from wordlore.games.sets.query.find import FoundSets


@decode_result
def find_sets(
    *files: WordList,
    include: str | Iterable[str] = (),
    without: str | Iterable[str] = (),
    count_only: bool = False,
    limit: int | None = None,
    dataset: PathArgument | None = None,
    config: PathArgument | None = None,
    **options: object,
) -> list[FoundSets]:
    """Return, for each shape, the sets with the words `include` and none of the letters `without`.

    Each result has up to `limit` sets, or only counts if `count_only` is set. Nothing is stored.
    `files` are word lists, as in `build`, to search instead of the dataset's. `options` are those
    of `wordlore sets`, with underscores: `find_sets(words=4, include="fjord")`.
    """
    from wordlore.builder.command import Command
    from wordlore.core.options import parse_integer
    from wordlore.games.sets.options import DEFAULT_LIMIT, MAX_LIMIT
    from wordlore.games.sets.stage import SETS

    directory, project = locate_project(dataset, config)
    command = Command.parse_stage(SETS, directory, add_word_lists(options, files), project)
    words, letters = (
        [value] if isinstance(value, str) else list(value) for value in (include, without)
    )
    max_sets = parse_integer(DEFAULT_LIMIT if limit is None else limit, "limit", 0, MAX_LIMIT)
    return search_sets(command, Reporter(), words, letters, 0 if count_only else max_sets)


def search_sets(
    command: Command,
    reporter: Reporter,
    include: Sequence[str],
    without: Sequence[str],
    max_sets: int,
) -> list[FoundSets]:
    """Search the dataset or, if `command` sets a list option, a temporary build of its words."""
    from wordlore.builder.options import LIMITS
    from wordlore.games.sets.query import find
    from wordlore.games.sets.stage import SETS
    from wordlore.lexicon.stage import NORMALISE

    settings, options = command.get_run_settings(reporter), command.get_options(SETS)
    limits = command.get_options(LIMITS).get_limits(settings.thread_count)

    def search(dataset: Path) -> list[FoundSets]:
        search_settings = replace(settings, dataset=dataset)
        return find.find_sets(search_settings, options, limits, include, without, max_sets)

    if not command.has_list_options:
        return search(command.dataset)
    from wordlore.builder.build import query_temporary_build

    return query_temporary_build(replace(command, targets=(NORMALISE,)), reporter, search)
