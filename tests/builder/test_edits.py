"""After any sequence of edits, an incremental rebuild equals a clean build."""

import random
import shutil

import pytest

import wordlore
from tests.dataset.support import edit_database, read_snapshot
from tests.site.conftest import load_small_list
from tests.support import run_cli, run_query, write_list


def read_tables(dataset):
    with wordlore.connect(dataset) as connection:
        tables = [name for (name,) in connection.execute("show tables").fetchall()]
        return {name: connection.execute(f"from {name} order by all").fetchall() for name in tables}


def find_differences(first, second):
    rows = [read_tables(dataset) for dataset in (first, second)]
    files = [read_snapshot(dataset / "site") for dataset in (first, second)]
    return {
        name
        for a, b in (rows, files)
        for name in a | b
        if a.get(name) != b.get(name) and not name.startswith("changes/")
    }


@pytest.mark.usefixtures("four_cores")
def test_each_rebuild_equals_a_clean_build_at_1_2_and_4_threads(tmp_path):
    rng = random.Random(23)
    words = rng.sample(sorted(load_small_list()), 250)
    counts = {word: rng.randint(1, 500) for word in words}
    bans, added = [], []
    options = {"players": 2, "shape": "3x5", "common_rank": 90, "trees": 2, "effort": 1}

    def sample_words(length):
        return rng.choice([w for w in counts if len(w) == length and counts[w] > 350])

    edits = [
        lambda: bans.append(sample_words(7)),
        lambda: bans.append(sample_words(5)),
        lambda: added.extend(["Élève", "quixotically"]),
        lambda: counts.update({sample_words(5): 1, sample_words(6): 2}),
        lambda: options.update(min_length=3, site_name="Edited"),
    ]
    rng.shuffle(edits)
    for step_index, step_edits in enumerate([[], edits[:1], edits[1:3], edits[3:]]):
        for change in step_edits:
            change()
        files = {"exclude": bans, "add": added}
        arguments = options | {k: write_list(tmp_path / f"{k}.txt", v) for k, v in files.items()}
        clean_dataset = tmp_path / f"clean{step_index}"
        wordlore.build(counts, dataset=clean_dataset, **arguments)
        for threads in (1, 2, 4):
            dataset = tmp_path / f"threads{threads}"
            if step_index:
                wordlore.build(counts, dataset=dataset, threads=threads, **arguments)
                assert not find_differences(dataset, clean_dataset), (step_index, threads)
            else:
                shutil.copytree(clean_dataset, dataset)


@pytest.mark.parametrize("has_counts", [pytest.param(True, marks=pytest.mark.slow), False])
def test_the_tables_after_random_edits_are_those_of_a_clean_build(tmp_path, has_counts):
    rng = random.Random(has_counts)
    tiers = dict(rng.sample(sorted(load_small_list().items()), 150)) | {"xebec": "rare"}
    counts = {word: rng.randint(1, 500) for word in tiers}
    source = counts if has_counts else write_list(tmp_path / "words.txt", tiers)
    options = {"site": False, "players": 3, "jotto_length": 9, "shape": "2x3", "common_rank": 60}
    options |= {"variant": "super", "min_length": [4, 3]} if has_counts else {}
    sample_words = rng.sample(sorted(tiers), 12)
    steps = [
        {"exclude": ["xebec", *sample_words[:2]]},  # A first letter is left with no word.
        {"exclude": sample_words[1:3], "add": ["aardwolf", "Élève"], "exclude_pattern": "^b.*s$"},
        {"exclude": [*sample_words[1:], "aardwolf"], "add": ["aardwolf", "Élève"]},
    ]
    wordlore.build(source, dataset=tmp_path / "kept", **options)
    for step_index, step in enumerate(steps):
        files = {k: write_list(tmp_path / f"{k}.txt", step.get(k, [])) for k in ("exclude", "add")}
        arguments = options | {"exclude_pattern": step.get("exclude_pattern", [])} | files
        for name in ("kept", f"clean{step_index}"):
            wordlore.build(source, dataset=tmp_path / name, **arguments)
        assert not find_differences(tmp_path / "kept", tmp_path / f"clean{step_index}"), step_index
        for item in ([""], ["a"], ["c"]):
            hints = [wordlore.hint_ghost(*item, dataset=tmp_path / n) for n in ("kept", name)]
            assert hints[0] == hints[1]


