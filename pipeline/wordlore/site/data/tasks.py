"""The tasks that write the site's data files. site/assets/lib/store.js documents their schemas.

Long lists are sharded in sorted order and the index stores each shard's first key, so a lookup
fetches a few small files regardless of the list's length.
"""

from collections.abc import Callable, Mapping

from wordlore.dataset.database import Database
from wordlore.site.data.anagram_classes import write_anagram_shards
from wordlore.site.data.definitions import write_definition_shards
from wordlore.site.data.puzzles import write_puzzle_file
from wordlore.site.data.words import write_fairness_shards, write_word_files
from wordlore.site.data_files import DataFiles
from wordlore.site.game_hooks import get_game_hooks
from wordlore.site.output import finish_file_task
from wordlore.site.redaction import open_redacted_connection
from wordlore.tasks.context import TaskContext


def prepare_candidates(context: TaskContext, options: object) -> str:
    """Create the tables that do not depend on the bans.

    Return a hash of the added words, which together with the ranks determine the rank keys.
    """
    return str(context.db.fetch_value("site/candidates"))


def write_words(context: TaskContext, options: object) -> object:
    return _run_writer(context, write_word_files)


def write_anagram_classes(context: TaskContext, options: object) -> object:
    return _run_writer(context, lambda db, files: {"letters": write_anagram_shards(db, files)})


def write_definitions(context: TaskContext, options: object) -> object:
    return _run_writer(context, lambda db, files: {"meanings": write_definition_shards(db, files)})


def write_fairness(context: TaskContext, options: object) -> object:
    return _run_writer(context, lambda db, files: {"fairness": write_fairness_shards(db, files)})


def write_puzzles(context: TaskContext, options: object) -> object:
    return _run_writer(context, write_puzzle_file)


def write_game_data(game_name: str, context: TaskContext, options: object) -> object:
    hooks = get_game_hooks()[game_name]
    return _run_writer(context, lambda db, files: {game_name: hooks.write_data(db, files)})


def _run_writer(
    context: TaskContext, writer: Callable[[Database, DataFiles], Mapping[str, object]]
) -> object:
    """Run `writer`, which returns index entries, on a redacted connection.

    Return a `FileTaskOutput` of those entries, plus the shard groups that the next run may reuse.
    """
    files = DataFiles(context)
    with open_redacted_connection(context.db) as db:
        db.run("site/word_views")
        index_entries = writer(db, files)
    output = finish_file_task(context, {**index_entries, "files": files.hashes})
    return {**output, "groups": files.groups}
