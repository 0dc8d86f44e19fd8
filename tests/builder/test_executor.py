"""Concurrent tasks on a real working copy."""

import dataclasses
import logging
import threading

import pytest

import wordlore
from tests.dataset import toy
from tests.dataset.support import build, read_snapshot, use_game
from tests.support import get_setting, run_query
from wordlore import WordloreError
from wordlore.dataset.connect import open_dataset
from wordlore.lexicon.stage import WORDS
from wordlore.tasks.state import TaskState
from wordlore.tasks.task import DatabaseAccess, Task

pytestmark = pytest.mark.usefixtures("four_cores")
TIMEOUT_SECONDS = 20


def add_game_tasks(monkeypatch, *tasks):
    final_task = dataclasses.replace(toy.GAME_TASK, dependencies=(WORDS, *tasks))
    use_game(monkeypatch, *tasks, final_task)


def test_overlapping_tasks_record_their_own_relations_metadata_and_time(dataset, monkeypatch):
    barrier = threading.Barrier(4, timeout=TIMEOUT_SECONDS)

    def create_task(name):
        def run(context, options):
            context.db.connection.execute(f"create table game_work.{name}_rows as select 1")
            barrier.wait()
            context.metadata[f"{name}_count"] = 1

        return Task(name, run, (WORDS,), work_relations=(f"{name}_*",))

    add_game_tasks(monkeypatch, *map(create_task, "abcd"))
    build(dataset)
    with open_dataset(dataset) as db:
        records = TaskState(db).records
    for name in "abcd":
        assert records[name].relations == {f"game_work.{name}_rows": "table"}
        assert records[name].seconds > 0
        assert get_setting(dataset, f"{name}_count") == "1"


def test_messages_follow_the_order_of_declaration(dataset, monkeypatch, caplog):
    has_reported = threading.Event()

    def report_last(context, options):
        assert has_reported.wait(TIMEOUT_SECONDS)
        context.reporter.warn("first")

    def report_first(context, options):
        context.reporter.warn("second")
        has_reported.set()

    add_game_tasks(monkeypatch, Task("a", report_last, (WORDS,)), Task("b", report_first, (WORDS,)))
    with caplog.at_level(logging.WARNING, "wordlore"):
        wordlore.build(dataset=dataset)
    assert caplog.messages == ["first", "second"]


def test_a_failure_interrupts_another_tasks_query(dataset, monkeypatch):
    has_started = threading.Event()

    def run_endless_query(context, options):
        with context.db.open_cursor() as db:
            has_started.set()
            db.connection.execute("select sum(range) from range(1e18::bigint)").fetchall()

    def fail(context, options):
        has_started.wait(TIMEOUT_SECONDS)
        raise WordloreError("Task b failed.")

    add_game_tasks(monkeypatch, Task("a", run_endless_query, (WORDS,)), Task("b", fail, (WORDS,)))
    before = read_snapshot(dataset)
    with pytest.raises(WordloreError, match="Task b failed"):
        build(dataset)
    assert read_snapshot(dataset) == before


def test_database_access_determines_the_thread_count(dataset, monkeypatch):
    thread_counts, tasks = [], [WORDS]

    def record_thread_count(context, options):
        thread_counts.append(
            context.db.connection.sql("select current_setting('threads')").fetchall()
        )

    def change_thread_count(context, options):
        context.db.connection.execute("set threads = 2")

    for index, (run, access) in enumerate(
        [
            (record_thread_count, DatabaseAccess.SINGLE_THREADED),
            (change_thread_count, DatabaseAccess.EXCLUSIVE),
            (record_thread_count, DatabaseAccess.SHARED),
        ]
    ):
        tasks.append(Task(f"task_{index}", run, (tasks[-1],), database_access=access))
    add_game_tasks(monkeypatch, *tasks[1:])
    build(dataset)
    assert thread_counts == [[(1,)], [(4,)]]


@pytest.mark.parametrize(
    ("memory_limit", "shared_megabytes", "adaptive_megabytes"),
    [("1000MB", 250, 250), ("300MB", 150, 300)],
)
def test_concurrent_tasks_divide_the_memory_limit(
    dataset, monkeypatch, memory_limit, shared_megabytes, adaptive_megabytes
):
    megabytes = {}

    def create_task(access):
        def run(context, options):
            assert context.db.resources == context.resources
            megabytes[access.name] = context.resources.task_memory // 10**6

        return Task(access.name, run, (WORDS,), database_access=access)

    add_game_tasks(monkeypatch, *map(create_task, [DatabaseAccess.SHARED, DatabaseAccess.ADAPTIVE]))
    build(dataset, memory_limit=memory_limit)
    assert megabytes == {"SHARED": shared_megabytes, "ADAPTIVE": adaptive_megabytes}


def test_a_newly_declared_table_is_built_without_a_migration(dataset, monkeypatch):
    def run(context, options):
        toy.create_game_tables(context, options)
        context.db.connection.execute("create table extra as select 42")

    relations = (*toy.GAME_TASK.public_relations, "extra")
    use_game(monkeypatch, dataclasses.replace(toy.GAME_TASK, run=run, public_relations=relations))
    assert not wordlore.status(dataset).is_current
    build(dataset)
    assert run_query(dataset, "from extra") == [(42,)]


def test_an_upstream_option_is_in_the_cache_key(dataset, monkeypatch):
    values = []

    def run(context, options):
        values.append(context.upstream_options["site_name"])

    add_game_tasks(monkeypatch, Task("a", run, upstream_option_names=("site_name",)))
    for site_name in ("First", "First", "Second"):
        build(dataset, site_name=site_name)
    assert values == ["First", "Second"]
