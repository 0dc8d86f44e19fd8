"""`serve --watch`, end to end, with file saves, terminal output and an open page."""

import signal
import subprocess
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect

from tests.builder.test_edits import find_differences
from tests.support import COMMAND, run_cli, write_list

WORDS = ["fjord", "waltz", "ghost", "ghoul", "naans"]
REMOVED_WORD_CHECK = (
    "select word from previous.words where word = 'waltz' except select word from words"
)


def save_file(path, lines):
    """Write `lines` to `path` by an atomic rename, as editors do."""
    write_list(path.with_name(".new"), lines).replace(path)


def test_save_reloads_the_page_and_a_failed_build_keeps_the_last_site(tmp_path, page):
    project_directory = tmp_path / "project"
    settings = ['lists = "words.txt"', 'exclude = "bans.txt"', 'site-extras = "extras"']
    write_list(
        project_directory / "wordlore.toml", [*settings, 'check = "lost.sql"', "players = 2"]
    )
    write_list(project_directory / "words.txt", WORDS)
    write_list(project_directory / "bans.txt", [])
    write_list(project_directory / "lost.sql", [REMOVED_WORD_CHECK])
    write_list(
        project_directory / "extras/club.md",
        ["```sql run", "select count(*) * 11 from words", "```"],
    )
    command = [*COMMAND, "serve", "--watch", "--port", "0"]
    with subprocess.Popen(
        command, cwd=project_directory, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            startup_line = next(line for line in server.stdout if "The site is at" in line)
            url = startup_line.split()[4].rstrip(",")
            assert url.startswith("http://127.0.0.1:")
            page.goto(f"{url}club/")
            cell, alert = page.get_by_role("cell"), page.get_by_role("alert")
            expect(cell).to_have_text("55")

            save_file(project_directory / "bans.txt", ["ghoul"])
            expect(cell).to_have_text("44")
            assert server.stdout.readline() == "Since the last build:\n"
            assert server.stdout.readline() == "  Words: 1 lost (ghoul).\n"

            save_file(project_directory / "bans.txt", ["ghoul", "waltz"])
            expect(alert).to_contain_text("Check lost.sql failed")
            page.reload()
            expect(cell).to_have_text("44")
            save_file(project_directory / "bans.txt", ["ghoul", "naans"])
            expect(cell).to_have_text("33")
            expect(alert).to_have_count(0)

            with build_opener(ProxyHandler({})).open(f"{url}downloads/words.csv") as download:
                assert len(download.read().splitlines()) == 4
            save_file(project_directory / "extras/club.md", ["# Tuesdays"])
            expect(page.get_by_role("heading", level=1)).to_have_text("Tuesdays")
            server.send_signal(signal.SIGINT)
            assert "Run `wordlore build` to publish it" in server.communicate(timeout=30)[0]
            assert server.returncode == 0
        finally:
            server.kill()
    run_cli("build", cwd=project_directory)
    run_cli("build", "--dataset", tmp_path / "clean", cwd=project_directory)
    assert not find_differences(project_directory / "data/build", tmp_path / "clean")
