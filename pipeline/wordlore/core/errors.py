"""User-facing exceptions. docs/scripting.md documents their codes, which are public."""

import copy
from typing import Self

from wordlore.core.alphabet import decode_output


class WordloreError(Exception):
    """An error that the user can fix. The message names the cause and the fix."""

    #: The stable identifier that `--format json` prints as `error.code`.
    code: str = "invalid_input"

    def __init__(self, *args: object) -> None:
        """The first of `args` is the message, in which words may be encoded."""
        super().__init__(*map(decode_output, args[:1]), *args[1:])

    def with_message(self, message: str) -> Self:
        """Return a copy of this error, of the same class, with `message` as its text."""
        error = copy.copy(self)
        error.args = (message, *self.args[1:])
        return error


class UsageError(WordloreError):
    """An option or argument is unknown, malformed, out of range or in conflict with another."""

    code = "usage"


class ConfigError(WordloreError):
    """`wordlore.toml` is unreadable or invalid."""

    code = "invalid_config"


class FileAccessError(WordloreError):
    """A file cannot be read or written."""

    code = "io"


class OutOfMemoryError(WordloreError):
    """The work does not fit in the memory limit."""

    code = "out_of_memory"


class QueryError(WordloreError):
    """A user's SQL is invalid, is not read-only, or fails."""

    code = "invalid_query"


class DatasetNotFoundError(WordloreError):
    """The directory has no dataset."""

    code = "dataset_not_found"


class StageNotBuiltError(WordloreError):
    """The dataset lacks the results of a stage that the command reads."""

    code = "stage_not_built"


class DatasetLockedError(WordloreError):
    """Another build holds the lock on the dataset directory."""

    code = "dataset_locked"


class CorruptDatasetError(WordloreError):
    """The database file is corrupt or truncated."""

    code = "dataset_corrupt"
