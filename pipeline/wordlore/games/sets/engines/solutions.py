"""Tables of letter sets. Each row holds one set's class ids, bit-packed into a few integers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from wordlore.games.sets.problem import Problem

if TYPE_CHECKING:
    from wordlore.dataset.database import Database

#: The name of the temporary table for intermediate results.
TEMP_SOLUTIONS = "temp_solutions"
#: A shape's views have an ORDER BY only up to this many word sets, because sorting more would make
#: reading a few rows slow. A sample is trimmed to this size.
MAX_SORTED_WORD_SETS = 250_000


@dataclass(frozen=True)
class RowLayout:
    """The packing of `max_words` class ids into 63-bit cells. Shorter sets are padded with 0."""

    max_words: int
    id_bits: int

    @cached_property
    def cells(self) -> list[range]:
        """The word indices in each cell, from the most to the least significant bits."""
        indices, ids_per_cell = range(self.max_words), 63 // self.id_bits
        return [indices[start : start + ids_per_cell] for start in indices[::ids_per_cell]]

    @cached_property
    def fields(self) -> list[tuple[int, int]]:
        """The cell index and left shift of each word."""
        return [
            (cell_index, (cell[-1] - word_index) * self.id_bits)
            for cell_index, cell in enumerate(self.cells)
            for word_index in cell
        ]

    @cached_property
    def suffix_masks(self) -> list[list[int]]:
        """`suffix_masks[word][cell]` selects the bits of `cell` that hold words after `word`."""
        return [
            [(1 << self.id_bits * sum(other > word for other in cell)) - 1 for cell in self.cells]
            for word in range(self.max_words)
        ]


@dataclass(frozen=True)
class SolutionTable:
    """The table `<name>_packed`, and the view `name` that unpacks it into one column per word."""

    db: Database
    name: str
    problem: Problem

    @classmethod
    def create(cls, db: Database, name: str, problem: Problem) -> SolutionTable:
        """Create or replace an empty table. It is temporary unless `name` includes a schema."""
        table = cls(db, name, problem)
        db.run("sets/solutions", table.template_variables)
        return table

    @property
    def layout(self) -> RowLayout:
        return RowLayout(self.problem.max_words, max(1, len(self.problem.masks).bit_length()))

    @property
    def template_variables(self) -> dict[str, object]:
        """The variables of the SQL templates that read or write this table."""
        layout = self.layout
        return {
            "table": self.name,
            "is_temporary": "." not in self.name,
            "max_words": layout.max_words,
            "id_bits": layout.id_bits,
            "cells": layout.cells,
        }

    def insert_selected(self) -> None:
        """Append the rows of `selected_sets` to this table."""
        self.db.run("sets/solutions:insert_selected", self.template_variables)

    def select_most_common(self, limit: int) -> int:
        """Fill `selected_sets` with the `limit` most common sets, and return its row count."""
        problem, total = self.problem, count_rows(self.db, self.name)
        expected_count, exponent = min(limit, total), 1 / problem.max_words
        variables = self.template_variables | {"limit": limit}
        # The number of sets within the first k classes is roughly proportional to k ** max_words.
        class_count = len(problem.masks) * min(1, 2 * limit / max(total, 1)) ** exponent
        while True:
            max_class_id = problem.extend_to_ties(int(class_count) + 1)
            self.db.run("sets/selected_sets", variables, max_class_id=max_class_id)
            if count_rows(self.db, "selected_sets") == expected_count:
                return expected_count
            class_count = max_class_id * 8**exponent


def count_rows(db: Database, table_name: str) -> int:
    return int(db.connection.execute(f"select count(*) from {table_name}").fetchall()[0][0])
