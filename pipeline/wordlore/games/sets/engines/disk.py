"""The disk engine: an external-memory join in DuckDB that adds one word per level.

Partial sets with the same free letters have the same completions, so the search runs over those
states, which are far fewer. A forward pass finds the states and counts the sets, a backward pass
keeps the transitions that lead to a complete set, and a second forward pass enumerates the sets.
Each level is a table in a temporary database file, which DuckDB caches up to its memory limit.
"""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from typing import Any

import duckdb

from wordlore.core.reporting import Advance
from wordlore.dataset.database import quote_literal
from wordlore.dataset.duckdb_errors import is_out_of_memory
from wordlore.games.sets.engines.context import SearchContext, raise_memory_limit
from wordlore.games.sets.engines.disk_variables import (
    HASH_ROW_BYTES,
    build_join_variables,
    build_level_variables,
)
from wordlore.games.sets.engines.solutions import SolutionTable, count_rows
from wordlore.games.sets.problem import SetCounts

_MAX_PARTITIONS = 1024
_ROW_GROUP_SIZE = 1 << 16


def solve(context: SearchContext, table: SolutionTable, max_sets: int) -> SetCounts:
    """Return the counts for `table.problem`. Store its sets unless they exceed `max_sets`."""
    join = _LevelJoin(context, table)
    join.find_states()
    counts = join.count_sets(store_transitions=max_sets > 0)
    if 0 < counts.letter_sets <= max_sets:
        join.store_live_transitions()
        join.enumerate_sets()
    join.close()
    return counts


class _LevelJoin:
    """One run of sql/sets/levels.sql. Level n holds the partial sets of n words."""

    def __init__(self, context: SearchContext, table: SolutionTable) -> None:
        self._context, self._db, self._problem = context, context.db, table.problem
        self._path = context.temp_directory / "levels.duckdb"
        self._levels = range(table.problem.max_words)
        self._variables = (
            build_join_variables(table.problem, context.memory_bytes) | table.template_variables
        )
        self._db.run("sets/class_index", self._variables)
        self._index_row_count = count_rows(self._db, "class_index")
        storage = {"path": quote_literal(self._path.as_posix()), "row_group_size": _ROW_GROUP_SIZE}
        self._db.run("sets/levels", self._variables | storage)

    def find_states(self) -> None:
        """Run the forward pass, which fills each level's `states` table."""
        with self._context.reporter.track_progress("counting", len(self._levels) - 1) as advance:
            for level in self._levels[:-1]:
                self._insert_partitioned("states", level, advance, **self._plan_join(level))

    def count_sets(self, *, store_transitions: bool) -> SetCounts:
        """Sum the last level's transitions. `store_transitions` keeps them for enumeration."""
        level = self._levels[-1]
        with self._context.reporter.track_progress("counting the last words", 1) as advance:
            plan = self._plan_join(level)
            if store_transitions:
                self._insert_partitioned("transitions", level, advance, **plan)
            rows = self._execute("count_sets", level, is_stored=store_transitions, **plan)
            return SetCounts(*rows[0])

    def store_live_transitions(self) -> None:
        """Run the backward pass, which stores the transitions that lead to a complete set."""
        with self._context.reporter.track_progress(
            "pruning dead ends", len(self._levels) - 1
        ) as advance:
            for level in reversed(self._levels[:-1]):
                self._insert_partitioned("transitions", level, advance, **self._plan_join(level))
        self._drop_tables(*(f"states_{level}" for level in self._levels))

    def enumerate_sets(self) -> None:
        """Extend paths along the stored transitions, and write the last level as solutions."""
        for level in self._levels:
            path_count = count_rows(self._db, f"levels_work.paths_{level}")
            transition_count = count_rows(self._db, f"levels_work.transitions_{level}")
            build_side_bytes = min(path_count, transition_count) * HASH_ROW_BYTES
            partition_count = build_side_bytes // (self._context.memory_bytes // 2) + 1
            has_fewer_paths = path_count < transition_count
            with self._context.reporter.track_progress(f"listing word {level + 1}", 1) as advance:
                self._insert_partitioned(
                    "paths", level, advance, partition_count, has_fewer_paths=has_fewer_paths
                )
            self._drop_tables(f"paths_{level}", f"transitions_{level}")

    def close(self) -> None:
        """Detach and delete the temporary database file."""
        self._db.run("sets/levels:detach", self._variables)
        self._path.unlink()

    def _drop_tables(self, *table_names: str) -> None:
        self._db.run("sets/levels:drop_tables", {"table_names": table_names})

    def _plan_join(self, level: int) -> dict[str, Any]:
        """Return the variables that choose the join's build side and number of parallel scans."""
        state_count = count_rows(self._db, f"levels_work.states_{level}")
        thread_count = self._context.thread_count
        has_few_states = state_count * (self._problem.skip_count + 1) < self._index_row_count // 2
        is_unbalanced = not has_few_states and state_count < 4 * _ROW_GROUP_SIZE * thread_count
        return {
            "has_few_states": has_few_states,
            "scan_count": thread_count if is_unbalanced else 1,
        }

    def _execute(self, statement: str, level: int, **extra_variables: object) -> list[Any]:
        """Return the rows of `statement`, a part of levels.sql, for `level`.

        It runs on a worker thread, because a thread that is inside a join does not handle Ctrl-C.
        """
        variables = self._variables | build_level_variables(self._problem, level) | extra_variables
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(self._db.fetch_rows, f"sets/levels:{statement}", variables)
            try:
                while not future.done():
                    wait([future], timeout=0.2)
                return future.result()
            finally:
                while not future.done():
                    self._db.connection.interrupt()
                    wait([future], timeout=0.05)

    def _insert_partitioned(
        self, table: str, level: int, advance: Advance, partition_count: int = 1, **variables: Any
    ) -> None:
        """Run `insert_<table>` once per hash partition of the states.

        A partition that runs out of memory is split in two. After two splits, a very low memory
        limit is raised as well.
        """
        pending = [(partition, partition_count) for partition in reversed(range(partition_count))]
        twice_split_count = 4 * partition_count
        while pending:
            partition, count = pending.pop()
            variables |= {"partition": partition, "partition_count": count}
            try:
                needs_memory = count >= twice_split_count
                with raise_memory_limit(self._context) if needs_memory else nullcontext():
                    self._execute(f"insert_{table}", level, **variables)
                advance(1 / count)
            except duckdb.Error as error:
                if not is_out_of_memory(error) or count > _MAX_PARTITIONS:
                    raise
                pending += [(partition + count, 2 * count), (partition, 2 * count)]
