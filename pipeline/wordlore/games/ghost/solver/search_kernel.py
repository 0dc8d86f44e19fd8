"""The Numba kernel that searches Xghost. `search.py` allocates its arrays and reduces Spook to it.

It is depth-first minimax with a cutoff at the first winning move. Four things make it fast:

- Each position scans only the words that match its fragment. They are partitioned in place to the
  front of one array, so the recursion allocates nothing.
- The parity of a word's length determines who completes it. If all matching words favour one
  player, the position is decided without a search.
- Outcomes go into a transposition table, which is probed for all of a position's moves before any
  is searched.
- Move ordering: moves that leave the opponent the fewest favourable words are searched first.

The current fragment is identified by its `length`: it is row `length` of `SearchState.fragments`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlore.core.jit import compile_inline, compile_kernel

#: Outcome codes, for the player to move.
UNKNOWN, WIN, LOSS = 0, 1, 2
#: The columns of `SearchState.moves`. A move inserts a letter in a gap, and its `MOVE_CODE` is
#: gap × alphabet_size + letter. Of the words that match it, the opponent would complete
#: `WINNING_WORDS` and the mover `LOSING_WORDS`; `FIRST_WINNING` and `FIRST_LOSING` are the lowest
#: word index of each kind. `OUTCOME` is for the opponent. `LAST_WORD` is the word last counted.
MOVE_COLUMN_COUNT = 7
MOVE_CODE, WINNING_WORDS, LOSING_WORDS, FIRST_WINNING, FIRST_LOSING, OUTCOME, LAST_WORD = range(
    MOVE_COLUMN_COUNT
)
#: The indexes of `SearchState.counters`. `ENTRY_COUNT` is the transposition table's.
STEP_COUNT, STEP_LIMIT, ENTRY_COUNT = range(3)

Int32Array = NDArray[np.int32]


class SearchState(NamedTuple):
    """All the memory that a search reads and writes."""

    alphabet_size: int
    #: The concatenated words, as indexes into the alphabet, and the start offset of each word.
    letters: Int32Array
    word_offsets: Int32Array
    #: A permutation of the word indexes. The words that match the current fragment come first.
    word_indexes: Int32Array
    #: Row n is the fragment of length n on the current search path.
    fragments: Int32Array
    #: Scratch space: for each letter of the fragment, its last possible offset in one word.
    rightmost_matches: Int32Array
    #: A stack of the moves of every position on the path, and each move code's row in it.
    moves: Int32Array
    rows_by_move_code: Int32Array
    #: An open-addressing hash table. A slot is a 126-bit hash and a 2-bit outcome, or all zeros.
    transpositions: NDArray[np.int64]
    counters: NDArray[np.int64]


@compile_kernel
def search_position(state: SearchState, length: int, word_count: int, first_row: int) -> int:
    """Return the outcome code of the current fragment, which must not be a word.

    The first `word_count` words match it. The rows of `state.moves` from `first_row` on are free.
    """
    if state.counters[STEP_COUNT] >= state.counters[STEP_LIMIT]:
        return UNKNOWN
    end_row = push_moves(state, length, word_count, first_row)
    if end_row < 0:
        return UNKNOWN
    outcome = LOSS
    for row in range(first_row, end_row):
        if state.moves[row, OUTCOME] == LOSS:
            outcome = WIN
    while outcome == LOSS:
        row = _select_next_move(state, first_row, end_row)
        if row < 0:
            break
        _apply_move(state, length, state.moves[row, MOVE_CODE])
        match_count = partition_words(state, length + 1, word_count)
        opponent_outcome = search_position(state, length + 1, match_count, end_row)
        if opponent_outcome == UNKNOWN:
            return UNKNOWN
        state.moves[row, OUTCOME] = opponent_outcome
        outcome = WIN if opponent_outcome == LOSS else LOSS
    _store_outcome(state, length, outcome)
    return outcome


@compile_kernel
def partition_words(state: SearchState, length: int, word_count: int) -> int:
    """Move the matches among the first `word_count` words to the front. Return their count."""
    word_indexes, match_count = state.word_indexes, 0
    for index in range(word_count):
        word, matched_length = word_indexes[index], 0
        for offset in range(state.word_offsets[word], state.word_offsets[word + 1]):
            matched_length += state.letters[offset] == state.fragments[length, matched_length]
        if matched_length == length:
            word_indexes[index], word_indexes[match_count] = word_indexes[match_count], word
            match_count += 1
        state.counters[STEP_COUNT] += state.word_offsets[word + 1] - state.word_offsets[word]
    return match_count


@compile_kernel
def push_moves(state: SearchState, length: int, word_count: int, first_row: int) -> int:
    """Push the current fragment's moves and their static evaluations, starting at `first_row`.

    Return the row after the last move, or -1 if the stack would overflow.
    """
    letters, fragment, rightmost = state.letters, state.fragments[length], state.rightmost_matches
    end_row = first_row
    for index in range(word_count):
        word = state.word_indexes[index]
        start, stop = state.word_offsets[word], state.word_offsets[word + 1]
        if end_row + (length + 1) * (stop - start) > len(state.moves):
            return -1
        missing_count = stop - start - length
        offset = rightmost[length] = stop
        for gap in range(length - 1, -1, -1):
            offset -= 1
            while letters[offset] != fragment[gap]:
                offset -= 1
            rightmost[gap] = offset
        # A gap accepts any letter between the leftmost match of the letters before it and the
        # rightmost match of those after it. Inserting a letter before or after an equal letter
        # gives the same fragment, so only the latter is generated.
        for gap in range(length + 1):
            for offset in range(start, rightmost[gap]):
                if letters[offset] != fragment[gap]:
                    move_code = gap * state.alphabet_size + letters[offset]
                    end_row = _count_word(state, move_code, word, missing_count, first_row, end_row)
            state.counters[STEP_COUNT] += rightmost[gap] - start + 1
            while start < stop and letters[start] != fragment[gap]:
                start += 1
            start += 1
    for row in range(first_row, end_row):
        _evaluate_move(state, length, row)
    return end_row


@compile_inline
def _count_word(
    state: SearchState, move_code: int, word: int, missing_count: int, first_row: int, end_row: int
) -> int:
    """Count `word` as a match of a move, pushing the move if it is new. Return the new `end_row`.

    `missing_count` is the number of letters of `word` that the fragment lacks before the move.
    """
    moves, row = state.moves, state.rows_by_move_code[move_code]
    if not (first_row <= row < end_row and moves[row, MOVE_CODE] == move_code):
        row = state.rows_by_move_code[move_code] = end_row
        end_row += 1
        moves[row, MOVE_CODE], moves[row, LAST_WORD], moves[row, OUTCOME] = move_code, -1, UNKNOWN
        moves[row, WINNING_WORDS] = moves[row, LOSING_WORDS] = 0
        moves[row, FIRST_WINNING] = moves[row, FIRST_LOSING] = len(state.word_indexes)
    if moves[row, LAST_WORD] != word:
        moves[row, LAST_WORD] = word
        parity = missing_count % 2  # 1 selects the losing column, which follows the winning one.
        moves[row, WINNING_WORDS + parity] += 1
        moves[row, FIRST_WINNING + parity] = min(moves[row, FIRST_WINNING + parity], word)
        if missing_count == 1:
            moves[row, OUTCOME] = WIN
    return end_row


@compile_inline
def _evaluate_move(state: SearchState, length: int, row: int) -> None:
    """Set the outcome of the move in `row` from its word counts, or else from the table."""
    moves = state.moves
    if moves[row, OUTCOME] == WIN or moves[row, WINNING_WORDS] == 0:
        moves[row, OUTCOME] = WIN
    elif moves[row, LOSING_WORDS] == 0:
        moves[row, OUTCOME] = LOSS
    else:
        _apply_move(state, length, moves[row, MOVE_CODE])
        moves[row, OUTCOME] = probe_table(state, length + 1)


@compile_inline
def _select_next_move(state: SearchState, first_row: int, end_row: int) -> int:
    """Return the row of the unsolved move with the fewest losing words, or -1 if there is none."""
    moves, best_row, min_key = state.moves, -1, 0
    for row in range(first_row, end_row):
        sort_key = (np.int64(moves[row, LOSING_WORDS]) << 32) + moves[row, MOVE_CODE]
        if moves[row, OUTCOME] == UNKNOWN and (best_row < 0 or sort_key < min_key):
            best_row, min_key = row, sort_key
    state.counters[STEP_COUNT] += end_row - first_row
    return best_row


@compile_inline
def _apply_move(state: SearchState, length: int, move_code: int) -> None:
    """Write the fragment that `move_code` produces to row `length + 1` of `state.fragments`."""
    gap, letter = divmod(move_code, state.alphabet_size)
    for index in range(length):
        state.fragments[length + 1, index + (index >= gap)] = state.fragments[length, index]
    state.fragments[length + 1, gap] = letter


@compile_inline
def _hash_fragment(state: SearchState, length: int) -> tuple[int, int]:
    """Return two independent hashes of the fragment. The second's two lowest bits are zero."""
    index_hash, check_hash = 1, 1
    for index in range(length):
        index_hash = (index_hash + state.fragments[length, index]) * 0x2545F4914F6CDD1D
        index_hash ^= (index_hash >> 32) & 0xFFFFFFFF
        check_hash = (check_hash + state.fragments[length, index]) * 0x5851F42D4C957F2D
        check_hash ^= (check_hash >> 29) & 0x7FFFFFFFF
    state.counters[STEP_COUNT] += length + 16  # A probe costs about as much as 16 letter scans.
    return index_hash, check_hash & ~3


