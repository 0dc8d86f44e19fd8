"""Label every position by retrograde analysis, from the longest fragments to the empty one.

This module only sequences the SQL. The minimax rule is in `sql/ghost/minimax.sql`.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, pairwise

from wordlore.core.alphabet import MAX_CHARACTER
from wordlore.core.reporting import Advance
from wordlore.dataset.database import ENCODED_SCHEMA, Database, Variables
from wordlore.games.ghost.rules import RuleSet
from wordlore.games.ghost.words import ALL_WORDS_TABLE

#: The approximate maximum size of a partition of classic Ghost. Larger ones are no faster.
MAX_PARTITION_WORDS = 100_000
#: Memory per word of a partition: the target, which includes headroom, and the minimum with which
#: one recursive query can label the whole partition.
_TARGET_BYTES_PER_WORD = 1000
_RECURSIVE_BYTES_PER_WORD = 400
#: Memory per position while its level is labelled, tested for reachability, and inserted.
_LABEL_BYTES_PER_ROW = 1500
_REACHABILITY_BYTES_PER_ROW = 400
_INSERT_BYTES_PER_ROW = 600

#: All connections to a dataset share its attached in-memory databases, so names must be unique.
_DATABASE_IDS = count()


@dataclass(frozen=True)
class RetrogradeSolver:
    """Stores solved rule sets in the schema `ghost_work` of the default database of `db`."""

    db: Database
    player_counts: Sequence[int]
    #: Only this fragment and its descendants are guaranteed to be stored and correct.
    root_fragment: str = ""
    #: True when solving into the dataset, which also needs best moves, crib sheets, rows in prefix
    #: order and per-letter updates.
    is_persistent: bool = True
    #: If False, `is_reachable` is not computed for Superghost, where it needs a second pass.
    needs_reachability: bool = True

    def create_tables(self) -> None:
        variables = {"player_counts": list(self.player_counts)}
        for relation in ("unforced_positions", "forced_positions", "positions", "all_margins"):
            self.db.run(f"ghost/{relation}", variables)
        self.db.run("ghost/cribs")
        is_encoded = self.is_persistent and self.db.alphabet.is_encoded
        self.db.run("ghost/letters", {"words_schema": ENCODED_SCHEMA if is_encoded else "main"})

    def solve(
        self,
        rule_sets: Sequence[RuleSet],
        advance: Advance = lambda amount: None,
        letters: str | None = None,
    ) -> None:
        """Label the positions of `rule_sets` for each of `player_counts`.

        If `letters` is not None, classic Ghost is solved only for those first letters. `advance`
        receives the progress, in rule sets.
        """
        if classic_rule_sets := [rules for rules in rule_sets if rules.variant == "classic"]:
            self._solve_classic(classic_rule_sets, advance, letters)
        for rules in rule_sets:
            if rules not in classic_rule_sets:
                self._solve_super(rules)
                advance(1)

    def _solve_classic(
        self, rule_sets: Sequence[RuleSet], advance: Advance, letters: str | None
    ) -> None:
        """Solve the partitions of `rule_sets` concurrently, then label the empty position."""
        db, database_name = self.db, _get_default_database(self.db)
        partitions = [
            (rules, start, end)
            for rules in rule_sets
            for start, end in self._plan_partitions(rules, letters)
        ]
        if self.is_persistent:
            alphabet = db.alphabet.codes
            for rules, start, end in partitions:
                if rules is rule_sets[-1]:  # Any one rule set's partitions cover the words once.
                    db.run("ghost/letters:insert", alphabet=alphabet, start=start, end=end)
        with _open_thread_pool(db, len(partitions)) as pool:
            for partition_db in pool.map(
                lambda partition: self._solve_partition(database_name, *partition), partitions
            ):
                with partition_db:
                    partition_db.connection.commit()
                advance(len(rule_sets) / len(partitions))
        variables = self._define_macros(db, "classic")
        for rules in rule_sets:
            db.run("ghost/unforced_positions:insert_root", variables, **rules.word_filter)

    def _plan_partitions(self, rules: RuleSet, letters: str | None) -> list[tuple[str, str]]:
        """Return half-open word ranges: one per letter of `letters`, or else sized by memory."""
        if letters is not None:
            return [(letter, letter + MAX_CHARACTER) for letter in letters]
        if self.root_fragment:
            return [(self.root_fragment, self.root_fragment + MAX_CHARACTER)]
        size = min(
            MAX_PARTITION_WORDS, self.db.resources.memory_per_thread // _TARGET_BYTES_PER_WORD
        )
        rows = self.db.fetch_rows(
            "ghost/partitions", partition_size=size, vocabulary=rules.vocabulary
        )
        return list(pairwise(["", *(letter for (letter,) in rows), MAX_CHARACTER]))

    def _solve_partition(
        self, database_name: str, rules: RuleSet, start: str, end: str
    ) -> Database:
        """Solve the words in [`start`, `end`), and return a connection with the uncommitted rows.

        The caller commits the partitions sequentially, which keeps the rows in prefix order.
        """
        db = self.db.open_cursor()
        db.use_database(database_name)
        variables = self._define_macros(db, rules.variant)
        db.connection.begin()
        word_count = db.fetch_value(
            "ghost/valid_words:classic",
            source_table="ghost_work.numbered_words" if self.is_persistent else "words",
            start=start,
            end=end,
            **rules.word_filter,
        )
        db.run("ghost/forced_positions:insert", **rules.word_filter)
        if word_count * _RECURSIVE_BYTES_PER_WORD <= db.resources.memory_per_thread:
            db.run("ghost/labels:recursive", variables)
        else:
            _label_by_level(db)
        db.run("ghost/unforced_positions:insert_classic", variables, **rules.word_filter)
        if self.is_persistent:
            db.run("ghost/cribs:insert", **rules.word_filter)
        return db

    def _solve_super(self, rules: RuleSet) -> None:
        """Solve one rule set of the variant `super` or `superduper`."""
        db = self.db
        variables = self._define_macros(db, rules.variant)
        db.run("ghost/valid_words:super", root_fragment=self.root_fragment, **rules.word_filter)
        level_sizes = _label_by_level(db, self.root_fragment)
        db.run("ghost/reachable")
        if self.needs_reachability:
            _find_reachable(db, level_sizes, variables)
        boundaries = _plan_boundaries(db, sum(level_sizes)) if self.is_persistent else []
        for start, end in pairwise(["", *boundaries, MAX_CHARACTER]):
            db.run(
                "ghost/unforced_positions:insert_super",
                {"is_sorted": self.is_persistent},
                variant=rules.variant,
                start=start,
                end=end,
                **rules.word_filter,
            )
        db.connection.execute("drop table labels; drop table reachable")

    def _define_macros(self, db: Database, variant: str) -> dict[str, object]:
        """Define the move and minimax macros of `variant` on `db`. Return their variables."""
        is_classic = variant == "classic"
        variables = {
            "player_counts": list(self.player_counts),
            "has_best_moves": self.is_persistent,
            "has_margins": is_classic,
            "has_reversals": variant == "superduper",
        }
        moves_file = "moves:classic" if is_classic else "moves:super"
        for file in ("macros", "common_prefix", "minimax", "word_moves", moves_file):
            db.run(f"ghost/{file}", variables)
        return variables


def solve_in_memory(
    db: Database,
    rules: RuleSet,
    root_fragment: str = "",
    source_table: str = ALL_WORDS_TABLE,
    *,
    needs_reachability: bool = True,
) -> None:
    """Solve `rules` for the words of `source_table`, from `root_fragment` on.

    The results go into a new in-memory database, which becomes the default database of `db`.
    """
    name = f"solved_{next(_DATABASE_IDS)}"
    db.connection.execute(f"attach ':memory:' as {name}; create schema {name}.ghost_work")
    db.use_database(name)
    db.connection.execute(f"create view words as from {source_table}")
    solver = RetrogradeSolver(
        db,
        [rules.players],
        root_fragment,
        is_persistent=False,
        needs_reachability=needs_reachability,
    )
    solver.create_tables()
    solver.solve([rules])


def detach_in_memory_results(db: Database) -> None:
    """Free the database that `solve_in_memory` attached, and close `db`."""
    db.detach_database(_get_default_database(db))
    db.connection.close()


def _label_by_level(db: Database, root_fragment: str = "") -> list[int]:
    """Fill `labels` one fragment length at a time. Return the position count of each length.

    This is slower than one recursive query, but fits any memory limit. It omits the positions that
    contain neither `root_fragment` nor its reversal.
    """
    word_counts = dict(db.fetch_rows("ghost/labels:create_empty"))
    level_sizes = [0] * (max(word_counts, default=0) + 2)
    for length in reversed(range(len(level_sizes) - 1)):
        input_row_count = level_sizes[length + 1] + word_counts.get(length, 0)
        for bucket in _plan_buckets(db, input_row_count, _LABEL_BYTES_PER_ROW):
            level_sizes[length] += db.fetch_value(
                "ghost/labels:insert_level", length=length, root_fragment=root_fragment, **bucket
            )
    return level_sizes


def _find_reachable(db: Database, level_sizes: list[int], variables: Variables) -> None:
    """Fill `reachable` one fragment length at a time, until a length has no position."""
    for length in range(1, len(level_sizes)):
        row_counts = [
            db.fetch_value("ghost/reachable:insert_level", variables, length=length, **bucket)
            for bucket in _plan_buckets(db, level_sizes[length], _REACHABILITY_BYTES_PER_ROW)
        ]
        if not any(row_counts):
            return


def _plan_boundaries(db: Database, row_count: int) -> list[str]:
    """Return the prefixes that split `labels` into ranges that can each be sorted in memory."""
    partition_count = db.resources.count_batches(row_count, _INSERT_BYTES_PER_ROW)
    rows = db.fetch_rows("ghost/partitions:super", partition_count=partition_count)
    return [prefix for (prefix,) in rows]


def _plan_buckets(db: Database, row_count: int, bytes_per_row: int) -> list[dict[str, int]]:
    """Return the SQL parameters of enough hash buckets for each bucket's rows to fit in memory."""
    bucket_count = db.resources.count_batches(row_count, bytes_per_row)
    return [{"bucket": bucket, "bucket_count": bucket_count} for bucket in range(bucket_count)]


@contextmanager
def _open_thread_pool(db: Database, task_count: int) -> Iterator[ThreadPoolExecutor]:
    """Yield a pool of up to `task_count` workers, and lower DuckDB's thread count to match.

    The levels of one partition are too small for DuckDB to parallelise well. If other tasks may
    be running, the thread count is left to them.
    """
    if db.resources.concurrent_tasks > 1:
        with ThreadPoolExecutor(db.resources.threads) as pool:
            yield pool
        return
    ((thread_count,),) = db.connection.execute("select current_setting('threads')").fetchall()
    worker_count = max(1, min(thread_count, task_count))
    db.connection.execute("set threads = ?", [1 + thread_count - worker_count])
    try:
        with ThreadPoolExecutor(worker_count) as pool:
            yield pool
    finally:
        db.connection.execute("set threads = ?", [thread_count])


def _get_default_database(db: Database) -> str:
    """Return the name of the default database of `db`."""
    return str(db.connection.execute("select current_database()").fetchall()[0][0])
