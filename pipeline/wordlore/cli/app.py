"""Assemble the `wordlore` command from the command table, and run one command line."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperOption

from wordlore.cli import signals
from wordlore.cli.command_table import COMMANDS
from wordlore.cli.exit_codes import ExitCode, report_failure, report_usage_error
from wordlore.cli.help import RootGroup, format_examples
from wordlore.core.errors import WordloreError
from wordlore.core.paths import PROJECT_FILE
from wordlore.core.version import __version__

#: A game's module adds its command to one of these groups by defining a `Typer` of that name.
_GROUPS = {name: entry for name, entry in COMMANDS.items() if not entry.module}
_ALL_MODULES = tuple(dict.fromkeys(entry.module for entry in COMMANDS.values() if entry.module))


def run_command_line(arguments: Sequence[str]) -> int:
    """Run `wordlore` with `arguments`, report any expected failure, and return the exit code."""
    try:
        create_command_tree(_select_modules(arguments)).main(arguments, prog_name="wordlore")
    except (WordloreError, OSError) as error:
        return report_failure(error, arguments)
    except SystemExit as exit_request:
        # Typer exits while it handles the exception, if any, that ended the command.
        cause = exit_request.__context__
        if isinstance(cause, typer.TyperException):
            return report_usage_error(cause.format_message(), arguments)
        if isinstance(cause, BrokenPipeError):
            return ExitCode.SUCCESS
        if exit_request.code and (signals.was_stopped or isinstance(cause, typer.Abort)):
            return report_failure(KeyboardInterrupt(), arguments)
        return int(exit_request.code or 0)
    return ExitCode.SUCCESS


def create_command_tree(module_names: Iterable[str] = _ALL_MODULES) -> Any:
    """Return the root command, with the commands that `module_names` declare."""
    root: Any = typer.main.get_command(_create_app(module_names))
    commands = [root]
    for command in commands:
        commands += getattr(command, "commands", {}).values()
        if command.name != "init" and any(option.name == "dataset" for option in command.params):
            command.params.append(_create_config_option())
    for name in COMMANDS.keys() & root.commands.keys():
        root.commands[name].short_help = COMMANDS[name].summary  # Shown by shell completion.
    return root


def _select_modules(arguments: Sequence[str]) -> Sequence[str]:
    """Return only the modules that `arguments` need, to start quickly; all if that is unknown."""
    name = next((argument for argument in arguments if argument not in _GROUPS), "")
    if name in ("--help", "-h", "--version") and name == arguments[0]:
        return []
    module_name = COMMANDS[name].module if name in COMMANDS else None
    return [module_name] if module_name else _ALL_MODULES


def _create_app(module_names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        cls=RootGroup,
        callback=_declare_root_options,
        help="Solve Ghost, Jotto and the five-words puzzle for any word list.",
        epilog=format_examples(
            "build", "serve", "sets words.txt", "hint ghost gho", "sql 'from word_sets limit 5'"
        ),
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    modules = {name: import_module(f"wordlore.cli.{name}") for name in module_names}
    for module in modules.values():
        app.add_typer(module.app)
    for verb, entry in _GROUPS.items():
        games = [name for name, module in modules.items() if hasattr(module, verb)]
        epilog = format_examples(*(f"{verb} {game}" for game in games))
        group = typer.Typer(name=verb, help=entry.summary, epilog=epilog, no_args_is_help=True)
        for game in games:
            group.add_typer(getattr(modules[game], verb))
        app.add_typer(group)
    return app


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"wordlore {__version__}")
        raise typer.Exit


def _declare_root_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _create_config_option() -> TyperOption:
    return TyperOption(
        param_decls=["--config"],
        metavar="FILE",
        help=f"Project file.  [default: {PROJECT_FILE}, if it exists]",
        callback=_load_config,
        is_eager=True,
        expose_value=False,
    )


def _load_config(context: Any, _option: Any, path: str | None) -> None:
    """Store the project file as `context.obj`, and make its dataset the default of --dataset."""
    is_completing = context.resilient_parsing
    if is_completing or (path is None and not PROJECT_FILE.exists()):
        return
    from wordlore.project.config import find_config  # It imports every stage's options.

    if config := find_config(path):
        context.obj, context.default_map = config, {"dataset": config.dataset}
