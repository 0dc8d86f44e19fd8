"""Detect the columns of a glossary: definition, part of speech and base form."""

from collections.abc import Callable, Sequence

from wordlore.lexicon.detection import column_names, features
from wordlore.lexicon.io.models import Cells, get_cell


def create_definition_reader(
    rows: Sequence[Cells], header: Sequence[str], word_index: int, delimiter: str | None
) -> Callable[[Cells], tuple[str, str]] | None:
    """Return a function from a row to its part of speech and definition, or None if there is none.

    Columns are identified by their names in `header`, or else by their content in the sample
    `rows`. A row with a base form and no definition gets `< BASE`, the notation of tile-game word
    lists.
    """
    columns = enumerate(features.get_columns(rows))
    text_columns = {
        i: column
        for i, column in columns
        if i != word_index and column and not features.is_numeric_column(column)
    }
    index_by_kind = {
        column_names.classify_glossary_column(get_cell(header, i)): i
        for i in reversed(text_columns)
    }
    part_of_speech_index = index_by_kind.get(
        "part_of_speech",
        next(
            (i for i, column in text_columns.items() if all(map(column_names.is_tag, column))), None
        ),
    )
    unassigned_indexes = (
        i for i in text_columns if i not in (part_of_speech_index, index_by_kind.get("definition"))
    )
    base_form_indexes = (
        i
        for i in unassigned_indexes
        if _is_base_form_column(rows, word_index, i, len(text_columns) > 1)
    )
    base_form_index = index_by_kind.get("base_form", next(base_form_indexes, None))
    text_lengths = {
        i: sum(len(str(cell)) for cell in column)
        for i, column in text_columns.items()
        if i not in (part_of_speech_index, base_form_index)
    }
    definition_index = index_by_kind.get(
        "definition", max(text_lengths, key=text_lengths.__getitem__, default=None)
    )
    if definition_index is None and base_form_index is None:
        return None
    # Without a header, a delimiter inside the definition may be unquoted.
    if definition_index is not None and not header:
        definition_index = min(
            index for index in text_lengths if index > word_index or index == definition_index
        )
    # If the definition is the last column, it includes any extra cells of a row.
    last_other_index = max(word_index, part_of_speech_index or 0, base_form_index or 0)
    includes_extra_cells = (
        definition_index is not None and len(header) - 1 <= definition_index > last_other_index
    )

    def read_definition(cells: Cells) -> tuple[str, str]:
        definition_cells = (
            ()
            if definition_index is None
            else cells[definition_index : None if includes_extra_cells else definition_index + 1]
        )
        definition = f"{delimiter or ''} ".join(map(str, definition_cells))
        if not definition and base_form_index is not None and get_cell(cells, base_form_index):
            definition = f"< {get_cell(cells, base_form_index)}"
        if part_of_speech_index is None:
            return "", definition
        return str(get_cell(cells, part_of_speech_index)), definition

    return read_definition


def find_headword_column(rows: Sequence[Cells]) -> int | None:
    """Return the index of the headword column, if the other word column contains base forms."""
    columns = features.get_columns(rows)
    word_indexes = [
        i for i, cells in enumerate(columns) if features.is_nearly_all(map(features.is_word, cells))
    ]
    if len(word_indexes) != 2 or len(columns) < 3:
        return None
    word_index, base_form_index = sorted(word_indexes, key=lambda index: -len(set(columns[index])))
    return word_index if _is_base_form_column(rows, word_index, base_form_index, True) else None


def _is_base_form_column(
    rows: Sequence[Cells], word_index: int, index: int, has_other_text: bool
) -> bool:
    """Return whether column `index` has single words that are headwords or share their prefix."""
    pairs = [
        (str(get_cell(row, word_index)).casefold(), str(get_cell(row, index)).casefold())
        for row in rows
    ]
    headwords = {headword for headword, _ in pairs}
    pairs = [(headword, base_form) for headword, base_form in pairs if base_form]
    if not features.is_nearly_all(" " not in base_form for _, base_form in pairs):
        return False
    if has_other_text:
        return features.is_majority(
            base_form in headwords or base_form[:3] == headword[:3] for headword, base_form in pairs
        )
    return features.is_majority(
        base_form in headwords and base_form[:2] == headword[:2] for headword, base_form in pairs
    )
