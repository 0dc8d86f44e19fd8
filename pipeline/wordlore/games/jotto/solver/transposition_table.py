"""The lock-free cache of solved search nodes, which all threads share.

The table has a fixed number of (checksum, cost, guess) entries, and a store always replaces the
entry in its slot. The checksum detects an entry of another node, or one torn by concurrent writes.
"""

from wordlore.core.jit import compile_inline, disable_loop_unrolling
from wordlore.games.jotto.lexicon import Array
from wordlore.games.jotto.solver.search_arrays import NO_GUESS, SearchContext


@compile_inline
def mix_hash(key: int) -> int:
    """Return `key` with its bits mixed by xorshift and multiplication."""
    key = (key ^ (key >> 29)) * 0x2545F4914F6CDD1D
    return key ^ (key >> 32)


@compile_inline
def hash_node(context: SearchContext, candidates: Array, level: int, turns_remaining: int) -> int:
    """Return the table key of a search node. It does not depend on the order of `candidates`."""
    disable_loop_unrolling()
    key = turns_remaining * 8 + level
    for candidate in candidates:
        key += context.zobrist_keys[candidate]
    return mix_hash(key)


@compile_inline
def probe_entry(table: Array, key: int) -> tuple[int, int]:
    """Return the cost and the guess stored under `key`. On a miss the guess is NO_GUESS."""
    entry = table[key & (len(table) - 1)]
    cost, guess = entry[1], entry[2]
    return cost, guess if entry[0] == key ^ mix_hash(cost) ^ guess else NO_GUESS


@compile_inline
def store_entry(table: Array, key: int, cost: int, guess: int) -> None:
    entry = table[key & (len(table) - 1)]
    entry[0], entry[1], entry[2] = key ^ mix_hash(cost) ^ guess, cost, guess
