"""Known results for the reference word lists."""

import gzip

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import assert_cribs_win, fetch_crib, get_hint
from tests.support import get_reference_list, run_query, run_stage
from wordlore.dataset.connect import open_dataset

ENABLE = "enable1.txt.gz"
POSITION_COUNTS_SQL = """
    select count(*), countif(is_reachable), countif(outcome = 'win'), countif(outcome = 'loss')
    from ghost_positions where players = 2 and min_length = ?
"""
MARGIN_TOTALS_SQL = """
    select max(margin) filter (prefix = ''), sum(margin), countif(margin = 1)
    from ghost_margins where min_length = ?
"""


@pytest.fixture(scope="module")
def enable_dataset(reference_dataset):
    dataset = reference_dataset(ENABLE)
    headlines = run_stage(dataset, "ghost", min_length=[4, 3], threads=2)
    assert ["387,844 positions" in headlines[0], "387,878 positions" in headlines[1]] == [True] * 2
    return dataset


def fetch_winning_letters(dataset, variant="classic", min_length=4):
    sql = """select outcome, best_moves from ghost_positions
        where prefix = '' and players = 2 and variant = ? and min_length = ?"""
    ((outcome, moves),) = run_query(dataset, sql, variant, min_length)
    return "".join(moves) if outcome == "win" else ""


def fetch_margins(dataset, letters):
    sql = "select margin from ghost_margins where min_length = 4 and prefix = ?"
    return [run_query(dataset, sql, letter)[0][0] for letter in letters]


@pytest.mark.parametrize(
    ("min_length", "counts", "letters", "seat", "crib_size", "margin_totals"),
    [
        (4, (387_844, 133_069, 258_962, 128_882), "hn", 1, 7, (3, 506_888, 311_752)),
        (3, (387_878, 80_120, 259_206, 128_672), "", 2, 55, (1, 507_351, 311_644)),
    ],
)
def test_enable_two_player_results(
    enable_dataset, min_length, counts, letters, seat, crib_size, margin_totals
):
    assert run_query(enable_dataset, POSITION_COUNTS_SQL, min_length) == [counts]
    assert run_query(enable_dataset, MARGIN_TOTALS_SQL, min_length) == [margin_totals]
    assert fetch_winning_letters(enable_dataset, min_length=min_length) == letters
    assert len(fetch_crib(enable_dataset, seat, min_length=min_length)) == crib_size
    words = gzip.decompress(get_reference_list(ENABLE).read_bytes()).decode().split()
    assert_cribs_win(
        enable_dataset, ReferenceGhost(words, min_length=min_length), min_length=min_length
    )


@pytest.mark.slow
def test_words_alpha_results(reference_dataset):
    dataset = reference_dataset("words_alpha.txt.gz")
    assert "1,027,332 positions" in run_stage(dataset, "ghost", players=[2])[0]
    assert run_query(dataset, POSITION_COUNTS_SQL, 4) == [(1_027_332, 325_306, 643_401, 383_931)]
    assert run_query(dataset, MARGIN_TOTALS_SQL, 4) == [(4, 1_314_574, 856_266)]
    assert (fetch_winning_letters(dataset), fetch_margins(dataset, "aelq")) == (
        "aelq",
        [1, 1, 1, 1],
    )


def test_enable_multiplayer_outcomes_plies_and_cribs(enable_dataset):
    sql = "select histogram(outcome) from ghost_positions where min_length = 4 and players = ?"
    assert run_query(enable_dataset, sql, 3) == [
        ({"win": 283_676, "loss": 100_203, "open": 3_965},)
    ]
    assert run_query(enable_dataset, sql, 4) == [({"win": 292_841, "loss": 91_561, "open": 3_442},)]
    sql = "select outcome, plies from ghost where prefix in ('', 'h', 'n') order by prefix"
    assert run_query(enable_dataset, sql) == [("win", 6), ("loss", 5), ("loss", 9)]
    assert "naan" in fetch_crib(enable_dataset, 1)
    assert (
        run_query(enable_dataset, "from ghost_cribs join words using (word) where is_offensive")
        == []
    )


def test_enable_ban_of_margin_one_flips_the_winner(enable_dataset):
    assert fetch_margins(enable_dataset, "hns") == [2, 1, 12]
    with open_dataset(enable_dataset) as db:
        assert [(move.letter, move.margin) for move in get_hint(db).moves[:2]] == [
            ("h", 2),
            ("n", 1),
        ]
        for word in ("hmm", "jnana", "nth"):
            hint = get_hint(db, min_length=3, ban=[word])
            assert (hint.outcome, hint.moves[0].letter) == ("win", word[0])


@pytest.mark.slow
def test_enable_variant_results(reference_dataset):
    dataset = reference_dataset(ENABLE)
    run_stage(dataset, "ghost", players=[2], variant=["super", "superduper", "spook", "xghost"])
    for variant, letters in (("super", "aisuy"), ("superduper", "abdeinpstuy")):
        sql = "select count(*) from ghost_positions where variant = ?"
        assert run_query(dataset, sql, variant) == [(1_076_431,)]
        assert fetch_winning_letters(dataset, variant) == letters
    sql = "select list(position order by position) from ghost_searches where variant = ? and "
    assert run_query(dataset, sql + "outcome != 'win'", "spook") == [([*"dehqs"],)]
    assert run_query(dataset, sql + "outcome != 'win'", "xghost") == [([""],)]


def test_thread_count_does_not_change_rows_or_their_order(reference_dataset, enable_dataset):
    def hash_rows(dataset):
        names = ("ghost", "ghost_margins", "ghost_cribs")
        return [
            run_query(dataset, f"select hash({name}) from {name} where min_length = 4")
            for name in names
        ]

    dataset = reference_dataset(ENABLE)
    run_stage(dataset, "ghost", players=[2], threads=1)
    assert hash_rows(dataset) == hash_rows(enable_dataset)
