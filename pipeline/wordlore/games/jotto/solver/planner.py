"""Run the search kernels on a thread pool, and assemble their results into a decision tree."""

import math
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from wordlore.core.reporting import Advance
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.models import DecisionTree, StrategyConstraints
from wordlore.games.jotto.solver.resources import SolverResources, open_thread_pool
from wordlore.games.jotto.solver.search import solve_node, write_subtree
from wordlore.games.jotto.solver.search_arrays import (
    EXHAUSTIVE_LEVEL,
    INFINITE_COST,
    LIMIT_PENALTY,
    UNLIMITED_TURNS,
    Workspace,
    create_search_context,
    create_workspace,
)
from wordlore.games.jotto.solver.shortlist import fill_shortlist

#: The rollouts of a node with more anagram classes than this run in parallel.
_PARALLEL_THRESHOLD = 150
#: The kernels use integers, so probabilities are scaled to weights with about this mean.
_MEAN_WEIGHT = 16

#: The scores that lead from the root to a node.
ScorePath = tuple[int, ...]
#: A row of `DecisionTree.nodes`.
NodeRow = Sequence[int]
#: Consecutive rows of the tree, with the path to the first. Sorting by path gives pre-order.
Chunk = tuple[ScorePath, list[NodeRow]]


class _Node(NamedTuple):
    path: ScorePath
    #: The anagram classes of the candidates.
    classes: Array


class Planner:
    """Builds one decision tree, with one round of rollouts for each of `beam_widths`.

    `probabilities` gives each target's probability of being the secret. The default is uniform.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        constraints: StrategyConstraints,
        beam_widths: Sequence[int],
        resources: SolverResources,
        probabilities: Array | None = None,
    ) -> None:
        self._lexicon, self._constraints, self._threads = lexicon, constraints, resources.threads
        self._level, self._thread_local = len(beam_widths), threading.local()
        is_unsolved = ~np.isin(constraints.targets, constraints.opening)
        targets = constraints.targets[is_unsolved]
        if probabilities is None:
            weights = probabilities = np.ones(len(targets), dtype=np.int64)
        else:
            probabilities = probabilities[is_unsolved]
            weights = 1 + (_MEAN_WEIGHT * len(is_unsolved) * probabilities).astype(np.int64)
        self._context = create_search_context(
            lexicon,
            targets,
            weights,
            beam_widths,
            is_consistent=constraints.is_consistent,
            max_table_bytes=resources.table_bytes,
        )
        most_probable_first = targets[np.argsort(-probabilities, kind="stable")]
        self._targets_by_class = _group_by_class(lexicon, most_probable_first)

    def build_tree(self, report_progress: Advance = lambda amount: None) -> DecisionTree:
        """Return a tree, expanding large nodes breadth first, then each small node as one task.

        The amounts passed to `report_progress` sum to about 1.
        """
        chunks, nodes = self._play_opening()
        small_nodes, total_work = list[_Node](), _estimate_work(nodes) or 1
        with open_thread_pool(self._threads, self._context.cancel_flag) as pool:
            while nodes:
                small_nodes += [node for node in nodes if len(node.classes) <= _PARALLEL_THRESHOLD]
                large_nodes = [node for node in nodes if len(node.classes) > _PARALLEL_THRESHOLD]
                guesses, nodes = self._select_guesses(large_nodes, pool), []
                for node, guess in zip(large_nodes, guesses, strict=True):
                    chunks.append(self._build_decision(node, guess))
                    children = self._split_node(node, guess)
                    nodes += children
                    work_done = _estimate_work([node]) - _estimate_work(children)
                    report_progress(work_done / total_work)
            subtrees = pool.map(self._build_subtree, small_nodes)
            for node, chunk in zip(small_nodes, subtrees, strict=True):
                chunks.append(chunk)
                report_progress(_estimate_work([node]) / total_work)
        return DecisionTree(_merge_chunks(chunks))

    def find_optimal_tree(self, node_budget: int) -> DecisionTree | None:
        """Return an optimal tree, or None if the exhaustive search exceeds `node_budget` nodes."""
        chunks, roots = self._play_opening()
        self._level = EXHAUSTIVE_LEVEL

        def search_exhaustively() -> DecisionTree | None:
            workspace = self._get_workspace()
            workspace.node_budget[0] = node_budget
            for root in roots:
                self._compute_cost(root, EXHAUSTIVE_LEVEL)
            if workspace.node_budget[0] < 0:
                return None
            workspace.node_budget[0] = INFINITE_COST
            nodes = _merge_chunks([*chunks, *map(self._build_subtree, roots)])
            return DecisionTree(nodes, is_optimal=True)

        with open_thread_pool(1, self._context.cancel_flag) as pool:
            return pool.submit(search_exhaustively).result()

    def _play_opening(self) -> tuple[list[Chunk], list[_Node]]:
        """Return the rows for the fixed opening, and the nodes that remain to be solved."""
        lexicon, chunks = self._lexicon, list[Chunk]()
        partitions: list[tuple[ScorePath, Array]] = [((), self._constraints.targets)]
        for depth, guess in enumerate(self._constraints.opening):
            scores = lexicon.score_guess(lexicon.words[guess])
            parents, partitions = partitions, []
            for path, candidates in parents:
                row = (depth, _get_last_score(path), guess, len(candidates), guess in candidates)
                chunks.append((path, [row]))
                partitions += _partition(path, candidates[candidates != guess], scores)
        nodes = [_Node(path, np.unique(lexicon.class_ids[words])) for path, words in partitions]
        return chunks, nodes

    def _select_guesses(self, nodes: list[_Node], pool: Executor) -> list[int]:
        """Return each node's guess, as `search._select_guess` would, with a task per rollout."""
        beams = list(pool.map(self._rank_guesses, nodes))
        for level, width in enumerate(self._context.beam_widths[: self._level]):
            futures_by_node = [
                [pool.submit(self._run_rollout, node, guess, level) for guess in beam[:width]]
                for node, beam in zip(nodes, beams, strict=True)
            ]
            beams = [
                [guess for _, guess in sorted(future.result() for future in futures)]
                for futures in futures_by_node
            ]
        return [beam[0] for beam in beams]

    def _rank_guesses(self, node: _Node) -> list[int]:
        """Return the guesses on the shortlist of `node`, best first."""
        shortlist = np.zeros((self._context.beam_widths[0], 3), dtype=np.int64)
        size = fill_shortlist(self._context, self._get_workspace(), node.classes, shortlist)
        return [int(guess) for guess in shortlist[:size, 0]]

    def _run_rollout(self, node: _Node, guess: int, level: int) -> tuple[int, int]:
        """Return (cost, `guess`). The cost omits this turn, which is equal for all guesses."""
        excess = self._context.class_sizes[guess] - self._count_remaining_turns(node)
        penalty = LIMIT_PENALTY * max(0, int(excess)) if guess in node.classes else 0
        costs = (self._compute_cost(child, level) for child in self._split_node(node, guess))
        return penalty + sum(costs), guess

    def _compute_cost(self, node: _Node, level: int) -> int:
        workspace, turns_remaining = self._get_workspace(), self._count_remaining_turns(node)
        return solve_node(self._context, workspace, node.classes, level, turns_remaining, 0)[0]

    def _split_node(self, node: _Node, guess: int) -> list[_Node]:
        """Return the children of `node` after the class `guess` is played."""
        lexicon = self._lexicon
        scores = lexicon.tile_class_matrix[lexicon.class_tiles[guess]].sum(axis=0, dtype=np.uint8)
        unsolved = node.classes[node.classes != guess]
        return [_Node(*partition) for partition in _partition(node.path, unsolved, scores)]

    def _build_decision(self, node: _Node, guess: int) -> Chunk:
        """Return the rows for playing the class `guess` at `node`, without its children."""
        candidate_count = int(self._context.class_sizes[node.classes].sum())
        depth, score = len(node.path), _get_last_score(node.path)
        row = (depth, score, guess, candidate_count, guess in node.classes)
        return node.path, list(self._expand_classes([row]))

    def _build_subtree(self, node: _Node) -> Chunk:
        """Return the rows of the whole subtree of `node`, or no rows if it was cancelled."""
        # Each guess finds a class or splits a node, so there are fewer than two rows per class.
        rows = np.full((2 * len(node.classes), 5), _get_last_score(node.path), dtype=np.int64)
        row_count = write_subtree(
            self._context,
            self._get_workspace(),
            node.classes,
            self._level,
            self._count_remaining_turns(node),
            rows,
            len(node.path),
        )
        if self._context.cancel_flag[0]:
            return node.path, []
        return node.path, list(self._expand_classes(rows[:row_count].tolist()))

    def _expand_classes(self, rows: Sequence[NodeRow]) -> Iterator[NodeRow]:
        """Yield `rows` with word IDs for class IDs. A candidate class gives a row per target."""
        for depth, score, guess, candidate_count, is_candidate in rows:
            if not is_candidate:
                word = self._lexicon.class_representatives[guess]
                yield depth, score, word, candidate_count, False
                continue
            anagrams = self._targets_by_class[guess]
            for index, word in enumerate(anagrams):
                yield depth + index, score, word, candidate_count, True
                score, candidate_count = self._lexicon.length, len(anagrams) - index - 1

    def _count_remaining_turns(self, node: _Node) -> int:
        max_guesses = self._constraints.max_guesses
        return max_guesses - len(node.path) if max_guesses else UNLIMITED_TURNS

    def _get_workspace(self) -> Workspace:
        """Return the calling thread's workspace, creating it on first use."""
        if not hasattr(self._thread_local, "workspace"):
            self._thread_local.workspace = create_workspace(self._context)
        workspace: Workspace = self._thread_local.workspace
        return workspace


