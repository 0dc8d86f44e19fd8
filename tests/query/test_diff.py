import json
import shutil

import pytest

import wordlore
from tests.query.support import solve_games
from tests.support import run_cli, run_query, run_stage, write_list
from wordlore import WordloreError
from wordlore.core.reporting import Reporter
from wordlore.query.diff.comparison import open_comparison
from wordlore.query.diff.models import DIFF_CATEGORIES, Diff
from wordlore.tasks.stage import RunSettings


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return solve_games(tmp_path_factory.mktemp("old"), ["fjord", "gucks", "waltz"])


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    """Ghost's g now leads to a word of four letters, and its n to one of five."""
    return solve_games(tmp_path_factory.mktemp("new"), ["fjord", "guck", "nymph", "waltz"])


def get_summary(old, new, limit=10):
    """Return the summary without detail categories, which test_diff_details.py covers."""
    with open_comparison(RunSettings(new, Reporter()), old) as comparison:
        diff = comparison.create_diff(limit)
    main_changes = [
        change for change in diff.changes if not DIFF_CATEGORIES[change.subject].is_detail
    ]
    return list(Diff(main_changes, [], {}).format_summary())


def test_summary_lists_counts_and_items_by_category(old, new):
    assert run_cli("diff", old, "--dataset", new).stdout.splitlines()[:27] == [
        f"From {old} to {new}:",
        "Words: 2 gained, 1 lost.",
        "  gained: guck, nymph",
        "  lost: gucks",
        "Ghost's winning openings: 1 gained, 0 lost.",
        "  gained: g",
        "Ghost's labels: 2 win to loss, 3 loss to win.",
        "  win to loss: g, guc",
        "  loss to win: (empty fragment), gu, guck",
        "Words of Ghost's crib sheets: 2 gained, 1 lost.",
        "  gained: guck, nymph",
        "  lost: gucks",
        "Letter sets: 2 gained, 2 lost.",
        "  gained:",
        "    fjord nymph",
        "    nymph waltz",
        "  lost:",
        "    fjord gucks",
        "    gucks waltz",
        "Word sets: 2 gained, 2 lost.",
        "  gained:",
        "    fjord nymph",
        "    nymph waltz",
        "  lost:",
        "    fjord gucks",
        "    gucks waltz",
        "Winning openings (classic, 4 letters or more, all words, 3 players): 1 gained, 1 lost.",
    ]


def test_limit_truncates_items_but_not_counts(old, new):
    assert get_summary(old, new, 1)[:2] == [
        "Words: 2 gained, 1 lost.",
        "  gained: guck, and 1 more",
    ]
    assert len(get_summary(old, new, 0)) == 6


def test_format_option_prints_one_row_per_change(old, new):
    rows = json.loads(run_cli("diff", old, "--dataset", new, "--format", "json").stdout)
    assert (
        sum(not DIFF_CATEGORIES[row["subject"]].is_detail for row in rows) == 3 + 1 + 5 + 3 + 4 + 4
    )
    assert {"subject": "word", "change": "lost", "item": "gucks"} in rows
    assert {"subject": "letter_set", "change": "lost", "item": "altwz cgksu"} in rows


def test_exit_code_distinguishes_a_difference_from_an_error(old, new):
    assert run_cli("diff", old, "--dataset", old, "--exit-code").returncode == 0
    assert run_cli("diff", old, "--dataset", new, "--exit-code", fails=True).returncode == 1
    assert (
        run_cli("diff", old / "none", "--dataset", new, "--exit-code", fails=True).returncode == 2
    )


def test_python_api_returns_jotto_changes(old, new, tmp_path):
    datasets = [
        shutil.copytree(dataset, tmp_path / name) for dataset, name in ((old, "a"), (new, "b"))
    ]
    for dataset in datasets:
        run_stage(dataset, "jotto")
    before, after = (dict(run_query(dataset, "from jotto_games")) for dataset in datasets)
    diff = wordlore.diff(*datasets)
    assert isinstance(diff, wordlore.Diff)
    items = {(change.subject, change.change): change.items for change in diff.changes}
    assert (items["jotto_target", "gained"], items["jotto_target", "lost"]) == (
        ["nymph"],
        ["gucks"],
    )
    changed_games = [
        t for (subject, _), targets in items.items() if subject == "jotto_game" for t in targets
    ]
    assert sorted(changed_games) == [t for t in ("fjord", "waltz") if before[t] != after[t]] != []


def test_identical_datasets_have_no_changes(old):
    lines = get_summary(old / "wordlore.duckdb", old)
    assert [line.split(": ")[1] for line in lines] == ["no change."] * 6


def test_summary_omits_offensive_words(old, solved_dataset):
    assert "fjord" not in "\n".join(wordlore.diff(old, solved_dataset, limit=1000).format_summary())


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"words": 3}, "--shape 2x5"), ({"words": 2, "max_sets": 1}, "sample")],
)
def test_missing_or_sampled_shape_is_skipped_with_a_warning(
    old, new, tmp_path, caplog, options, reason
):
    other = shutil.copytree(old, tmp_path / "other")
    run_stage(other, "sets", **options)
    caplog.clear()
    assert not [line for line in get_summary(other, new) if " sets" in line]
    assert reason in caplog.text


def test_shapes_in_both_datasets_are_compared(old, new, tmp_path, caplog):
    datasets = [
        shutil.copytree(dataset, tmp_path / name) for dataset, name in ((old, "a"), (new, "b"))
    ]
    run_stage(datasets[0], "sets", shape="3x5,9:4")
    run_stage(datasets[1], "sets", shape="9:4,1x4")
    assert get_summary(*datasets)[-3:] == ["    fjord guck", "    guck nymph", "    guck waltz"]
    assert "Not comparing sets of 3x5" in caplog.text


def test_unbuilt_stage_is_skipped_with_a_warning(new, tmp_path, caplog):
    assert get_summary(solve_games(tmp_path, ["fjord"], games=[]), new, 0) == [
        "Words: 3 gained, 0 lost."
    ]
    assert "Not comparing ghost" in caplog.text


def test_missing_dataset_raises_an_error(new, tmp_path):
    with pytest.raises(WordloreError, match="no dataset in"):
        get_summary(tmp_path / "none", new)


def test_changed_option_is_reported(old, tmp_path, caplog):
    other = shutil.copytree(old, tmp_path / "other")
    run_stage(other, "ghost", min_length=3)
    with caplog.at_level("INFO"):
        get_summary(other, old)
    assert "--min-length of the ghost stage changed from 3 to 4" in caplog.text


def test_settings_include_every_changed_rule_option(old, tmp_path):
    datasets = [shutil.copytree(old, tmp_path / name) for name in ("a", "b")]
    for dataset, word in zip(datasets, ("fjord", "waltz"), strict=True):
        targets = write_list(dataset / "targets.txt", ["gucks", word])
        options = (
            {"first_guess": word, "consistent": True, "max_guesses": 5}
            if dataset == datasets[1]
            else {}
        )
        run_stage(dataset, "jotto", targets_file=targets, **options)
    changed = {change.name: change.new for change in wordlore.diff(*datasets).settings}
    assert changed.items() >= {
        ("targets_file", "targets.txt (edited)"),
        ("first_guess", "waltz"),
        ("consistent", "true"),
        ("max_guesses", "5"),
    }
