"""A fast pipeline for engine tests: the real list stages, a toy game and a toy site.

Run as a module, it is the `wordlore` command with these stages. TOY_FAILURE_MODE selects what the
site task does after it writes its pages: `fail`; `wait` for a line on standard input; or `late`,
which raises SIGINT during the final renames.
"""

import os
import signal
import sys
from dataclasses import dataclass

from wordlore.core.errors import WordloreError
from wordlore.core.options import declare_option
from wordlore.dataset import atomic_replace
from wordlore.dataset.outputs import HEADER, MARKER
from wordlore.lexicon.stage import ENTRIES, INGEST, NORMALISE, WORDS
from wordlore.tasks.stage import Stage
from wordlore.tasks.task import Task


@dataclass(frozen=True)
class GameOptions:
    length: int = declare_option(3, "Minimum length.", bounds=(1, 9), build_name="game_length")
    padding_rows: int = declare_option(0, "Rows that only increase the file size.")


@dataclass(frozen=True)
class SiteOptions:
    site_name: str = declare_option("Toy", "The site's name.")


def create_game_tables(context, options):
    context.db.connection.execute(
        f"""
        create table game_work.padding as
        select md5(range::text) from range({options.padding_rows});
        create table game as select word from words where length >= {options.length} order by 1;
        comment on column game.word is 'A word that counts.';
        create view game_view as from game;
        create macro shout(text) as upper(text);
        """
    )


def write_site(context, options):
    words = [word for (word,) in context.db.connection.execute("from game").fetchall()]
    for name in ("docs", "site"):
        directory = context.staging_directory / name
        (directory / "words").mkdir(parents=True)
        (directory / MARKER).write_text("toy")
        (directory / "index").write_text(f"{options.site_name}: {' '.join(words)}")
        for word in words:
            (directory / "words" / word).write_text(word)
    config_text = f"{HEADER}site_name: {options.site_name}\n"
    (context.staging_directory / "mkdocs.yml").write_text(config_text)
    (context.temp_directory / "work").write_text("in progress")
    inject_failure(os.environ.get("TOY_FAILURE_MODE"))


def inject_failure(mode):
    if mode == "fail":
        raise WordloreError("The toy broke.")
    if mode == "late":
        rename = atomic_replace._move_into_position
        atomic_replace._move_into_position = lambda *paths: (
            rename(*paths),
            signal.raise_signal(signal.SIGINT),
        )
    if mode == "wait":
        print("waiting", flush=True)
        sys.stdin.readline()


GAME_TASK = Task(
    "game",
    create_game_tables,
    (WORDS,),
    public_relations=("game", "game_view", "shout"),
    work_relations=("padding",),
)
SITE_TASK = Task(
    "site", write_site, (ENTRIES, WORDS, GAME_TASK), writes_files=True, runs_after_checks=True
)
GAME = Stage("game", GameOptions, (GAME_TASK,))
SITE = Stage(
    "site", SiteOptions, (SITE_TASK,), is_site=True, output_paths=("docs", "site", "mkdocs.yml")
)
STAGES = (INGEST, NORMALISE, GAME, SITE)

if __name__ == "__main__":
    import wordlore.builder.stages

    wordlore.builder.stages.STAGES = STAGES
    from wordlore.cli.main import main

    main()
