"""The query interface that `core` uses. `dataset.database.Database` implements it."""

from typing import Any, Protocol

from wordlore.core.alphabet import Alphabet


class QueryRunner(Protocol):
    @property
    def alphabet(self) -> Alphabet:
        """The dataset's alphabet."""

    def fetch_rows(self, name: str, variables: None = None, /, **values: object) -> list[Any]:
        """Run the SQL file `name` and return its rows as tuples."""

    def fetch_dicts(
        self, name: str, variables: None = None, /, **values: object
    ) -> list[dict[str, Any]]:
        """Run the SQL file `name` and return its rows as dictionaries."""

    def fetch_value(self, name: str, variables: None = None, /, **values: object) -> Any:
        """Run the SQL file `name` and return the first column of the first row, or None."""

    def get_settings(self, stage: str) -> dict[str, str]:
        """Return the options and metadata that `settings` stores for `stage`."""

    def is_stage_built(self, stage: str) -> bool:
        """Return whether the dataset holds the results of `stage`."""


class StageInfo(Protocol):
    """What the layers below `tasks` need from a `Stage`."""

    @property
    def name(self) -> str: ...

    @property
    def public_relations(self) -> tuple[str, ...]: ...
