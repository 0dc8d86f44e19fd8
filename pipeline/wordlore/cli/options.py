"""Options that commands share, and Typer parameters generated from declared option sets."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer

from wordlore.builder.options import CHECKS, REVIEW
from wordlore.core.options import Option, format_flag, format_option_value
from wordlore.tasks.stage import AnyOptionSet, Stage

Function = TypeVar("Function", bound=Callable[..., None])

DatasetFlag = Annotated[Path, typer.Option(metavar="DIR", help="Dataset directory.")]
FormatFlag = Annotated[
    Literal["text", "json"], typer.Option("--format", case_sensitive=False, help="Output format.")
]


def add_options(
    *option_sets: AnyOptionSet, use_build_names: bool = False
) -> Callable[[Function], Function]:
    """Return a decorator that adds the options of `option_sets` to a command's signature.

    The command receives them as `**raw_options`, with None for those not passed. With
    `use_build_names`, they have their names in `build`, such as --sets-length for --length.
    """

    def decorate(command: Function) -> Function:
        signature = inspect.signature(command)
        declared_parameters = [
            parameter.replace(kind=parameter.KEYWORD_ONLY)
            for parameter in signature.parameters.values()
            if parameter.kind is not parameter.VAR_KEYWORD
        ]
        added_parameters = [
            _create_parameter(
                option,
                option.build_name if use_build_names else option.name,
                get_section_title(option_set),
            )
            for option_set in option_sets
            for option in option_set.declared_options
        ]
        parameters = [*added_parameters, *declared_parameters]
        command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        return command

    return decorate


def get_section_title(option_set: AnyOptionSet) -> str:
    """Return the heading under which `--help` lists the options of `option_set`."""
    if isinstance(option_set, Stage):
        return f"Options of the {option_set.name} stage"
    return "Check options" if option_set in (CHECKS, REVIEW) else "Execution options"


def _create_parameter(option: Option, name: str, section_title: str) -> inspect.Parameter:
    # Values stay strings: `Option.parse` validates them, for the Python API as well.
    value_type: Any = bool if option.kind is bool else list[str] if option.is_repeatable else str
    default = format_option_value(option.default) if option.kind is not bool else None
    help_text = option.help + (f"  [default: {default}]" if default else "")
    metavar = option.metavar or "|".join(option.choices) or ("N" if option.kind is int else None)
    if option.is_list:
        declaration = typer.Argument(metavar="FILE", help=help_text, show_default=False)
    else:
        negation = f"/{format_flag('no_' + name)}" if option.kind is bool else ""
        declaration = typer.Option(
            format_flag(name) + negation,
            metavar=metavar,
            help=help_text,
            show_default=False,
            rich_help_panel=section_title,
            autocompletion=_create_completer(option.choices) if option.choices else None,
        )
    annotation = Annotated[value_type | None, declaration]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _create_completer(choices: Sequence[str]) -> Callable[[], Sequence[str]]:
    return lambda: choices
