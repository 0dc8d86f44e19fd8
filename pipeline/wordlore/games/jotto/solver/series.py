"""The targets and guesses of a search for a fixed series of guesses, and the series' partitions."""

import numpy as np

from wordlore.core.vocabulary import Vocabulary
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.models import Opening
from wordlore.games.jotto.solver.opening_kernels import MAX_BYTE, evaluate_extensions
from wordlore.games.jotto.solver.search_arrays import LANE_COUNT, split_into_blocks

MAX_OPENING_LENGTH = 5
#: The maximum number of openings in a ranking.
RANKING_SIZE = 20

#: Sorted indices into a `GuessPool`.
Series = tuple[int, ...]
#: (cost, series). The cost is the sum over the targets of the candidates that remain.
EvaluatedSeries = tuple[int, Series]


class GuessPool:
    """The first of `word_ids` in each anagram class."""

    def __init__(self, lexicon: Lexicon, word_ids: Array) -> None:
        first_indices = np.unique(lexicon.class_ids[word_ids], return_index=True)[1]
        self.word_ids = word_ids[np.sort(first_indices)]
        self.class_ids = lexicon.class_ids[self.word_ids]
        #: A row of tile IDs for each guess.
        self.tiles = lexicon.class_tiles[self.class_ids]
        #: The tiles in the layout of `split_into_blocks`, with a lane for each guess.
        self.blocks = split_into_blocks(lexicon.tile_class_matrix[:, self.class_ids])

    def __len__(self) -> int:
        return len(self.word_ids)


class TargetSet:
    """The anagram classes of `targets`, weighted by their numbers of targets."""

    def __init__(self, lexicon: Lexicon, targets: Array) -> None:
        self._lexicon, self.target_count = lexicon, len(targets)
        class_sizes = lexicon.count_by_class(targets)
        # The kernels hold a weight in a byte, so a larger class is split into several entries.
        chunk_counts = -(-class_sizes // MAX_BYTE)
        self.class_ids = np.repeat(np.arange(len(class_sizes)), chunk_counts)
        chunk_indices = np.arange(len(self)) - self.class_ids.searchsorted(self.class_ids)
        self.weights = np.minimum(class_sizes[self.class_ids] - MAX_BYTE * chunk_indices, MAX_BYTE)
        self.tiles = lexicon.class_tiles[self.class_ids]
        self.tile_matrix = np.ascontiguousarray(lexicon.tile_class_matrix[:, self.class_ids])

    def __len__(self) -> int:
        return len(self.class_ids)

    def compute_scores(self, guess_tiles: Array) -> Array:
        """Return `guess_tiles` with its last axis replaced by the score against each entry."""
        scores: Array = self.tile_matrix[guess_tiles].sum(axis=-2, dtype=np.uint8)
        return scores

    def encode_scores(self, series_tiles: Array) -> Array:
        """Return a code for each series and entry, which has the entry's scores as its digits.

        `series_tiles` is indexed by series, word and letter.
        """
        series_count, word_count, length = series_tiles.shape
        # NumPy sorts 16-bit integers in linear time.
        code_type = np.min_scalar_type((length + 1) ** max(word_count, 1))
        codes = np.zeros((series_count, len(self)), dtype=code_type)
        for word in range(word_count):
            codes = codes * (length + 1) + self.compute_scores(series_tiles[:, word])
        return codes

    def compute_extension_costs(self, codes: Array, blocks: Array) -> Array:
        """Return the cost of refining each partition in `codes` by each guess in `blocks`.

        Entries with equal codes form a cell. `blocks` has the blocks of guesses for each row of
        `codes`, or one set for all rows. The result has a column for each lane.
        """
        order = codes.argsort(axis=1, kind="stable")
        costs = np.zeros((len(codes), blocks.shape[1] * LANE_COUNT), dtype=np.int64)
        histograms = np.zeros((6, LANE_COUNT), dtype=np.uint32)
        evaluate_extensions(
            codes.astype(np.int64), order, self.tiles, self.weights, blocks, histograms, costs
        )
        return costs

    def create_openings(
        self, vocabulary: Vocabulary, ranking: list[Array], is_exhaustive: bool
    ) -> list[Opening]:
        """Return a row for each series of word IDs in `ranking`, which has the best first."""
        lexicon, openings = self._lexicon, []
        for rank, word_ids in enumerate(ranking, start=1):
            (codes,) = self.encode_scores(lexicon.class_tiles[lexicon.class_ids[word_ids]][None])
            sizes = self.compute_cell_sizes(codes)
            words, mean = sorted(lexicon.get_words(word_ids)), sizes @ sizes / self.target_count
            openings.append(
                Opening(vocabulary, rank, words, float(mean), int(sizes.max()), is_exhaustive)
            )
        return openings

    def compute_cell_sizes(self, codes: Array) -> Array:
        """Return the number of targets that have each distinct value of `codes`."""
        return np.bincount(np.unique(codes, return_inverse=True)[1], self.weights).astype(np.int64)


def select_inoffensive_words(lexicon: Lexicon, vocabulary: Vocabulary) -> Array:
    """Return the IDs of the inoffensive words in `vocabulary`."""
    word_ids = lexicon.select_vocabulary(vocabulary)
    inoffensive: Array = word_ids[~lexicon.is_offensive[word_ids]]
    return inoffensive
