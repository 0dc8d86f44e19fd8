"""`BuildConfig`: every option of a build and the contents of every input file."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from wordlore.builder import stages
from wordlore.builder.input_files import FileReader, read_origins
from wordlore.core.errors import UsageError, WordloreError
from wordlore.core.formatting import format_list, format_truncated_list
from wordlore.core.options import Files, InputFile, Option, StoredFile, serialise_options
from wordlore.core.reporting import Reporter
from wordlore.tasks.stage import AnyOptionSet, Options, OptionSet
from wordlore.tasks.state import TaskState

#: Option values by their names in `build`. An absent option has its default value.
Values = Mapping[str, Any]
#: The name of the option that holds the word list.
LIST_OPTION = "files"


@dataclass(frozen=True)
class BuildConfig:
    #: An instance of the options class of each stage and each other stored option set.
    options: Mapping[AnyOptionSet, Any]

    def __getitem__(self, option_set: OptionSet[Options]) -> Options:
        return self.options[option_set]  # type: ignore[no-any-return]

    @property
    def files(self) -> dict[str, Files]:
        """The files of each option that has any, by the option's name in `build`."""
        return {
            option.build_name: files
            for option, values in self._list_options()
            if option.load and (files := getattr(values, option.name))
        }

    def get_values(self, names: Collection[str]) -> dict[str, Any]:
        """Return the value of each option whose name in `build` is in `names`."""
        return {
            option.build_name: getattr(values, option.name)
            for option, values in self._list_options()
            if option.build_name in names
        }

    def serialise_values(self, names: Collection[str]) -> list[dict[str, Any]]:
        """Return the values of `get_values` in JSON-serialisable form."""
        return [
            serialise_options([option], values)
            for option, values in self._list_options()
            if option.build_name in names
        ]

    def serialise_stored(self) -> dict[str, dict[str, Any]]:
        """Return the options that the dataset stores, by the name of their option set."""
        return {
            option_set.name: serialise_options(
                (option for option in option_set.declared_options if option.is_remembered), values
            )
            for option_set, values in self.options.items()
        }

    def _list_options(self) -> list[tuple[Option, Any]]:
        return [
            (option, values)
            for option_set, values in self.options.items()
            for option in option_set.declared_options
        ]


class MergedValues(NamedTuple):
    values: dict[str, Any]
    #: The stored options that were discarded because they describe another word list.
    not_inherited: list[str]


def resolve_config(
    flags: Values,
    project_values: Values | None,
    forgotten_names: Collection[str],
    state: TaskState,
    dataset: Path,
    reporter: Reporter,
) -> BuildConfig:
    """Merge and validate the options, and read the present contents of every file they name."""
    options, option_sets = stages.get_all_options(), stages.get_stored_option_sets()
    stored_values = state.get_stored_values(option_sets)
    values, not_inherited = merge_values(flags, project_values, stored_values, forgotten_names)
    if not_inherited:
        labels = format_list(options[name].label for name in not_inherited)
        reporter.note(f"This is a new list, so it does not inherit {labels}.")
    reader = FileReader(state.read_stored_file, read_origins(dataset, stored_values))
    for name, option in options.items():
        if option.load:
            try:
                values[name] = reader.read_files(option, values.get(name, ()))
            except WordloreError as error:
                prefix = "wordlore.toml: " if project_values else ""
                raise error.with_message(f"{prefix}{error}") from None
            if option.load_default and not values[name]:
                values[name] = option.load_default()
    _report_stored_copies(reader, reporter, is_project=project_values is not None)
    config = BuildConfig(
        {option_set: create_options(option_set, values) for option_set in option_sets}
    )
    _validate_options(config, state)
    return config


def merge_values(
    flags: Values,
    project_values: Values | None,
    stored_values: Values,
    forgotten_names: Collection[str] = (),
) -> MergedValues:
    """Apply `flags` over `project_values` or, outside a project, over `stored_values`."""
    overridden_names = {*flags, *_find_conflicting_options(flags)}
    if project_values is not None:
        return MergedValues({**_omit_keys(project_values, overridden_names), **flags}, [])
    inherited = _omit_keys(stored_values, {*overridden_names, *forgotten_names})
    is_new_list = LIST_OPTION not in inherited and not is_same_list(
        stored_values.get(LIST_OPTION, ()), flags.get(LIST_OPTION, ())
    )
    options = stages.get_all_options()
    not_inherited = [name for name in inherited if is_new_list and options[name].describes_list]
    return MergedValues({**_omit_keys(inherited, not_inherited), **flags}, not_inherited)


def is_same_list(
    old_files: Iterable[StoredFile], new_files: Collection[InputFile | StoredFile]
) -> bool:
    """Return whether any old file has the name or the contents of any new file."""
    return any(
        old.name == new.name or old.sha256 == new.sha256 for old in old_files for new in new_files
    )


def create_options(option_set: OptionSet[Options], values: Values) -> Options:
    """Instantiate the options class of `option_set` from `values`."""
    options = [option for option in option_set.declared_options if option.build_name in values]
    with _classify_as_usage_error():
        return option_set.options_class(
            **{option.name: values[option.build_name] for option in options}
        )


def load_flag_files(flags: Values) -> dict[str, Any]:
    """Return `flags` with their files loaded. Each must exist, and a pipe is read only once."""

    def reject_stored_file(file: StoredFile) -> InputFile:
        raise AssertionError(f"A flag cannot name the stored copy of {file.name}.")

    options, reader = stages.get_all_options(), FileReader(reject_stored_file, {})
    return {
        name: reader.read_files(options[name], value) if options[name].load else value
        for name, value in flags.items()
    }


def _omit_keys(values: Values, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


def _find_conflicting_options(names: Collection[str]) -> set[str]:
    """Return the options that are mutually exclusive with any of `names`."""
    return {
        other.build_name
        for stage in stages.STAGES
        for option in stage.declared_options
        if option.build_name in names
        for other in stage.declared_options
        if other.name in option.conflicts_with
    }


def _validate_options(config: BuildConfig, state: TaskState) -> None:
    """Validate the options of every stage, including those that are not selected.

    Validators may import slow libraries, so they are skipped for options that are known to be
    valid: a stage's defaults, and a `config` that equals the one in `state`.
    """
    non_defaults = {
        stage: serialise_options(stage.declared_options, config[stage]) for stage in stages.STAGES
    }
    if all(values == state.get_used_options(stage) for stage, values in non_defaults.items()):
        return
    all_options = {stage.name: config[stage] for stage in stages.STAGES}
    for stage in stages.STAGES:
        if non_defaults[stage]:
            with _classify_as_usage_error():
                stage.validate_options(config[stage], all_options)


@contextmanager
def _classify_as_usage_error() -> Iterator[None]:
    """Reraise a validator's `WordloreError` as `UsageError`, unless it has a specific class."""
    try:
        yield
    except WordloreError as error:
        raise (UsageError(str(error)) if type(error) is WordloreError else error) from None


def _report_stored_copies(reader: FileReader, reporter: Reporter, *, is_project: bool) -> None:
    if names := list(dict.fromkeys(reader.missing_names)):
        message = (
            f"Cannot find {format_truncated_list(names)}; using the copy stored in the dataset."
        )
        if is_project:
            reporter.warn(
                f"{message} A fresh clone of the project will not build: see wordlore.toml."
            )
        else:
            reporter.note(message)
    if names := list(dict.fromkeys(reader.unlocated_names)):
        reporter.note(
            f"The path of {format_truncated_list(names)} is unknown; using the copy stored in the "
            "dataset. Pass the file once more, and later builds will reread it."
        )