def test_a_ban_changes_no_other_rank_or_tier(tmp_path):
    arguments = {"dataset": tmp_path / "d", "stages": "normalise", "common_rank": 2}
    wordlore.build({"ant": 9, "bee": 8, "cat": 7}, **arguments)
    before = run_query(tmp_path / "d", "from words where word != 'ant' order by word")
    wordlore.build(exclude=write_list(tmp_path / "bans.txt", ["ant"]), **arguments)
    assert run_query(tmp_path / "d", "from words order by word") == before


def test_a_project_build_equals_that_of_a_fresh_clone(tmp_path):
    rebuilt, fresh = tmp_path / "kept", tmp_path / "fresh"
    write_list(rebuilt / "words.txt", ["fjord", "waltz", "naans", "cat", "cats"])
    write_list(
        rebuilt / "wordlore.toml", ['lists = "words.txt"', "players = 2", 'site-name = "Ours"']
    )
    run_cli("build", "--min-length", "3", "--site-language", "fr", cwd=rebuilt)
    write_list(rebuilt / "words.txt", ["fjord", "waltz", "gucks", "cat", "cats"])
    run_cli("sets", "--shape", "2x5", cwd=rebuilt)
    next(rebuilt.glob("data/build/site/wordlore/data/jotto-tree/*")).write_text("[]")
    run_cli("site", cwd=rebuilt)
    shutil.copytree(rebuilt, fresh, ignore=shutil.ignore_patterns("data"))
    run_cli("build", cwd=fresh)
    assert not find_differences(rebuilt / "data/build", fresh / "data/build")


def test_a_page_is_rebuilt_when_its_query_result_changes(tmp_path):
    scores, dataset = write_list(tmp_path / "scores.txt", ["first"]), tmp_path / "d"
    page = ["```sql run", f"select content from read_text('{scores}')", "```"]
    extras = write_list(tmp_path / "extras/club.md", page).parent
    options = {"players": 2, "downloads": False, "site_name": "Ours", "site_extras": extras}
    wordlore.build(["fjord", "waltz"], dataset=dataset, **options)
    assert wordlore.status(dataset).is_current
    write_list(scores, ["second"])
    assert not wordlore.status(dataset).is_current
    edit_database(dataset, "create table mine as select 'third' as note")
    write_list(extras / "notes.md", ["```sql run", "from mine", "```"])
    run_cli("site", "--dataset", dataset)
    edit_database(dataset, "update mine set note = 'fourth'")
    run_cli("build", "--dataset", dataset)
    assert "second" in (dataset / "site/club/index.html").read_text()
    assert "fourth" in (text := (dataset / "site/notes/index.html").read_text())
    assert "- Ours</title>" in text


def test_a_rebuild_prints_at_most_12_lines_ending_with_the_changes(tmp_path):
    words = sorted(load_small_list())[::8]
    build = ("build", "--dataset", tmp_path / "d")
    source = write_list(tmp_path / "words.csv", ["word,count", *(f"{w},9" for w in words)])
    first = run_cli(*build, source, "--players", "2", "--no-downloads")
    assert "words.csv: csv" in first.stderr
    bans = write_list(tmp_path / "bans.txt", [w for w in words if len(w) == 5][:8])
    source.write_text(f"{source.read_text()}naans,1\n")
    rebuild = run_cli(*build, "--exclude", bans)
    assert len((rebuild.stderr + rebuild.stdout).splitlines()) <= 12
    assert "words.csv" not in rebuild.stderr
    assert rebuild.stdout.splitlines()[1] == "Since the last build:"
    assert "words.csv: csv" in run_cli(*build, "--verbose").stderr


def test_a_ban_reruns_only_the_games_that_read_the_word(tmp_path):
    words = ["fjord", "gucks", "naans", "waltz", "aberration", "dermatology"]
    build = ("build", "--players", "2", "--no-downloads", "--dataset", tmp_path / "d")
    run_cli(*build, write_list(tmp_path / "words.txt", words))
    tree = next((tmp_path / "d/site/wordlore/data/jotto-tree").iterdir())
    original_inode, bans = tree.stat().st_ino, []
    for word, skipped in [("aberration", ["sets", "jotto"]), ("naans", []), ("waltz", [])]:
        bans.append(word)
        output = run_cli(
            *build, "--verbose", "--exclude", write_list(tmp_path / "bans.txt", bans)
        ).stderr
        assert [
            game for game in ("ghost", "sets", "jotto") if f"{game}: skipped" in output
        ] == skipped
        # A word with a repeated letter can be in a cover, but the search for sets is reused.
        assert ("sets: 1 of 2 tasks were cached" in output) == (word == "naans")
        assert (tree.exists() and tree.stat().st_ino == original_inode) == ("jotto" in skipped)
