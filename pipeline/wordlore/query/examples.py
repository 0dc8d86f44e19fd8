"""The example queries in `sql/examples/`."""

from dataclasses import dataclass

from wordlore.core import paths
from wordlore.core.errors import UsageError


@dataclass(frozen=True)
class Example:
    name: str
    #: The comment on the file's first line, without the final full stop.
    title: str
    #: The rest of the file, including any further comments.
    sql: str


def list_examples() -> list[Example]:
    """Return all examples, sorted by name."""
    examples = []
    for path in sorted((paths.SQL / "examples").glob("*.sql")):
        first_line, sql = path.read_text(encoding="utf-8").split("\n", 1)
        title = first_line.removeprefix("-- ").removesuffix(".")
        examples.append(Example(path.stem, title, sql.strip()))
    return examples


def find_example(name: str) -> Example:
    """Return the example `name`, ignoring letter case, a `.sql` suffix, and `-` for `_`."""
    normalised_name = name.removesuffix(".sql").replace("-", "_").lower()
    for example in list_examples():
        if example.name == normalised_name:
            return example
    raise UsageError(f"Unknown example {name!r}. `wordlore sql --examples` lists the examples.")
