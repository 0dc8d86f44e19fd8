"""Run the nodes of a DAG on a thread pool. This module knows nothing about tasks."""

import sys
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from graphlib import TopologicalSorter
from typing import Any, Protocol, TypeVar

Node = TypeVar("Node", bound=Hashable)
Node_contra = TypeVar("Node_contra", contravariant=True)

#: Windows delivers Ctrl-C only between waits, and an interrupt can miss a node between two calls.
_POLL_SECONDS = 0.05
#: One DuckDB statement acquires the GIL a dozen times. Beside a Python loop, each acquisition waits
#: for the whole switch interval, which is 5 ms by default.
_GIL_SWITCH_SECONDS = 0.0002


class NodeRunner(Protocol[Node_contra]):
    """The callbacks of `run_dag`. All are called on its thread, so they need no locks."""

    def is_exclusive(self, node: Node_contra, /) -> bool:
        """Return whether `node`, whose dependencies have finished, must run alone."""

    def start(self, node: Node_contra, /) -> Callable[[], Any] | None:
        """Return the function that runs `node`, or None if there is nothing to run."""

    def finish(self, node: Node_contra, result: Any, /) -> None:
        """Accept the function's `result`, or None if there was no function."""

    def interrupt(self) -> None:
        """Ask the running functions to stop. It is called repeatedly until they have."""


def sort_by_longest_path(
    graph: Mapping[Node, list[Node]], costs: Mapping[Any, float]
) -> dict[Node, list[Node]]:
    """Return `graph` sorted by the total of `costs` on each node's costliest chain of dependents.

    The costliest node comes first, and ties keep their order. A node not in `costs` costs nothing.
    """
    path_costs = dict.fromkeys(graph, 0.0)
    for node in reversed([*TopologicalSorter(graph).static_order()]):
        path_costs[node] += costs.get(node, 0)
        for dependency in graph[node]:
            path_costs[dependency] = max(path_costs[dependency], path_costs[node])
    return dict(sorted(graph.items(), key=lambda item: -path_costs[item[0]]))


def run_dag(
    graph: Mapping[Node, Iterable[Node]],
    runner: NodeRunner[Node],
    max_workers: int,
    gil_bound_nodes: Container[Node] = (),
) -> None:
    """Run each node of `graph` after its dependencies, at most `max_workers` at a time.

    `graph` maps each node to its dependencies, in order of priority. An exclusive node waits for
    the running nodes, and blocks those of lower priority meanwhile. While one of `gil_bound_nodes`
    runs, the other nodes take precedence over the rest of them. A node that nothing could overlap
    runs on the calling thread, where it receives Ctrl-C directly. On any exception, the running
    nodes are interrupted and awaited before it propagates.
    """
    priorities = {node: index for index, node in enumerate(graph)}
    sorter = TopologicalSorter(graph)
    sorter.prepare()
    ready: list[Node] = []
    running: dict[Future[Any], Node] = {}

    def finish(node: Node, result: Any) -> None:
        runner.finish(node, result)
        sorter.done(node)

    def get_priority(node: Node) -> tuple[bool, int]:
        is_gil_held = any(other in gil_bound_nodes for other in running.values())
        return is_gil_held and node in gil_bound_nodes, priorities[node]

    with _shorten_switch_interval(max_workers), ThreadPoolExecutor(max_workers) as pool:
        try:
            while sorter.is_active():
                ready = sorted([*ready, *sorter.get_ready()], key=get_priority)
                has_free_worker = bool(ready) and len(running) < max_workers
                is_exclusive = has_free_worker and runner.is_exclusive(ready[0])
                if has_free_worker and not (is_exclusive and running):
                    node = ready.pop(0)
                    function = runner.start(node)
                    if function is None:
                        finish(node, None)
                    elif is_exclusive or max_workers == 1 or not (ready or running):
                        finish(node, function())
                    else:
                        running[pool.submit(function)] = node
                else:
                    for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                        finish(running.pop(future), future.result())
        except BaseException:
            runner.interrupt()
            while wait(running, _POLL_SECONDS).not_done:
                runner.interrupt()
            raise


@contextmanager
def _shorten_switch_interval(max_workers: int) -> Iterator[None]:
    """Shorten the interval during the block, if there are several workers and it is longer."""
    original_seconds = sys.getswitchinterval()
    if max_workers == 1 or original_seconds <= _GIL_SWITCH_SECONDS:
        yield
        return
    sys.setswitchinterval(_GIL_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(original_seconds)
