"""The files that `wordlore init` writes."""

import tomllib

from tests.dataset.support import OLD_WORDS, read_snapshot
from tests.support import run_cli, write_list


def test_init_writes_what_build_reads_and_overwrites_nothing(tmp_path):
    words = write_list(tmp_path / 'a "b".txt', OLD_WORDS)
    write_list(tmp_path / ".gitignore", ["mine"])
    flags = [
        "--players",
        "3,2",
        "--site-name",
        "Jo's\n\\club",
        "--no-downloads",
        "--dataset",
        "out",
        "--puzzle-seed",
        "1",
    ]
    assert "Kept .gitignore" in run_cli("init", words, *flags, cwd=tmp_path).stdout
    assert tomllib.loads((tmp_path / "wordlore.toml").read_text()) == {
        "lists": ['a "b".txt'],
        "players": [2, 3],
        "site-name": "Jo's\n\\club",
        "downloads": False,
        "dataset": "out",
        "puzzle-seed": "1",
    }
    assert 'path: "out/site"' in (tmp_path / ".github/workflows/pages.yml").read_text()
    before = read_snapshot(tmp_path)
    assert before[".gitignore"] == b"mine\n"
    run_cli("init", "--language", "fr", cwd=tmp_path)
    assert run_cli("build", "--dry-run", cwd=tmp_path).stdout.count("would run") == 9
    assert read_snapshot(tmp_path) == before


def test_workflow_uses_the_current_actions(tmp_path):
    run_cli("init", cwd=tmp_path)
    workflow = (tmp_path / ".github/workflows/pages.yml").read_text()
    for action in ("configure-pages@v6", "upload-pages-artifact@v5", "deploy-pages@v5"):
        assert action in workflow
    assert "/data/build/" in (tmp_path / ".gitignore").read_text().splitlines()


def test_init_writes_a_random_puzzle_seed_unless_one_is_given(tmp_path):
    seeds = []
    for index, flags in enumerate([(), (), ("--puzzle-seed", "club")]):
        (directory := tmp_path / str(index)).mkdir()
        run_cli("init", *flags, cwd=directory)
        seeds.append(tomllib.loads((directory / "wordlore.toml").read_text())["puzzle-seed"])
    assert seeds[0] != seeds[1]
    assert seeds[2] == "club"
