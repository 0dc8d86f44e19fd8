"""The SIMD shortlist, compared with an exact estimate of every guess."""

import random

import numpy as np
import pytest

from tests.games.jotto import reference
from wordlore.games.jotto.solver.search_arrays import create_search_context, create_workspace
from wordlore.games.jotto.solver.shortlist import fill_shortlist


def compute_reference_shortlist(lexicon, context, candidates):
    guess_by_split = {}
    for guess in candidates if context.is_consistent else range(len(lexicon.class_letters)):
        partitions = {}
        for candidate in candidates:
            score = reference.compute_score(
                lexicon.class_letters[guess], lexicon.class_letters[candidate]
            )
            partitions.setdefault(score, []).append(candidate)
        estimate = sum(
            context.cost_estimates[context.class_weights[partition].sum()]
            for partition in partitions.values()
        )
        estimate -= context.cost_estimates[1] * context.class_weights[guess] * (guess in candidates)
        if len(partitions) > 1:
            guess_by_split.setdefault((estimate, frozenset(map(tuple, partitions.values()))), guess)
    return sorted((estimate, guess) for (estimate, _), guess in guess_by_split.items())


@pytest.mark.parametrize("length", [3, 5, 6, 11])
@pytest.mark.parametrize(("size", "max_weight"), [(3, 1), (9, 1), (40, 30), (5, 900)])
@pytest.mark.parametrize("is_consistent", [False, True])
def test_lower_bound_pruning_does_not_change_the_shortlist(length, size, max_weight, is_consistent):
    rng = random.Random(length)
    lexicon = reference.create_lexicon(reference.generate_words(400, length, "abcdefghijklmn"))
    candidates = sorted(rng.sample(range(len(lexicon.class_letters)), size))
    weights = np.array([rng.randint(1, max_weight) for _ in candidates])
    targets = lexicon.class_representatives[candidates]
    context = create_search_context(
        lexicon, targets, weights, [8], is_consistent=is_consistent, max_table_bytes=99
    )
    shortlist = np.zeros((8, 3), dtype=np.int64)
    row_count = fill_shortlist(
        context, create_workspace(context), np.array(candidates, dtype=np.int32), shortlist
    )
    actual = [(estimate, guess) for guess, estimate, _ in shortlist[:row_count].tolist()]
    assert actual == compute_reference_shortlist(lexicon, context, candidates)[:8]
