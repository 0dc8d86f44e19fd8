"""`run_dag` on plain functions."""

import random
import sys
import threading
import time

import pytest

from wordlore.builder.scheduler import run_dag, sort_by_longest_path

TIMEOUT_SECONDS = 20


class FunctionRunner:
    """Runs `functions[node]`, and records which nodes were running when each one started."""

    def __init__(self, functions, exclusive_nodes=()):
        self.functions, self.exclusive_nodes = functions, exclusive_nodes
        self.running, self.overlaps, self.results = set(), {}, {}
        self.interrupted = threading.Event()

    def is_exclusive(self, node):
        return node in self.exclusive_nodes

    def start(self, node):
        self.overlaps[node] = set(self.running)
        self.running.add(node)
        return self.functions.get(node)

    def finish(self, node, result):
        self.running.remove(node)
        self.results[node] = result

    def interrupt(self):
        self.interrupted.set()


@pytest.mark.parametrize("max_workers", [1, 2, 4])
def test_random_graphs_respect_dependencies_exclusivity_and_the_worker_limit(max_workers):
    rng = random.Random(max_workers)
    graph = {node: rng.sample(range(node), min(node, rng.randint(0, 2))) for node in range(60)}
    exclusive_nodes = set(rng.sample(range(60), 8))

    def create_function(node):
        def function():
            time.sleep(0.001)
            return all(dependency in runner.results for dependency in graph[node])

        return function

    runner = FunctionRunner({node: create_function(node) for node in graph}, exclusive_nodes)
    run_dag(graph, runner, max_workers)
    assert runner.results == dict.fromkeys(graph, True)
    assert max(map(len, runner.overlaps.values())) == max_workers - 1
    for node, others in runner.overlaps.items():
        assert not (others & exclusive_nodes or (others and node in exclusive_nodes))


def test_a_node_starts_while_an_unrelated_earlier_node_is_running():
    event = threading.Event()
    runner = FunctionRunner({"slow": lambda: event.wait(TIMEOUT_SECONDS), "child": event.set})
    run_dag({"slow": [], "parent": [], "child": ["parent"]}, runner, 2)
    assert runner.results["slow"] is True


def test_one_worker_runs_nodes_in_order_of_priority_on_the_calling_thread():
    graph = {"a": [], "b": ["a"], "c": [], "d": ["b"]}
    runner = FunctionRunner(dict.fromkeys(graph, threading.get_ident))
    run_dag(graph, runner, 1)
    assert list(runner.results.items()) == [(node, threading.get_ident()) for node in graph]


def test_a_gil_bound_node_overlaps_with_another_kind_if_one_is_ready():
    event, switch_interval = threading.Event(), sys.getswitchinterval()
    functions = {
        "python": lambda: event.wait(TIMEOUT_SECONDS),
        "more_python": event.set,
        "sql": sys.getswitchinterval,
    }
    runner = FunctionRunner(functions)
    run_dag({node: [] for node in functions}, runner, 2, {"python", "more_python"})
    assert list(runner.overlaps) == ["python", "sql", "more_python"]
    assert runner.results["sql"] < switch_interval == sys.getswitchinterval()


def test_the_start_of_the_longest_path_gets_the_highest_priority():
    graph = {"free": [], "single": [], "root": [], "short": ["root"], "long": ["root"], "last": []}
    costs = {"single": 4, "root": 2, "short": 1, "long": 3}
    expected = ["root", "single", "long", "short", "free", "last"]
    assert list(sort_by_longest_path(graph, costs)) == expected


@pytest.mark.parametrize("error_class", [ValueError, KeyboardInterrupt])
def test_an_exception_interrupts_and_awaits_the_running_nodes(error_class):
    outcomes = []

    def fail():
        raise error_class

    runner = FunctionRunner(
        {"slow": lambda: outcomes.append(runner.interrupted.wait(TIMEOUT_SECONDS)), "bad": fail}
    )
    with pytest.raises(error_class):
        run_dag({"slow": [], "bad": [], "child": ["bad"]}, runner, 2)
    assert outcomes == [True]
    assert "child" not in runner.overlaps
