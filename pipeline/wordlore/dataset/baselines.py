"""Baselines: the earlier builds that a new build is compared with.

A baseline is a hard link to a replaced `wordlore.duckdb`. It is not needed while the current
database is the baseline.
"""

from dataclasses import dataclass
from pathlib import Path

from wordlore.dataset.storage import get_database_path

#: The last dataset that passed its checks and whose results differ from the current ones.
PREVIOUS = "wordlore-previous.duckdb"
#: The last dataset that built a site.
LAST_SITE = "wordlore-last-site.duckdb"
FILE_NAMES = (PREVIOUS, LAST_SITE)


def find_baseline_file(dataset: Path, name: str) -> Path | None:
    return dataset / name if (dataset / name).is_file() else None


@dataclass(frozen=True)
class Baselines:
    """The baseline paths before a build. Either may be the current database file."""

    #: The baseline of the change summary and the checks.
    checked: Path | None
    #: The baseline of the site's changes page.
    site: Path | None

    @classmethod
    def locate(
        cls, dataset: Path, *, has_words: bool, is_checked: bool, has_site: bool
    ) -> "Baselines":
        """Find the baselines of `dataset`. Until a build is checked, any with words serves."""
        file = get_database_path(dataset)
        earlier = find_baseline_file(dataset, PREVIOUS) or (file if has_words else None)
        return cls(
            file if is_checked else earlier,
            file if has_site else find_baseline_file(dataset, LAST_SITE),
        )

    def select_files(self, *, has_new_results: bool, has_site: bool) -> dict[str, Path | None]:
        """Return the source file for each baseline name after the build, or None to delete it."""
        previous = {PREVIOUS: self.checked} if has_new_results else {}
        return previous | {LAST_SITE: None if has_site else self.site}
