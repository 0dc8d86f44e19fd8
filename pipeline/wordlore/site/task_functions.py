"""The functions of the site's tasks. Each imports its module locally, so `--help` stays fast."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from wordlore.site.options import SiteOptions

if TYPE_CHECKING:
    from wordlore.tasks.context import TaskContext


def validate_options(options: SiteOptions, all_options: Mapping[str, Any]) -> None:
    from wordlore.site import validation

    validation.validate_options(options, all_options)


def store_pattern_matches(context: TaskContext, options: object) -> None:
    from wordlore.site import redaction

    redaction.store_pattern_matches(context, options)


def store_withheld_texts(context: TaskContext, options: object) -> None:
    from wordlore.site import redaction

    redaction.store_withheld_texts(context, options)


def redact_definitions(context: TaskContext, options: object) -> None:
    from wordlore.site import redaction

    redaction.redact_definitions(context, options)


def prepare_candidates(context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.prepare_candidates(context, options)


def prepare_game_tables(game: str, context: TaskContext, options: object) -> None:
    from wordlore.site import game_hooks

    game_hooks.prepare_game_tables(game, context, options)


def write_words(context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.write_words(context, options)


def write_anagram_classes(context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.write_anagram_classes(context, options)


def write_definitions(context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.write_definitions(context, options)


def write_fairness(context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.write_fairness(context, options)


def write_puzzles(context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.write_puzzles(context, options)


def write_game_data(name: str, context: TaskContext, options: object) -> object:
    from wordlore.site.data import tasks

    return tasks.write_game_data(name, context, options)


def write_scripts(context: TaskContext, options: SiteOptions) -> object:
    from wordlore.site.pages import assets

    return assets.write_scripts(context, options)


def run_word_examples(context: TaskContext, options: object) -> object:
    from wordlore.site.pages import example_results

    return example_results.run_word_examples(context, options)


def run_examples(context: TaskContext, options: SiteOptions) -> object:
    from wordlore.site.pages import example_results

    return example_results.run_examples(context, options)


def find_changes(context: TaskContext[Any], options: SiteOptions) -> object:
    from wordlore.site.pages import changes

    return changes.find_changes(context, options)


def write_console(context: TaskContext, options: SiteOptions) -> object:
    from wordlore.site.downloads import console

    return console.write_console(context, options)


def write_database_files(context: TaskContext, options: SiteOptions) -> object:
    from wordlore.site.downloads import tasks

    return tasks.write_database_files(context, options)


def select_formats(context: TaskContext, options: SiteOptions) -> object:
    from wordlore.site.downloads import tasks

    return tasks.select_formats(context, options)


def write_table_downloads(
    names: Sequence[str], context: TaskContext, options: SiteOptions
) -> object:
    from wordlore.site.downloads import tasks

    return tasks.write_table_downloads(names, context, options)


def write_word_lists(context: TaskContext, options: SiteOptions) -> object:
    from wordlore.site.downloads import tasks

    return tasks.write_word_lists(context, options)
