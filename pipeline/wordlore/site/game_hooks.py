"""The interface between the site and a game: `HOOKS` in `wordlore.site.games.<game>`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module

from wordlore.dataset.database import Database
from wordlore.games.registry import GAMES
from wordlore.site.data_files import DataFiles
from wordlore.tasks.context import TaskContext

#: In display order.
GAME_NAMES = sorted(game.name for game in GAMES)


@dataclass(frozen=True)
class GameHooks:
    """What a game adds to the site, apart from its page templates."""

    #: Writes the game's data files and returns its entry in the index. The files are cached, so it
    #: may read only the game's tables and the words that the game's stage reads.
    write_data: Callable[[Database, DataFiles], Mapping[str, object]] = lambda db, files: {}
    #: Returns Jinja globals, in addition to the game's settings and `fetch_rows`.
    get_template_variables: Callable[[Database], Mapping[str, object]] = lambda db: {}
    #: Returns what the lookup shows for anagram classes, as (sorted letters, kind, JSON value).
    fetch_anagram_facts: Callable[[Database], Iterable[tuple[str, str, str]]] = lambda db: ()
    #: The work tables that its examples and query links read. The DuckDB download includes them.
    exported_work_tables: tuple[str, ...] = ()
    #: Creates temporary views that shadow any tables that must not be exported as stored.
    create_export_views: Callable[[Database], object] = lambda db: None
    #: By table name: the unique key by which its downloads are sorted, instead of by all columns.
    sort_keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: Creates the `site_work` tables that its pages and data files read.
    create_work_tables: Callable[[Database], object] = lambda db: None


def get_game_hooks() -> dict[str, GameHooks]:
    """Return the hooks of each registered game, by game name."""
    return {game.name: import_module(f"wordlore.site.games.{game.name}").HOOKS for game in GAMES}


def prepare_game_tables(game_name: str, context: TaskContext, options: object) -> None:
    get_game_hooks()[game_name].create_work_tables(context.db)
