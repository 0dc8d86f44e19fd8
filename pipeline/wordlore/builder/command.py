"""`Command`: the flags, project file and target stages of one invocation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from wordlore.builder import stages
from wordlore.builder.config import create_options, merge_values
from wordlore.builder.options import BUILD, BUILD_OPTION_SETS, RUN
from wordlore.core.errors import UsageError
from wordlore.core.formatting import format_list
from wordlore.core.options import format_flag, parse_options
from wordlore.core.reporting import Reporter
from wordlore.lexicon.stage import LIST_STAGES
from wordlore.tasks.stage import AnyOptionSet, AnyStage, Options, OptionSet, RunSettings


class ProjectFile(Protocol):
    """What the builder needs from `wordlore.toml`, which a higher layer reads."""

    @property
    def values(self) -> Mapping[str, Any]:
        """The raw values, by each option's name in `build`."""

    def parse_values(self) -> dict[str, Any]:
        """Return the validated values, with paths relative to the working directory."""


@dataclass(frozen=True)
class Command:
    dataset: Path
    #: By each option's name in `build`. The values are validated, but no file is read yet.
    flags: Mapping[str, Any]
    config: ProjectFile | None = None
    #: The stages to build, with their dependencies. None means a full build.
    targets: tuple[AnyStage, ...] | None = None

    @classmethod
    def parse_build(
        cls,
        dataset: Path,
        raw_options: Mapping[str, Any],
        config: ProjectFile | None = None,
        stage_names: Iterable[str] | None = None,
    ) -> "Command":
        """Parse the options of `build`. A value of None in `raw_options` means not given."""
        options = stages.get_all_options()
        _require_valid_names(_list_given_names(raw_options), options, "given")
        targets = None if stage_names is None else _find_stages(list(stage_names))
        flags = parse_options(options.values(), raw_options, in_build=True)
        return cls(dataset, flags, config, targets)

    @classmethod
    def parse_stage(
        cls,
        stage: AnyStage,
        dataset: Path,
        raw_options: Mapping[str, Any],
        config: ProjectFile | None = None,
    ) -> "Command":
        """Parse the options of the command of `stage`, which uses the stage's own option names."""
        option_sets: list[AnyOptionSet] = [*BUILD_OPTION_SETS, *LIST_STAGES, stage]
        options = {
            option.name: option
            for option_set in option_sets
            for option in option_set.declared_options
        }
        _require_valid_names(_list_given_names(raw_options), options, "given")
        flags = parse_options(options.values(), raw_options)
        build_names = {option.name: option.build_name for option in stage.declared_options}
        flags["forget"] = tuple(
            build_names.get(_normalise_name(name), name) for name in flags.get("forget", ())
        )
        return cls(dataset, flags, config, (stage,))

    @cached_property
    def project_values(self) -> dict[str, Any] | None:
        return self.config.parse_values() if self.config else None

    @property
    def has_list_options(self) -> bool:
        """Whether a flag names a word list, or sets how one is read or normalised."""
        options = (option for stage in LIST_STAGES for option in stage.declared_options)
        return any(option.build_name in self.flags for option in options)

    def get_options(self, option_set: OptionSet[Options]) -> Options:
        """Return the options of `option_set`, without loading files or reading stored values."""
        return create_options(option_set, merge_values(self.flags, self.project_values, {}).values)

    def get_run_settings(self, reporter: Reporter) -> RunSettings:
        options = self.get_options(RUN)
        return RunSettings(self.dataset, reporter, options.threads, options.temp_dir)

    def get_forgotten_names(self) -> set[str]:
        """Return the names of the stored options that --forget or --reset discards."""
        build_names = {
            _normalise_name(option.key): option.build_name
            for option_set in stages.get_stored_option_sets()
            for option in option_set.declared_options
        }
        arguments = map(_normalise_name, self.get_options(RUN).forget)
        names = {build_names.get(argument, argument) for argument in arguments}
        _require_valid_names(names, build_names.values(), "forgotten")
        return set(build_names.values()) if self.get_options(BUILD).reset else names


def _find_stages(names: list[str]) -> tuple[AnyStage, ...]:
    stages_by_name = {stage.name: stage for stage in stages.STAGES}
    if not (names and set(names) <= stages_by_name.keys()):
        raise UsageError(f"stages takes some of {format_list(stages_by_name)}, not {names!r}.")
    return tuple(stages_by_name[name] for name in names)


def _list_given_names(raw_options: Mapping[str, Any]) -> list[str]:
    return [name for name, value in raw_options.items() if value is not None]


def _normalise_name(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def _require_valid_names(names: Iterable[str], valid_names: Iterable[str], verb: str) -> None:
    if unknown_names := sorted(set(names) - set(valid_names)):
        raise UsageError(
            f"{format_flag(unknown_names[0])} is not an option that can be {verb} here. See --help."
        )
