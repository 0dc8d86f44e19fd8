"""User-supplied regular expressions, with a timeout against catastrophic backtracking."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from wordlore.core.errors import WordloreError
from wordlore.lexicon import limits

Result = TypeVar("Result")


class TimedPattern:
    """A pattern whose matches share one time budget, so that many slow matches also time out."""

    def __init__(self, pattern: str, flag: str) -> None:
        """Compile `pattern`. `flag` is the option that supplied it, for error messages."""
        import regex

        self._label, self._remaining_seconds = f"{flag} {pattern}", limits.PATTERN_TIMEOUT_SECONDS
        try:
            self._compiled = regex.compile(pattern)
        except (regex.error, OverflowError, RecursionError, ValueError) as error:
            raise WordloreError(
                f"{self._label} is not a valid regular expression: {error}."
            ) from None

    def matches(self, text: str) -> bool:
        """Return whether the pattern matches anywhere in `text`."""
        return self._run_with_timeout(
            text, lambda: bool(self._compiled.search(text, timeout=self._remaining_seconds))
        )

    def extract_matches(self, text: str) -> list[str]:
        """Return group 1 of each match in `text`, or the entire match if there are no groups."""
        group = min(1, self._compiled.groups)
        return self._run_with_timeout(
            text,
            lambda: [
                match[group]
                for match in self._compiled.finditer(text, timeout=self._remaining_seconds)
            ],
        )

    def _run_with_timeout(self, text: str, search: Callable[[], Result]) -> Result:
        """Return `search()`, charging its duration to a budget that grows with `len(text)`."""
        self._remaining_seconds += len(text) / limits.MIN_PATTERN_CHARACTERS_PER_SECOND
        start = perf_counter()
        try:
            result = search()
        except (TimeoutError, MemoryError):
            raise self._create_timeout_error(text) from None
        self._remaining_seconds -= perf_counter() - start
        if self._remaining_seconds <= 0:
            raise self._create_timeout_error(text)
        self._remaining_seconds = min(self._remaining_seconds, limits.PATTERN_TIMEOUT_SECONDS)
        return result

    def _create_timeout_error(self, text: str) -> WordloreError:
        return WordloreError(
            f"{self._label} exceeded the time limit of {limits.PATTERN_TIMEOUT_SECONDS:g} seconds "
            f"on {text[:60]!r}. Look for nested quantifiers, such as (a+)+, and replace them with "
            "a single one."
        )
