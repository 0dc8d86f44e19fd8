"""The static table of commands, from which `wordlore --help` is printed without importing any."""

from typing import NamedTuple


class CommandEntry(NamedTuple):
    name: str
    #: The module in `wordlore.cli` that declares it, or None for a group with a command per game.
    module: str | None
    summary: str


COMMAND_SECTIONS = {
    "Build": (
        CommandEntry("build", "commands.build", "Solve every game and build the site."),
        CommandEntry("serve", "commands.site", "Preview the site locally."),
        CommandEntry("check", "commands.build", "Test a build without publishing it."),
        CommandEntry("status", "commands.build", "Show a dataset's inputs and stale stages."),
        CommandEntry("init", "commands.build", "Create wordlore.toml and a CI workflow."),
    ),
    "Query": (
        CommandEntry("sql", "commands.query", "Run a read-only SQL query."),
        CommandEntry("lookup", "commands.lookup", "Show why a word is accepted or rejected."),
        CommandEntry("words", "commands.words", "Print the word list."),
        CommandEntry("diff", "commands.query", "Compare two builds or datasets."),
        CommandEntry("export", "commands.query", "Write the tables as Parquet or CSV."),
    ),
    "Play": (
        CommandEntry("play", None, "Play a game in the terminal."),
        CommandEntry("hint", None, "Get a hint for a game in progress."),
        CommandEntry("puzzle", "commands.puzzles", "Print the daily puzzles."),
        CommandEntry("match", "ghost", "Play computers against each other at Ghost."),
    ),
    "Build one stage": (
        CommandEntry("ingest", "commands.lexicon", "Read word lists."),
        CommandEntry("normalise", "commands.lexicon", "Normalise entries into words."),
        CommandEntry("definitions", "commands.lexicon", "Load definitions."),
        CommandEntry("fair", "commands.lexicon", "Find the words suitable as secrets."),
        CommandEntry("ghost", "ghost", "Solve Ghost."),
        CommandEntry("sets", "commands.sets", "Find word sets with no repeated letter."),
        CommandEntry("jotto", "jotto", "Compute Jotto strategies."),
        CommandEntry("puzzles", "commands.puzzles", "Find all puzzles with a unique answer."),
        CommandEntry("site", "commands.site", "Build the static site."),
    ),
}
COMMANDS = {entry.name: entry for section in COMMAND_SECTIONS.values() for entry in section}