@compile_inline
def _find_slot(table: NDArray[np.int64], index_hash: int, check_hash: int) -> int:
    """Return the slot that holds the two hashes, or else a free slot (linear probing)."""
    slot = index_hash & (len(table) - 1)
    while table[slot, 1] and (table[slot, 0] != index_hash or table[slot, 1] & ~3 != check_hash):
        slot = (slot + 1) & (len(table) - 1)
    return slot


@compile_kernel
def probe_table(state: SearchState, length: int) -> int:
    """Return the current fragment's outcome code from the transposition table, or `UNKNOWN`."""
    index_hash, check_hash = _hash_fragment(state, length)
    slot = _find_slot(state.transpositions, index_hash, check_hash)
    return int(state.transpositions[slot, 1] & 3)


@compile_inline
def _store_outcome(state: SearchState, length: int, outcome: int) -> None:
    table = state.transpositions
    index_hash, check_hash = _hash_fragment(state, length)
    slot = _find_slot(table, index_hash, check_hash)
    table[slot, 0], table[slot, 1] = index_hash, check_hash | outcome
    state.counters[ENTRY_COUNT] += 1
    if 4 * state.counters[ENTRY_COUNT] >= 3 * len(table):
        state.counters[STEP_LIMIT] = 0  # Abort the search, so that the caller can grow the table.


@compile_kernel
def rehash_table(old_table: NDArray[np.int64], new_table: NDArray[np.int64]) -> None:
    """Insert every entry of the transposition table `old_table` into `new_table`."""
    for old_slot in range(len(old_table)):
        index_hash, check_and_outcome = old_table[old_slot, 0], old_table[old_slot, 1]
        if check_and_outcome:
            new_slot = _find_slot(new_table, index_hash, check_and_outcome & ~3)
            new_table[new_slot, 0], new_table[new_slot, 1] = index_hash, check_and_outcome
