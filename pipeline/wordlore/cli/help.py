"""The layout of `--help`. Typer's own panels need rich, which would double the start-up time."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from wordlore.cli.command_table import COMMAND_SECTIONS

_COMMON_SECTION = "Common options"
#: Listed in the first section, with the options that have no `rich_help_panel`.
_COMMON_FLAGS = {"--language", "--exclude", "--format", "--dry-run", "--quiet", "--verbose"}


def format_examples(*commands: str) -> str:
    """Return a help epilog that lists `commands`."""
    return "\b\nExamples:\n" + "\n".join(f"  wordlore {command}" for command in commands)


class RootGroup(TyperGroup):
    """Lists the commands by task, from the command table."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(len(entry.name) for entries in COMMAND_SECTIONS.values() for entry in entries)
        for title, entries in COMMAND_SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(entry.name.ljust(width), entry.summary) for entry in entries])


class SectionedCommand(TyperCommand):
    """Lists the common options first, then the others under their `rich_help_panel`."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], _COMMON_SECTION: []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                sections.setdefault(_get_section_title(parameter), []).append(record)
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def _get_section_title(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return "Arguments"
    if parameter.opts[0] in _COMMON_FLAGS or not parameter.rich_help_panel:
        return _COMMON_SECTION
    return str(parameter.rich_help_panel)
