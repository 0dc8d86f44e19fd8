"""Shared benchmark code: measure a process, compare releases and print a table."""

import json
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar

Subject = TypeVar("Subject")

WORDLORE = (sys.executable, "-m", "wordlore")
_MONITOR = (sys.executable, "-S", "-P", str(Path(__file__).with_name("process_monitor.py")))


@dataclass(frozen=True)
class Measurement:
    seconds: float
    #: The peak resident memory of the process and its descendants together.
    megabytes: float
    output: str


@dataclass(frozen=True)
class Bench:
    """The paths that a suite uses. A suite skips any peer whose path is None."""

    directory: Path
    lists: Path
    record_holder: Path | None
    baseline: Path | None
    earlier: Path | None
    pytudes: Path | None
    plot: Path | None
    answers: Path | None

    @property
    def releases(self) -> dict[str, Sequence[str]]:
        """The command of this release and, if `--earlier` is set, of the earlier one."""
        return {"current": WORDLORE} | ({"earlier": (str(self.earlier),)} if self.earlier else {})

    @property
    def comparison_header(self) -> list[str]:
        """The column names for rows that end with `format_comparison`."""
        return ["Workload", "Current", *(["Earlier", "Ratio"] if self.earlier else [])]

    def get_dataset(self, list_name: str) -> Path:
        """Return a normalised dataset of the reference list `list_name`, building it once."""
        dataset = self.directory / list_name.split(".")[0]
        if not dataset.exists():
            measure(*WORDLORE, "ingest", self.lists / list_name, "--dataset", dataset)
            measure(*WORDLORE, "normalise", "--dataset", dataset)
        return dataset

    def copy_dataset(self, dataset: Path) -> Path:
        """Return a copy of `dataset`, so that the options that one run stores affect no other."""
        shutil.rmtree(self.directory / "copy", ignore_errors=True)
        return Path(shutil.copytree(dataset, self.directory / "copy"))


def measure(
    *command: object, runs: int = 1, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> Measurement:
    """Run `command` `runs` times, and return the measurement with the median time."""
    measurements = []
    for _ in range(runs):
        arguments = [*map(str, command)]
        result = subprocess.run(
            [*_MONITOR, *arguments], capture_output=True, text=True, cwd=cwd, env=env
        )
        if result.returncode:
            raise SystemExit(f"{' '.join(arguments)} failed:\n{result.stderr}")
        measurements.append(Measurement(*json.loads(result.stdout)))
    return sorted(measurements, key=lambda measurement: measurement.seconds)[runs // 2]


def measure_interleaved(
    workload: Callable[[Subject], float], subjects: Sequence[Subject], runs: int
) -> list[float]:
    """Return the median of `workload` for each subject. Interleaving cancels machine drift."""
    rounds = [[workload(subject) for subject in subjects] for _ in range(runs)]
    return [statistics.median(values) for values in zip(*rounds, strict=True)]


def format_comparison(values: Sequence[float], digits: int = 2) -> list[str]:
    """Return the cells for the current value and any earlier one, followed by their ratio."""
    current, *earlier = values
    ratios = (f"{value / max(current, 1e-9):.2f}×" for value in earlier)
    return [*(f"{value:,.{digits}f}" for value in values), *ratios]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
