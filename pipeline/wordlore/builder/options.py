"""The option sets that belong to no stage."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wordlore.builder.check_files import load_checks
from wordlore.core.options import Files, declare_option
from wordlore.core.resources import DEFAULT_MEMORY, ResourceLimits, parse_memory_limit
from wordlore.tasks.stage import OptionSet


@dataclass(frozen=True)
class RunOptions:
    """Every stage's command takes these. They are not stored."""

    forget: tuple[str, ...] = declare_option(
        (), "Reset one stored option to its default.", metavar="OPTION"
    )
    force: bool = declare_option(False, "Run even if nothing has changed.")
    verbose: bool = declare_option(
        False, "Also report how each file was parsed, and what was cached."
    )
    threads: int | None = declare_option(
        None, "Threads to use.  [default: every core]", bounds=(1, 1024)
    )
    temp_dir: Path | None = declare_option(
        None, "Directory for temporary files.  [default: the dataset]", metavar="DIR"
    )


@dataclass(frozen=True)
class LimitOptions:
    """These apply to every stage and are stored, but change no result."""

    memory_limit: str | None = declare_option(
        None,
        "DuckDB's memory limit, such as 64MB. The excess spills to disk.  [default: 600MB]",
        metavar="SIZE",
    )

    def __post_init__(self) -> None:
        if self.memory_limit is not None:
            parse_memory_limit(self.memory_limit)

    def get_limits(self, cores: int) -> ResourceLimits:
        limit = self.memory_limit
        return ResourceLimits(DEFAULT_MEMORY if limit is None else parse_memory_limit(limit), cores)


@dataclass(frozen=True)
class CheckOptions:
    """These are stored, but change no result."""

    check: Files = declare_option(
        (),
        "A .sql file or a directory of them. The build fails if one returns rows. May be repeated.",
        metavar="PATH",
        load=load_checks,
    )


@dataclass(frozen=True)
class ReviewOptions:
    """Every command that runs the checks takes these. They are not stored."""

    strict: bool = declare_option(False, "Fail on any warning, and keep the last good build.")
    accept: tuple[str, ...] = declare_option(
        (),
        "Override a failed check for this build: its file's name without .sql, or a "
        "bundled check's name. May be repeated.",
        metavar="NAME",
        is_verbatim=True,
    )
    skip_checks: bool = declare_option(False, "Skip all checks for this build.")


@dataclass(frozen=True)
class BuildOptions:
    """Only `build` takes these. They are not stored."""

    reset: bool = declare_option(False, "Discard the dataset's stored list and options.")
    dry_run: bool = declare_option(
        False, "Report which stages would run and why, and change nothing."
    )
    site: bool = declare_option(True, "Build the site (the default), or only the dataset.")
    quiet: bool = declare_option(False, "Print only warnings and errors.")


@dataclass(frozen=True)
class OutputOptions:
    format: Literal["text", "json"] = declare_option(
        "text", "Output format of the results and the changes."
    )


RUN = OptionSet("run", RunOptions)
LIMITS = OptionSet("limits", LimitOptions)
CHECKS = OptionSet("checks", CheckOptions)
REVIEW = OptionSet("review", ReviewOptions)
BUILD = OptionSet("build", BuildOptions)
OUTPUT = OptionSet("output", OutputOptions)

#: The options of `check` and `build`, besides the stages'. `check` declares its own --format.
CHECK_OPTION_SETS = (LIMITS, RUN, CHECKS, REVIEW, BUILD)
BUILD_OPTION_SETS = (*CHECK_OPTION_SETS, OUTPUT)
