"""A tab that stays open while the site is rebuilt, which deletes the files that it refers to."""

import shutil

import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.support import run_search, serve_directory, visit_page
from wordlore.site.data import words as word_data

WORDS = ["brick", "fjord", "ghost", "glent", "jumpy", "lynx", "vozhd", "waltz", "waqfs"]
#: The extra words come first in the alphabet, so they renumber the shards of the others.
NEW_WORDS = ["abbey", "acorn", "adieu", "aisle", "amber", *WORDS[:5], "lynch", *WORDS[6:]]


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """Return a directory of three sites: `old`, with `new_words`, and with `new_settings`."""
    directory = tmp_path_factory.mktemp("builds")
    options = {"shape": "2x5,3x5", "players": 2, "downloads": False}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(word_data, "MAX_WORDS_PER_SHARD", 2)
        for name, words, extra_options in [
            ("old", WORDS, {}),
            ("new_words", NEW_WORDS, {}),
            ("new_settings", NEW_WORDS, {"shape": "3x5,2x5"}),
        ]:
            wordlore.build(words, dataset=directory / "dataset", **options | extra_options)
            shutil.copytree(directory / "dataset/site", directory / name)
    return directory


@pytest.fixture
def site_url(builds, tmp_path):
    with serve_directory(shutil.copytree(builds / "old", tmp_path / "site")) as url:
        yield url


@pytest.fixture
def publish(builds, tmp_path):
    def replace_site(name):
        shutil.rmtree(tmp_path / "site")
        # Not copy2: each build's pages need a later modification time than the cached ones.
        return shutil.copytree(builds / name, tmp_path / "site", copy_function=shutil.copy)

    return replace_site


def open_tab(page, url):
    visit_page(page, url)
    page.evaluate("window.isOriginalPage = true")


def has_reloaded(page):
    return not page.evaluate("window.isOriginalPage")


@pytest.mark.parametrize("first_query", ["", "brick"], ids=["index not loaded", "index loaded"])
def test_search_switches_to_the_new_index_without_a_reload(page, site_url, publish, first_query):
    open_tab(page, site_url)
    if first_query:
        expect(run_search(page, first_query)).to_contain_text("A word of 5 letters")
    publish("new_words")
    expect(run_search(page, "lynch")).to_contain_text("A word of 5 letters")
    expect(run_search(page, "lynx")).to_contain_text("No word of this list starts with")
    expect(run_search(page, "waltz")).to_contain_text("A word of 5 letters")
    assert not has_reloaded(page)


def test_the_sets_worker_switches_to_the_new_index(page, site_url, publish):
    open_tab(page, site_url + "sets/")
    publish("new_words")
    page.get_by_label("Shape", exact=True).select_option("3x5")
    expect(page.locator(".wl-sets")).to_contain_text("aisle")
    assert not has_reloaded(page)


def test_the_ghost_explorer_discards_the_positions_of_the_old_build(page, site_url, publish):
    open_tab(page, site_url + "ghost/explorer/?at=ly")
    expect(page.locator(".wl-moves")).to_contain_text("lynx")
    publish("new_words")
    expect(run_search(page, "acorn")).to_contain_text("A word of 5 letters")
    expect(page.locator(".wl-moves")).to_contain_text("lynch")
    assert not has_reloaded(page)


def test_an_interactive_page_reloads_if_its_settings_changed(page, site_url, publish):
    open_tab(page, site_url + "sets/")
    publish("new_settings")
    page.get_by_label("Shape", exact=True).select_option("3x5")
    expect(page.locator(".wl-sets")).to_contain_text("aisle")
    expect(page.get_by_role("status")).to_contain_text("sets of 3 words")
    assert has_reloaded(page)


def test_a_page_with_outdated_scripts_reloads_and_keeps_its_search(page, site_url, publish):
    open_tab(page, site_url)
    site = publish("old")
    scripts = next(site.glob("wordlore/*/main.js")).parent
    scripts.rename(scripts.with_name("upgraded"))
    home_page = site / "index.html"
    home_page.write_text(home_page.read_text().replace(scripts.name, "upgraded"))
    page.get_by_role("searchbox").fill("waltz")
    expect(page.get_by_role("region", name="Search results")).to_contain_text("A word of 5")
    assert has_reloaded(page)


def test_a_missing_file_without_a_rebuild_is_an_error_and_no_reload(page, site_url, tmp_path):
    open_tab(page, site_url)
    shutil.rmtree(tmp_path / "site/wordlore/data/words")
    expect(run_search(page, "waltz")).to_contain_text("a data file did not load")
    assert not has_reloaded(page)
