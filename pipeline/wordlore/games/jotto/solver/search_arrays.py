"""The arrays that the search kernels use. None grows with targets × guesses."""

import hashlib
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordlore.games.jotto.lexicon import Array, Lexicon

#: A cost is the sum over the targets of weight × guesses, plus this penalty for each guess
#: beyond --max-guesses. The search therefore minimises the violations first.
LIMIT_PENALTY = 1 << 40
INFINITE_COST = 1 << 62
#: The value of `turns_remaining` when there is no --max-guesses.
UNLIMITED_TURNS = 1 << 30
NO_GUESS = -1
#: The search level that evaluates every guess in one round, recursing at the same level.
EXHAUSTIVE_LEVEL = 7
#: The fixed-point value of one turn in a heuristic estimate.
TURN_SCALE = 64
#: The number of turns that the heuristic charges for each nat of entropy.
ENTROPY_WEIGHT = 3
#: The number of words in a block, which is scored with one SIMD vector.
LANE_COUNT = 128
#: A transposition table entry is three int64 values.
_TABLE_ENTRY_BYTES = 24


class SearchContext(NamedTuple):
    """The state that all threads share. Any anagram class may be guessed; some contain targets."""

    #: See `Lexicon` for these two.
    class_tiles: Array
    tile_class_matrix: Array
    #: `tile_class_matrix` in the layout of `split_into_blocks`.
    blocks: Array
    #: The number of targets in each class.
    class_sizes: Array
    #: The total weight of each class's targets, which is the cost of spending a turn on them.
    class_weights: Array
    #: A random key for each class. The hash of a set is the sum of its keys (Zobrist hashing).
    zobrist_keys: Array
    #: Added to each guess's estimate, so that offensive words are a last resort.
    guess_penalties: Array
    #: A lookup table from the total weight of a set to the heuristic estimate of its cost.
    cost_estimates: Array
    #: Whether only a candidate may be guessed.
    is_consistent: bool
    #: The number of guesses evaluated in each round of rollouts.
    beam_widths: Array
    #: See `transposition_table.py`.
    transposition_table: Array
    #: One boolean, which is set to cancel the search.
    cancel_flag: Array


class Workspace(NamedTuple):
    """The scratch buffers of one thread."""

    #: Each class's score against the current guess.
    scores: Array
    #: The total target weight, indexed by score and by guess within the current block. The row
    #: count is rounded up to a multiple of five.
    histograms: Array
    #: For each score, the sum of the Zobrist keys of the classes that get it.
    partition_hashes: Array
    #: A stack of shortlists. A row is (guess, estimate, split signature or 0 if not computed).
    shortlist_stack: Array
    #: How many more nodes an exhaustive search may expand. Negative after it has aborted.
    node_budget: Array


def create_search_context(
    lexicon: Lexicon,
    targets: Array,
    weights: Array,
    beam_widths: Sequence[int],
    *,
    is_consistent: bool,
    max_table_bytes: int,
) -> SearchContext:
    """Return the shared state for a search over `targets`, which have the integer `weights`.

    The transposition table has a power-of-two size of at most `max_table_bytes`.
    """
    class_count, class_ids = len(lexicon.class_letters), lexicon.class_ids[targets]
    is_offensive = lexicon.is_offensive[lexicon.class_representatives]
    target_classes, first_indices = np.unique(class_ids, return_index=True)
    is_offensive[target_classes] = lexicon.is_offensive[targets[first_indices]]
    cost_estimates = _build_cost_estimates(int(weights.sum()))
    preferred_entries = 8 * len(target_classes) * math.prod(beam_widths)
    max_entries = max(1, min(preferred_entries, max_table_bytes // _TABLE_ENTRY_BYTES))
    random_bytes = hashlib.shake_128().digest(8 * class_count)
    is_penalised = np.pad(is_offensive, (0, -class_count % LANE_COUNT))
    return SearchContext(
        class_tiles=lexicon.class_tiles,
        tile_class_matrix=lexicon.tile_class_matrix,
        blocks=split_into_blocks(lexicon.tile_class_matrix),
        class_sizes=lexicon.count_by_class(targets),
        class_weights=np.bincount(class_ids, weights, class_count).astype(np.int64),
        zobrist_keys=np.frombuffer(random_bytes, "<i8").astype(np.int64),
        guess_penalties=is_penalised * 2 * cost_estimates.max(),
        cost_estimates=cost_estimates,
        is_consistent=is_consistent,
        beam_widths=np.array(beam_widths or [1], dtype=np.int64),
        transposition_table=np.zeros((1 << (max_entries.bit_length() - 1), 3), dtype=np.int64),
        cancel_flag=np.zeros(1, dtype=bool),
    )


def split_into_blocks(tile_class_matrix: Array) -> Array:
    """Return an aligned copy of `tile_class_matrix`, indexed by block, tile and lane.

    The last block is padded with zeros.
    """
    padded = np.pad(tile_class_matrix, [(0, 0), (0, -tile_class_matrix.shape[1] % LANE_COUNT)])
    blocks = padded.reshape(len(padded), padded.shape[1] // LANE_COUNT, LANE_COUNT).swapaxes(0, 1)
    # An unaligned vector that spans two cache lines takes twice as long to load.
    buffer = np.empty(blocks.size + LANE_COUNT, dtype=np.uint8)
    aligned = buffer[-buffer.ctypes.data % LANE_COUNT :][: blocks.size].reshape(blocks.shape)
    aligned[:] = blocks
    return aligned


def _build_cost_estimates(max_weight: int) -> Array:
    """Return the heuristic cost of a set for each total weight from 0 to `max_weight`.

    It is one turn per target plus an entropy term. The first term favours guesses that can win.
    """
    weights = np.arange(max_weight + 1)
    turns = weights * (1 + ENTROPY_WEIGHT * np.log(np.maximum(weights, 1)))
    return np.array(np.round(TURN_SCALE * turns), dtype=np.int64)


def create_workspace(context: SearchContext) -> Workspace:
    """Return one thread's buffers, sized for the deepest possible recursion in `context`."""
    tile_count, class_count = context.tile_class_matrix.shape
    length = context.class_tiles.shape[1]
    # A guess that splits a set lowers the rank of its tile vectors, which bounds the depth.
    target_class_count = int(np.count_nonzero(context.class_sizes))
    max_depth = min(tile_count, target_class_count) + len(context.beam_widths)
    return Workspace(
        scores=np.zeros(class_count, dtype=np.uint8),
        histograms=np.zeros((length + -length % 5, LANE_COUNT), dtype=np.int32),
        partition_hashes=np.zeros(length + 1, dtype=np.int64),
        shortlist_stack=np.zeros((max_depth * context.beam_widths.max(), 3), dtype=np.int64),
        node_budget=np.zeros(1, dtype=np.int64),
    )
