"""A rebuild reports what changed and why, and keeps the previous build as a baseline."""

import json
import random

import pytest

import wordlore
from tests.support import run_cli, write_list

WORDS = ["fjord", "gucks", "nymph", "nymphs", "waltz", "ghosts", "vibex"]


def test_a_rebuild_names_the_edit_that_caused_each_change(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    build = ("build", "--no-site", "--players", "2")
    assert "last build" not in run_cli(*build, write_list(tmp_path / "words.txt", WORDS)).stdout
    assert "No earlier build" in run_cli("diff", fails=True).stderr

    bans = write_list(tmp_path / "bans.txt", ["nymph", "ghosts"])
    output = run_cli(*build, "--exclude", bans, "--verbose").stdout
    news = output.split("Since the last build:\n")[1].splitlines()
    assert news[:6] == [
        "  Words: 2 lost (ghosts and nymph).",
        "    nymph is banned, but nymphs is still in the list.",
        "  Fair words: 1 lost (nymph).",
        "  Ghost: n now wins, as nymph is banned.",
        "  Ghost: the first player now wins.",
        "  Sets: for 5x5, there are no longer any sets, as nymph is banned.",
    ]
    assert news[6] == (
        "  Sets: for 5x5, the best cover has 20 letters, "
        "and its example is now fjord gucks vibex waltz."
    )
    assert news[7] == "  Jotto: there are now 4 secrets, one fewer, as nymph is banned."

    for no_op_arguments in (build, (*build, "--force"), ("sets", "--engine", "memory"), build):
        run_cli(*no_op_arguments)
        assert "lost: ghosts, nymph" in run_cli("diff").stdout

    report = json.loads(run_cli(*build, "--min-length", "6", "--format", "json").stdout)
    assert report["news"][0] == "Rules: --min-length of the ghost stage changed from 4 to 6."
    assert report["answers"]["ghost"][0]["openings"] == ["n"]
    assert [item.name for item in wordlore.diff().settings] == ["min_length"]


WORD_COUNTS = {"brick": 90, "jumpy": 80, "waltz": 70, "balms": 60, "aberration": 50, "abattoir": 40}


@pytest.fixture(scope="module")
def build_baseline(tmp_path_factory):
    """Return a function that builds each list once, and returns its dataset and its answers."""
    baselines = {}

    def get_baseline(words, **options):
        if (key := repr((words, options))) not in baselines:
            dataset = tmp_path_factory.mktemp("old")
            wordlore.build(words, dataset=dataset, **options)
            baselines[key] = dataset, wordlore.check(words, dataset=dataset, **options).answers
        return baselines[key]

    return get_baseline


@pytest.mark.parametrize(
    ("old", "new", "options", "line"),
    [
        (["cat", "cats", "dogs"], None, {"min_length": 3}, "Ghost: c no longer wins."),
        (["cat", "cats"], None, {"min_length": 5}, "Ghost: there is no longer such a game."),
        (["cat", "cats"], None, {"variant": "super"}, "Ghost, super: the first player wins by "),
        (
            WORD_COUNTS,
            WORD_COUNTS | {"fonds": 1},
            {},
            "Sets: 5x5 still has no set, and the longest is now ",
        ),
        (WORD_COUNTS, None, {"shape": "2x5"}, "Sets: 2x5 has 3 sets."),
        (WORD_COUNTS, None, {"common_rank": 6}, "Words in another tier: 1 commoner (abattoir)."),
        (
            WORD_COUNTS,
            WORD_COUNTS | {"aberrations": 1},
            {},
            "The games' headline results are unchanged.",
        ),
        (
            WORD_COUNTS,
            WORD_COUNTS | {"abattoir": 41, "brick": 91},
            {"players": 3},
            "No headline result changed.",
        ),
    ],
)
def test_the_change_summary_agrees_with_the_results(build_baseline, old, new, options, line):
    arguments = {"site": False, "players": 2}
    arguments |= {"common_rank": 5} if isinstance(old, dict) else {}
    dataset, old_answers = build_baseline(old, **arguments)
    after = wordlore.check(new or old, dataset=dataset, **arguments | options)
    assert [item for item in after.news if item.startswith(line)], after.news
    assert ("No headline result changed." in after.news) == (old_answers == after.answers)


def find_winning_openings(words):
    def is_winning(prefix):
        after = {w[: len(prefix) + 1] for w in words if w.startswith(prefix)}
        return prefix in words or any(not is_winning(move) for move in after)

    return {word[0] for word in words if not is_winning(word[0])}


@pytest.mark.slow
def test_the_reported_causes_alone_change_the_opening(tmp_path):
    rng = random.Random(5)

    def sample_words(count):
        return {"".join(rng.choices("abcd", k=rng.randint(2, 4))) for _ in range(count)}

    old, cause_count = sample_words(14), 0
    wordlore.build(old, dataset=tmp_path, site=False, min_length=2, players=2)
    for _ in range(6):
        edits = sample_words(3) | set(rng.sample(sorted(old), 3))
        for line in wordlore.check(old ^ edits, dataset=tmp_path).news:
            if line.startswith("Ghost") and ", as " in line:
                causes = edits & set(line.split(", as ")[1].replace(",", "").split())
                letter = line.split()[1]
                assert (letter in find_winning_openings(old ^ causes)) != (
                    letter in find_winning_openings(old)
                ), line
                cause_count += 1
    assert cause_count


@pytest.mark.slow
def test_the_changes_page_ignores_builds_without_a_site(tmp_path):
    build = {"dataset": tmp_path, "players": 2, "jotto_length": 9, "downloads": False}
    wordlore.build(WORDS, **build)
    wordlore.build([*WORDS, "trial", "stays"], site=False, **build)
    wordlore.build([*WORDS, "stays", "later"], **build)
    page = (tmp_path / "site/changes/index.html").read_text()
    assert "q=stays" in page
    assert "q=later" in page
    assert "trial" not in page
    assert [c.items for c in wordlore.diff(dataset=tmp_path).changes[:2]] == [["later"], ["trial"]]
    assert {path.name for path in tmp_path.glob("*.duckdb")} == {
        "wordlore.duckdb",
        "wordlore-previous.duckdb",
    }
