"""Publish a relation of the schema `encoded` as a view in `main` that decodes its letters."""

import re
from operator import itemgetter

from wordlore.dataset.database import Database, quote_identifier

#: These columns never hold letters. Every other text column is decoded, which is harmless to
#: ordinary text, but slower and a barrier to filter pushdown.
_TEXT_COLUMNS = frozenset(
    {"variant", "vocabulary", "outcome", "kind", "shape", "part_of_speech", "source", "reason"}
    | {"text", "definition", "spelling", "spellings", "base_spelling"}
)
#: These lists are documented as sorted, and text sorts differently from its codes.
_SORTED_LIST_COLUMNS = frozenset({"best_moves", "openings", "words", "groups", "traps"})


def create_decoding_view(db: Database, name: str) -> None:
    """Create the view `main.<name>` of `encoded.<name>`, with the same comments."""
    columns = db.fetch_dicts("dataset/decoding_view:columns", name=name)
    variables = {"name": name, "columns": columns, "projection": format_projection(columns)}
    db.run("dataset/decoding_view", variables)


def format_projection(columns: list[dict[str, str]]) -> str:
    """Return a select list that decodes `columns`, each of which has a `name` and a `type`."""
    return ", ".join(
        f"{_format_expression(name, column_type)} as {quote_identifier(name)}"
        for name, column_type in map(itemgetter("name", "type"), columns)
    )


def _format_expression(name: str, column_type: str) -> str:
    column = quote_identifier(name)
    if name in _TEXT_COLUMNS or not re.fullmatch(r"VARCHAR(\[\])*", column_type):
        return column
    expression = _format_decode_call(column, column_type.count("[]"))
    is_sorted = name in _SORTED_LIST_COLUMNS and column_type != "VARCHAR"
    return f"list_sort({expression})" if is_sorted else expression


def _format_decode_call(value: str, depth: int) -> str:
    """Return SQL that decodes `value`, which is text nested in `depth` levels of lists."""
    if not depth:
        return f"decode_letters({value})"
    item = f"item_{depth}"
    return f"list_transform({value}, lambda {item}: {_format_decode_call(item, depth - 1)})"
