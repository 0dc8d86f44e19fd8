"""The Changes page across rebuilds, and other pages of the same small site."""

import re
import shutil
from urllib.error import HTTPError
from urllib.request import urlopen

import duckdb
import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.support import serve_directory
from tests.support import run_stage, write_list
from wordlore import WordloreError
from wordlore.site.downloads import console

OLD_WORDS, NEW_WORDS = ["brick", "ghost", "jumpy"], ["brick", "crane", "ghost", "lynx"]
ITALIAN_CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"

msgid "What changed"
msgstr "Che cos'è <cambiato>"
"""


def read_page_text(dataset, page):
    article = (dataset / "site" / page / "index.html").read_text().split("<article")[1]
    return " ".join(re.sub("<[^>]*>", " ", article.split("</article>")[0]).split())


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("rebuilt")
    source = "From https://example.org/a_b?x=1&y=2, with *thanks*."
    wordlore.build(
        OLD_WORDS,
        dataset=directory / "old",
        words=2,
        players=2,
        downloads=False,
        list_source=source,
    )
    shutil.copytree(directory / "old", directory / "new")
    wordlore.build(NEW_WORDS, dataset=directory / "new", puzzle_seed="1984")
    return directory


def test_the_changes_page_lists_the_differences_from_the_previous_build(directory):
    assert "no earlier build" in read_page_text(directory / "old", "changes")
    text = read_page_text(directory / "new", "changes")
    assert "Words Added (2) crane , lynx Removed (1) jumpy" in text
    assert "may be a game's answer Added (2) crane , lynx Removed (1) jumpy" in text
    assert "Puzzles The calendar's seed – 1984" in text
    assert "winning openings Added (1) l" in text
    assert "Sets Added (1) crane ghost Removed (2) brick jumpy ghost jumpy" in text
    assert "Jotto's secrets Added (1) crane Removed (1) jumpy" in text


def test_changes_stored_by_an_earlier_release_are_shown(directory, tmp_path):
    dataset = shutil.copytree(directory / "new", tmp_path / "dataset")
    with duckdb.connect(dataset / "wordlore.duckdb") as db:
        db.execute("""update internal.tasks set record = replace(record, ', "scope": ""', '')""")
    run_stage(dataset, "site", site_name="Renamed")
    assert "Words Added (2) crane , lynx" in read_page_text(dataset, "changes")


def test_a_url_in_the_list_source_becomes_a_link(directory):
    page = (directory / "new/site/data/index.html").read_text()
    assert re.search(r'href="https://example.org/a_b\?x=1&(amp|#38);y=2"', page)


def test_a_site_without_downloads_has_no_sql_page(directory):
    assert not (directory / "new/site/sql").exists()


def test_a_site_without_the_console_shows_a_linked_query_as_text(directory, tmp_path, page):
    dataset = shutil.copytree(directory / "new", tmp_path / "dataset")
    wordlore.build(dataset=dataset, downloads=True)
    with serve_directory(dataset / "site") as url:
        page.goto(url + "sql/#q=from words")
        expect(page.locator(".wl-app")).to_contain_text("in any DuckDB client.from words")


def test_a_missing_page_returns_the_sites_404_page(directory):
    with serve_directory(directory / "new/site") as url, pytest.raises(HTTPError) as error:
        urlopen(url + "nowhere/")
    assert (error.value.code, b"No such page" in error.value.read()) == (404, True)


def test_changes_survive_a_site_rebuild_with_extras_and_a_failed_console(
    directory, tmp_path, monkeypatch, caplog
):
    def fail_download():
        raise WordloreError("npm could not fetch it")

    dataset = shutil.copytree(directory / "new", tmp_path / "dataset")
    write_list(tmp_path / "extras/README.md", ["Our files."])
    (tmp_path / "extras/it.po").write_text(ITALIAN_CATALOGUE, encoding="utf-8-sig")
    monkeypatch.setattr(console, "fetch_engine", fail_download)
    wordlore.build(
        dataset=dataset,
        site_extras=tmp_path / "extras",
        site_language="it",
        console=True,
        downloads=True,
    )
    assert "Che cos'è &lt;cambiato&gt;" in read_page_text(dataset, "changes")
    assert "crane , lynx" in read_page_text(dataset, "changes")
    assert not (dataset / "site/it.po").exists()
    assert "The site has no SQL console: npm could not fetch it" in caplog.text
    assert "wordlore.duckdb" in read_page_text(dataset, "sql")
    assert "console" in wordlore.status(dataset).stages[-1].reason


@pytest.mark.slow
def test_since_sets_the_baseline_and_is_not_stored(directory, tmp_path):
    dataset = shutil.copytree(directory / "old", tmp_path / "dataset")
    with pytest.raises(WordloreError, match="no dataset in"):
        wordlore.build(dataset=dataset, since=tmp_path / "none")
    wordlore.build(dataset=dataset, since=directory / "new/wordlore.duckdb")
    assert "Words Added (1) jumpy" in read_page_text(dataset, "changes")
    assert "since" not in wordlore.status(dataset).options
    wordlore.build(dataset=dataset)
    assert "Words Added (1) jumpy" in read_page_text(dataset, "changes")
    assert wordlore.status(dataset).is_current