def _group_by_class(lexicon: Lexicon, targets: Array) -> dict[int, list[int]]:
    """Return `targets` by class ID, in order, except that an inoffensive one comes first."""
    targets_by_class: dict[int, list[int]] = {}
    is_offensive = lexicon.is_offensive
    for target, class_id in zip(targets.tolist(), lexicon.class_ids[targets].tolist(), strict=True):
        anagrams = targets_by_class.setdefault(class_id, [])
        is_promoted = anagrams and is_offensive[anagrams[0]] > is_offensive[target]
        anagrams.insert(0 if is_promoted else len(anagrams), target)
    return targets_by_class


def _partition(path: ScorePath, ids: Array, scores: Array) -> list[tuple[ScorePath, Array]]:
    """Group `ids` by `scores[ids]`, and return each group with `path` extended by its score."""
    id_scores = scores[ids]
    return [((*path, score), ids[id_scores == score]) for score in np.unique(id_scores).tolist()]


def _get_last_score(path: ScorePath) -> int:
    return path[-1] if path else 0


def _merge_chunks(chunks: list[Chunk]) -> Array:
    """Return the rows of all `chunks` in pre-order."""
    return np.array([row for _, rows in sorted(chunks) for row in rows], dtype=np.int32)


def _estimate_work(nodes: Sequence[_Node]) -> float:
    """Return the approximate cost of solving `nodes`, for progress reporting."""
    return sum(len(node.classes) * math.log(len(node.classes)) for node in nodes)
