"""Generate docs/options.md from the commands' declarations. `make docs` runs it."""

import re
from collections.abc import Iterator
from typing import Any

from wordlore.builder.stages import STAGES
from wordlore.cli.app import create_command_tree
from wordlore.cli.options import get_section_title
from wordlore.core import paths
from wordlore.core.formatting import format_list

PAGE = paths.WORKFLOW.with_name("options.md")
_INTRODUCTION = """\
# Commands and options

Look up a flag here, or with `wordlore COMMAND --help`. `make docs` generates this page.

Every command takes `--dataset DIR`, the dataset directory (`data/build`), and all but `init` take
`--config FILE`, the [project file](projects.md). `init` takes the options of `build`.
A stage's command takes those marked with its name, without any prefix (`--sets-length` is
`wordlore sets --length`), and those from `--memory-limit` to `--temp-dir`. `ghost`, `sets` and
`jotto` also take word lists, the options of `ingest` and `normalise`, and `--format json`.
"""
_STAGE_PREFIXES = {get_section_title(stage): f"({stage.name}) " for stage in STAGES}


def walk_commands(group: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the full name, such as `hint ghost`, and the command of each leaf under `group`."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from walk_commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def _format_description(parameter: Any) -> str:
    text = re.sub(r"  \[default: (.*)\]$", r" Default: \1.", parameter.help or "")
    if isinstance(parameter.show_default, str):
        text += f" Default: {parameter.show_default}."
    elif parameter.default and not parameter.is_flag:
        text += f" Default: {parameter.default}."
    return _STAGE_PREFIXES.get(parameter.rich_help_panel, "") + text


def _format_row(parameter: Any) -> str:
    choices = "|".join(getattr(parameter.type, "choices", ()))
    value = "" if parameter.is_flag else f" {parameter.metavar or choices}"
    usage = "/".join(parameter.opts + parameter.secondary_opts) + value
    cells = (cell.replace("|", "\\|") for cell in (f"`{usage}`", _format_description(parameter)))
    return f"| {' | '.join(cells)} |"


def render_page() -> str:
    """Return the page. An option is described under the first command that takes it."""
    lines = [_INTRODUCTION]
    first_command_by_help: dict[str, str] = {}
    for name, command in walk_commands(create_command_tree()):
        if command.hidden:
            continue
        rows, repeated_flags = [], []
        for parameter in command.params:
            flag = parameter.opts[0]
            if parameter.param_type_name == "option" and flag not in ("--dataset", "--config"):
                first_command = first_command_by_help.setdefault(parameter.help, name)
                if first_command == name:
                    rows.append(_format_row(parameter))
                elif first_command != "build":
                    repeated_flags.append(f"`{flag}`")
        lines += [f"## `wordlore {name}`", "", command.help.partition("\n")[0], ""]
        if rows:
            lines += ["| Option | Description |", "|---|---|", *rows, ""]
        if repeated_flags:
            lines += [f"It also takes {format_list(repeated_flags)}, as above.", ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(render_page(), encoding="utf-8")
