"""The score function in Python, NumPy, Numba and SQL."""

import pytest
from hypothesis import given

import wordlore
from tests.games.jotto import reference
from wordlore.games.jotto.rules import compute_score


@pytest.fixture(scope="module")
def connection(small_dataset):
    with wordlore.connect(small_dataset) as connection:
        yield connection


@pytest.mark.parametrize(("guess", "target", "expected"), reference.SHARED_CASES["scores"])
def test_scores_match_the_shared_cases(connection, guess, target, expected):
    assert compute_score(guess, target) == compute_score(target, guess) == expected
    assert reference.create_lexicon([target]).score_guess(guess).tolist() == [expected]
    assert connection.execute("select jotto_score(?, ?)", [guess, target]).fetchall() == [
        (expected,)
    ]


@pytest.fixture(scope="module")
def kernel_score():
    """An inlined function has no Python entry point, so wrap it in a compiled caller."""
    import numba

    from wordlore.games.jotto.solver.partitions import score_classes

    return numba.njit(
        lambda tiles, matrix, guess, target: score_classes(tiles, matrix, guess, target)
    )


@given(reference.generate_word_lists(12, lengths=(1, 3, 5, 9)))
def test_score_implementations_agree_in_any_alphabet(connection, kernel_score, words):
    lexicon = reference.create_lexicon(words)
    class_ids = dict(zip(words, lexicon.class_ids.tolist(), strict=True))
    sql = "select a, b, jotto_score(a, b) from unnest($1) as x (a), unnest($1) as y (b)"
    for a, b, sql_score in connection.execute(sql, [words]).fetchall():
        numba_score = kernel_score(
            lexicon.class_tiles, lexicon.tile_class_matrix, class_ids[a], class_ids[b]
        )
        assert sql_score == numba_score == compute_score(a, b) == reference.compute_score(a, b)


def test_score_macro_accepts_empty_null_and_wildcard_text(connection):
    calls = ["'', 'a'", "'a', ''", "'a%_', '%%'", "'ab', 'cabbage'", "null, 'a'", "'a', null"]
    scores = [
        connection.execute(f"select jotto_score({arguments})").fetchall()[0][0]
        for arguments in calls
    ]
    assert scores == [0, 0, 1, 2, None, None]
