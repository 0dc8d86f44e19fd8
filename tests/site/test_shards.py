"""An edit changes few data file URLs, and an incremental build equals a clean build."""

import random
import re
import shutil

import pytest

import wordlore
from tests.dataset.support import read_snapshot
from tests.support import write_list
from wordlore.builder.build import build
from wordlore.builder.command import Command
from wordlore.core.reporting import Reporter
from wordlore.site import stage
from wordlore.site.data import anagram_classes, definitions, words
from wordlore.site.downloads.tasks import MAX_ROWS_BY_FORMAT
from wordlore.site.games import ghost
from wordlore.site.shards import create_batch_reader, split_into_chunks

RNG = random.Random(5)
WORDS = sorted({"".join(RNG.choices("abcdef", k=RNG.randint(6, 9))) for _ in range(3000)})
COUNTS = {word: RNG.randint(1, 10**6) for word in [*WORDS, "cafebabefade"]}


def split_words(keys):
    return [
        tuple(word for (word,) in chunk)
        for chunk in split_into_chunks(zip(keys), create_batch_reader(40))
    ]


def test_chunks_contain_every_row_and_are_at_least_half_full():
    chunks = split_words(WORDS)
    assert [word for chunk in chunks for word in chunk] == WORDS
    assert all(20 <= len(chunk) <= 40 for chunk in chunks[:-1])
    assert split_words([]) == [] and split_words(WORDS[:40]) == [tuple(WORDS[:40])]


def test_chunk_boundaries_resynchronise_after_a_deleted_row():
    before = set(split_words(WORDS))
    changed_counts = [
        len(set(split_words(WORDS[:index] + WORDS[index + 1 :])) - before)
        for index in range(0, 1000, 10)
    ]
    assert max(changed_counts) < len(before) / 5 and sum(changed_counts) < 2 * len(changed_counts)


def build_data_files(directory, name, bans=(), added=()):
    inputs = {
        "frequencies": ["word,count", *(f"{word},{count}" for word, count in COUNTS.items())],
        "definitions": ["word,meaning", *(f"{word},what {word[::-1]} is not" for word in COUNTS)],
        "exclude": bans,
        "add": added,
    }
    files = {key: write_list(directory / f"{key}.csv", lines) for key, lines in inputs.items()}
    lines = [*WORDS, *(word.title() for word in WORDS[::3]), *(f"{w[:5]}é" for w in WORDS[::9])]
    source = write_list(directory / "words.txt", lines)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(words, "MAX_WORDS_PER_SHARD", 50)
        patch.setattr(anagram_classes, "MAX_CLASSES_PER_SHARD", 20)
        patch.setattr(definitions, "MAX_SHARD_BYTES", 3000)
        patch.setattr(ghost, "FREQUENT_WORDS", 80)
        wordlore.build(
            source, dataset=directory / name, players=2, variant="super", downloads=False, **files
        )
    return read_snapshot(directory / name / "site/wordlore/data")


@pytest.fixture(scope="module")
def initial_build(tmp_path_factory):
    directory = tmp_path_factory.mktemp("shards")
    return directory / "dataset", build_data_files(directory, "dataset")


def test_incremental_build_changes_few_files_and_repairs_damaged_shards(initial_build, tmp_path):
    dataset, before = shutil.copytree(initial_build[0], tmp_path / "incremental"), initial_build[1]
    bans, added = [max(WORDS[:300], key=COUNTS.get)], ["cafebabefade"]
    for shard in [*(dataset / "site/wordlore/data/words").iterdir()][::20]:
        shard.write_text("{}")
    after_ban = build_data_files(tmp_path, "incremental", bans)
    after_add = build_data_files(tmp_path, "incremental", bans, added)
    assert len(before) > 250
    assert 0 < len(after_ban.keys() - before.keys()) < 30
    assert 0 < len(after_add.keys() - after_ban.keys()) < 30
    assert after_add == build_data_files(tmp_path, "clean", bans, added)


def test_pages_link_the_same_downloads_before_and_after_they_are_built(tmp_path, monkeypatch):
    monkeypatch.setitem(MAX_ROWS_BY_FORMAT, "csv", 10)  # The two words have 11 prefixes.
    source = write_list(tmp_path / "words.txt", ["fjord", "waltz"])
    command = Command.parse_build(tmp_path / "d", {"files": [source], "players": 2})
    build(command, Reporter(), skipped_tasks=stage.DOWNLOADS)
    page = tmp_path / "d/site/data/index.html"
    assert "words.csv</a></td>" in page.read_text()
    assert not (tmp_path / "d/site/downloads/words.csv").exists()
    filenames = set(re.findall(r"downloads/(\w+\.(?:csv|parquet))", page.read_text()))
    assert filenames & {"ghost.csv", "ghost.parquet"} == {"ghost.parquet"}
    build(command, Reporter())
    assert "words.csv</a> (" in page.read_text()
    paths = (tmp_path / "d/site/downloads").iterdir()
    assert {path.name for path in paths if path.suffix in (".csv", ".parquet")} == filenames
