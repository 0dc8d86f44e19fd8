"""The jotto stage: its tables, settings and headlines."""

from collections import defaultdict
from statistics import mean

import pytest

import wordlore
from tests.games.jotto.reference import compute_mean_left, compute_score, generate_words, load_games
from tests.support import create_dataset, run_query, run_stage
from wordlore.core.errors import WordloreError
from wordlore.dataset.connect import open_dataset


def get_settings(dataset):
    return dict(run_query(dataset, "select name, value from settings where stage = 'jotto'"))


def test_targets_default_to_the_smallest_vocabulary(small_dataset):
    games = load_games(small_dataset)
    common = run_query(small_dataset, "select word from words where tier = 'common' and length = 5")
    assert games.keys() == {word for (word,) in common}
    mixture_sql = (
        "select (select max(tree) from jotto_mixture), max(expected_guesses) from jotto_secrets"
    )
    ((tree_count, worst_expected),) = run_query(small_dataset, mixture_sql)
    assert get_settings(small_dataset) == {
        "targets_file": "",
        "first_guess": "",
        "consistent": "false",
        "trees": None,
        "tree_count": str(tree_count),
        "worst_expected_guesses": str(round(worst_expected, 4)),
        "length": "5",
        "targets": "common",
        "target_vocabulary": "common",
        "effort": "2",
        "max_guesses": None,
        "target_count": "9",
        "mean_guesses": str(round(mean(map(len, games.values())), 4)),
        "worst_guesses": str(max(map(len, games.values()))),
        "is_optimal": "true",
        "blindfold_guesses": str(len(run_query(small_dataset, "from jotto_blindfold"))),
        "blindfold_lower_bound": "2",
    }


def test_openings_are_ranked_for_common_and_all_vocabularies(small_dataset):
    sql = "select vocabulary, words, mean_targets_left from jotto_openings"
    rows, targets = run_query(small_dataset, sql), load_games(small_dataset)
    words_by_vocabulary = defaultdict(set)
    for vocabulary, words, _ in rows:
        words_by_vocabulary[vocabulary].update(words)
    assert words_by_vocabulary.keys() == {"common", "all"}
    assert "fjord" in words_by_vocabulary["all"] - words_by_vocabulary["common"]
    assert all(mean_left == compute_mean_left(words, targets) for _, words, mean_left in rows)


def test_disjoint_openings_repeat_no_letter_and_are_never_better(small_dataset):
    sql = """select disjoint.words, disjoint.mean_targets_left, best.mean_targets_left
        from jotto_disjoint_openings as disjoint join jotto_openings as best
        on disjoint.vocabulary = best.vocabulary and len(disjoint.words) = len(best.words)
        where best.rank = 1"""
    rows = run_query(small_dataset, sql)
    assert rows
    for words, disjoint_mean, best_mean in rows:
        assert len(set("".join(words))) == 5 * len(words)
        assert best_mean <= disjoint_mean


def test_blindfold_series_is_stored_in_order_and_scored_by_lookup(small_dataset):
    rows = run_query(small_dataset, "from jotto_blindfold order by position")
    guesses, targets = [guess for _, guess, _ in rows], load_games(small_dataset)
    assert rows == [
        (position, guess, compute_mean_left(guesses[:position], targets))
        for position, guess in enumerate(guesses, start=1)
    ]
    assert rows[-1][-1] == 11 / 9  # Only spear and pears remain together.
    (result,) = wordlore.lookup("ghost", dataset=small_dataset)
    finding = result.games["jotto"]
    assert finding.blindfold_scores == [compute_score(guess, "ghost") for guess in guesses]


def test_anagram_gets_the_maximum_score_without_winning(tmp_path):
    dataset = create_dataset(tmp_path, ["pears", "spear"])
    run_stage(dataset, "jotto")
    assert run_query(dataset, "from jotto_tree") == [([], "pears", 2), ([5], "spear", 1)]


def test_default_targets_skip_a_vocabulary_with_no_word_of_the_length(tmp_path):
    dataset = create_dataset(tmp_path, {"cat": "common", "fjord": "rare"})
    run_stage(dataset, "jotto")
    assert load_games(dataset) == {"fjord": ["fjord"]}
    assert "no common word of 5 letters" in run_stage(dataset, "jotto", targets="common")[0]


def test_no_word_of_the_length_leaves_empty_tables(tmp_path):
    dataset = create_dataset(tmp_path, ["cat", "dog"])
    assert "no word of 5 letters" in run_stage(dataset, "jotto")[0]
    assert load_games(dataset) == {}
    for table in ("jotto_openings", "jotto_blindfold", "jotto_mixture", "jotto_secrets"):
        assert run_query(dataset, f"from {table}") == []
    run_stage(dataset, "jotto", length=3)
    assert load_games(dataset, 3).keys() == {"cat", "dog"}
    with pytest.raises(WordloreError, match="no 'common' vocabulary"):
        run_stage(dataset, "jotto", targets="common")


def test_unsatisfiable_max_guesses_fails_and_keeps_the_dataset(tmp_path):
    dataset = create_dataset(tmp_path, ["pears", "reaps", "spear", "crane"])
    run_stage(dataset, "jotto")
    original_bytes = (dataset / "wordlore.duckdb").read_bytes()
    with pytest.raises(WordloreError, match=r"no strategy exists.*--consistent.*--max-guesses 3"):
        run_stage(dataset, "jotto", max_guesses=2, consistent=True)
    assert (dataset / "wordlore.duckdb").read_bytes() == original_bytes


@pytest.mark.parametrize(
    ("options", "max_mean", "max_worst"),
    [({}, 6.63, 10), ({"max_guesses": 9}, 6.767, 9), ({"effort": 3}, 6.62, 10)],
)
def test_strategy_meets_the_bounds_for_the_reference_list(
    reference_dataset, options, max_mean, max_worst
):
    dataset = reference_dataset("jotto-2845.txt")
    (headline,) = run_stage(dataset, "jotto", trees=0, **options)
    lengths = [len(game) for game in load_games(dataset).values()]
    assert len(lengths) == 2845
    assert mean(lengths) <= max_mean
    assert max(lengths) <= max_worst
    assert "optimal" not in headline


def test_site_query_finds_a_better_first_guess(tmp_path):
    dataset = create_dataset(tmp_path, words := generate_words(150, 5))
    min_mean_left, best_word = min((compute_mean_left([word], words), word) for word in words)
    for guess, expected in [
        (best_word, []),
        (words[0], [(words[0], compute_mean_left(words[:1], words), min_mean_left)]),
    ]:
        run_stage(dataset, "jotto", first_guess=guess, trees=0, effort=1)
        with open_dataset(dataset) as db:
            rows = db.fetch_rows("site/jotto_openings:better_first_guess")
        assert [(word, mean_left, best) for word, mean_left, _, best in rows] == expected


def test_unmet_max_guesses_is_not_reported_as_impossible_without_proof(tmp_path):
    dataset = create_dataset(tmp_path, generate_words(150, 5))
    with pytest.raises(WordloreError, match=r"no strategy was found.*a higher --effort"):
        run_stage(dataset, "jotto", max_guesses=4, effort=1)
