"""The strategy search: evaluate the top-ranked guesses by rollouts, and choose the cheapest.

A node is a set of candidate anagram classes; no score distinguishes the words of one class. A node
is solved at a `level`. Level 0 is greedy: it plays the top-ranked guess. Level n runs n rounds of
rollouts: round r evaluates the best `beam_widths[r]` guesses so far, solving their partitions at
level r.

Why it is fast: all guesses are ranked with SIMD (`shortlist.py`), a rollout stops as soon as its
lower bound exceeds the cutoff (branch and bound), and all threads share a transposition table. A
result depends only on its node, level and remaining turns, so neither the thread count nor table
evictions can change the tree.

`turns_remaining` is the number of guesses still allowed by --max-guesses, and `stack_pointer` is
the first free row of `workspace.shortlist_stack`. Constants are cast to int64, because Numba would
otherwise compile a specialisation for each literal value.
"""

from typing import cast

from numba import int64, njit

from wordlore.core.jit import Function, compile_kernel, disable_loop_unrolling
from wordlore.games.jotto.lexicon import Array
from wordlore.games.jotto.solver.partitions import (
    compute_guess_lower_bound,
    compute_lower_bound,
    count_first_partition,
    find_perfect_guess,
    partition_by_score,
)
from wordlore.games.jotto.solver.search_arrays import (
    EXHAUSTIVE_LEVEL,
    INFINITE_COST,
    NO_GUESS,
    UNLIMITED_TURNS,
    SearchContext,
    Workspace,
)
from wordlore.games.jotto.solver.shortlist import fill_shortlist, insert_sorted
from wordlore.games.jotto.solver.transposition_table import hash_node, probe_entry, store_entry


def _inject_into_caller(function: Function) -> Function:
    """Inline `function`, which calls `solve_node`, at the level of Numba's IR.

    Numba can cache a self-recursive kernel, but not mutually recursive ones.
    """
    return cast(Function, njit(inline="always")(function))


@compile_kernel
def solve_node(
    context: SearchContext,
    workspace: Workspace,
    candidates: Array,
    level: int,
    turns_remaining: int,
    stack_pointer: int,
) -> tuple[int, int]:
    """Return the cost of finding all `candidates`, and the guess to play first."""
    disable_loop_unrolling()
    cost, guess = find_perfect_guess(context, candidates, turns_remaining)
    if guess != NO_GUESS:
        return cost, guess
    key = hash_node(context, candidates, level, turns_remaining)
    cost, guess = probe_entry(context.transposition_table, key)
    if guess != NO_GUESS:
        return cost, guess
    if context.cancel_flag[0] or workspace.node_budget[0] < 0:
        return 0, int64(candidates[0])
    guess = _select_guess(context, workspace, candidates, level, turns_remaining, stack_pointer)
    cost = _evaluate_guess(
        context, workspace, candidates, guess, level, turns_remaining, INFINITE_COST, stack_pointer
    )
    store_entry(context.transposition_table, key, cost, guess)
    return cost, guess


@_inject_into_caller
def _select_guess(
    context: SearchContext,
    workspace: Workspace,
    candidates: Array,
    level: int,
    turns_remaining: int,
    stack_pointer: int,
) -> int:
    """Return the guess for `candidates` that remains after `level` rounds of rollouts."""
    width = context.beam_widths[0] if level else 1
    shortlist = workspace.shortlist_stack[stack_pointer : stack_pointer + width]
    size = fill_shortlist(context, workspace, candidates, shortlist)
    if level == EXHAUSTIVE_LEVEL:
        # A full shortlist may have dropped a guess, which would invalidate the proof.
        workspace.node_budget[0] = -1 if size == len(shortlist) else workspace.node_budget[0] - 1
    rollout_level = level if level == EXHAUSTIVE_LEVEL else 0
    while size > 1:
        # The next round's beam overwrites the rows of `shortlist` that have already been read.
        next_width = context.beam_widths[rollout_level + 1] if rollout_level + 1 < level else 1
        beam, beam_size = shortlist[:next_width], int64(0)
        for guess in shortlist[:size, 0]:
            cutoff = beam[beam_size - 1, 1] if beam_size == len(beam) else INFINITE_COST
            cost = _evaluate_guess(
                context,
                workspace,
                candidates,
                guess,
                rollout_level,
                turns_remaining,
                cutoff,
                stack_pointer + size,
            )
            beam_size = insert_sorted(beam, beam_size, guess, cost)
        size, rollout_level = beam_size, rollout_level + 1
    best_guess: int = shortlist[0, 0]
    return best_guess


@_inject_into_caller
def _evaluate_guess(
    context: SearchContext,
    workspace: Workspace,
    candidates: Array,
    guess: int,
    level: int,
    turns_remaining: int,
    cutoff: int,
    stack_pointer: int,
) -> int:
    """Return the cost of playing `guess` and solving each of its partitions at `level`.

    If that cost exceeds `cutoff`, return any value above `cutoff`.
    """
    unsolved = candidates[: partition_by_score(context, workspace.scores, candidates, guess)]
    cost = compute_guess_lower_bound(
        context, workspace.scores, candidates, unsolved, turns_remaining
    )
    child_turns = turns_remaining - (turns_remaining != UNLIMITED_TURNS)
    while len(unsolved) and cost <= cutoff:
        size = count_first_partition(workspace.scores, unsolved)
        partition, unsolved = unsolved[:size], unsolved[size:]
        cost += solve_node(context, workspace, partition, level, child_turns, stack_pointer)[0]
        cost -= compute_lower_bound(context, partition)
    return cost


@compile_kernel
def write_subtree(
    context: SearchContext,
    workspace: Workspace,
    candidates: Array,
    level: int,
    turns_remaining: int,
    nodes: Array,
    depth: int,
) -> int:
    """Write the subtree for `candidates`, rooted at `depth`, to `nodes`. Return the row count.

    The rows are those of `DecisionTree.nodes`, with class IDs in place of word IDs. The caller sets
    the first row's previous score.
    """
    disable_loop_unrolling()
    root, row_count = nodes[0], 1
    guess = solve_node(context, workspace, candidates, level, turns_remaining, int64(0))[1]
    unsolved = candidates[: partition_by_score(context, workspace.scores, candidates, guess)]
    root[0], root[2], root[3], root[4] = depth, guess, 0, len(candidates) - len(unsolved)
    for candidate in candidates:
        root[3] += context.class_sizes[candidate]
    child_turns = turns_remaining - (turns_remaining != UNLIMITED_TURNS)
    while len(unsolved) and not context.cancel_flag[0]:
        size = count_first_partition(workspace.scores, unsolved)
        partition, unsolved = unsolved[:size], unsolved[size:]
        nodes[row_count, 1] = workspace.scores[partition[0]]
        row_count += write_subtree(
            context, workspace, partition, level, child_turns, nodes[row_count:], depth + 1
        )
    return row_count
