"""A build removes every generated file and keeps every user file, whatever the manifest's state."""

import json
import shutil
import subprocess
import sys

import pytest

import wordlore
from tests.dataset.support import build, read_snapshot
from tests.support import write_list
from wordlore.dataset.manifest import SITE_DIRECTORIES, SITE_MANIFEST, list_paths

USER_FILES = {"site/CNAME", "site/downloads/rules.pdf", "site/wordlore/notes.txt", "docs/a/b.txt"}


def list_site_files(dataset):
    return {f"{top}/{name}" for top in SITE_DIRECTORIES for name in list_paths(dataset / top)}


def delete_files(dataset, pattern):
    for path in [*dataset.glob(pattern)]:
        path.unlink()


def test_a_copy_without_dotfiles_keeps_no_old_page(dataset, new_list):
    delete_files(dataset, f"*/{SITE_MANIFEST}")
    write_list(dataset / "site/words/mine", ["mine"])
    output = build(dataset, new_list).messages
    assert {*list_paths(dataset / "site/words")} == {"bear", "mine", "moose", "zebra"}
    assert "Carried over 1 file that Wordlore did not generate: site/words/mine." in output


def test_an_otherwise_current_build_cleans_a_copy_over_an_older_one(dataset, new_list, tmp_path):
    older_copy = shutil.copytree(dataset, tmp_path / "older")
    build(dataset, new_list)
    shutil.copytree(dataset, older_copy, dirs_exist_ok=True)
    assert build(older_copy).executed_stages == ["site"]
    assert read_snapshot(older_copy / "site") == read_snapshot(dataset / "site")
    assert build(older_copy).executed_stages == []


def test_the_manifest_of_an_earlier_release_is_read(dataset, new_list):
    delete_files(dataset, "*/wordlore/files-*.json")
    manifest = {"files": ["index", "wordlore-site.txt", "words/ant", "words/bear", "words/horse"]}
    for name in SITE_DIRECTORIES:
        (dataset / name / SITE_MANIFEST).write_text(json.dumps(manifest))
    build(dataset, new_list)
    assert {*list_paths(dataset / "site/words")} == {"bear", "moose", "zebra"}


@pytest.mark.parametrize("name", ["words/ant", "downloads/words.csv", "search.json"])
def test_a_user_file_with_the_name_of_a_generated_one_is_kept(dataset, new_list, name):
    path = write_list(dataset / "site" / name, ["mine"])
    build(dataset, new_list)
    assert path.read_text() == "mine\n"


@pytest.fixture(scope="module")
def real_builds(tmp_path_factory):
    """Return a dataset with downloads, and its rebuild without them."""
    root = tmp_path_factory.mktemp("manifest")
    source = write_list(root / "words.txt", ["brick", "ghost", "lynch", "lynx"])
    wordlore.build(source, dataset=root / "before", effort=1)
    shutil.copytree(root / "before", root / "after")
    wordlore.build(dataset=root / "after", downloads=False)
    return root / "before", root / "after"


@pytest.mark.parametrize("scenario", ["no manifest", "overwritten manifest", "zensical"])
def test_unrecorded_generated_files_are_removed(real_builds, tmp_path, scenario):
    before, after = real_builds
    dataset = shutil.copytree(before, tmp_path / "dataset")
    if scenario == "zensical":
        command = [sys.executable, "-m", "zensical", "build"]
        subprocess.run(command, cwd=dataset, check=True, capture_output=True)
        assert (dataset / "site/search.json").exists()
    else:
        delete_files(dataset, f"*/{SITE_MANIFEST}")
        delete_files(dataset, "*/wordlore/files-*.json")
    if scenario == "overwritten manifest":
        shutil.copytree(after, dataset, dirs_exist_ok=True)
    for name in USER_FILES:
        write_list(dataset / name, ["mine"])
    wordlore.build(dataset=dataset, downloads=False)
    assert list_site_files(dataset) == list_site_files(after) | USER_FILES
