"""The search box and the lookup page."""

import pytest
from playwright.sync_api import expect

from tests.site.support import FIVE_WORD_SETS, run_search, visit_page, wait_until_idle


def test_a_word_shows_its_vocabulary_ghost_line_and_sets(site, page):
    visit_page(page, site.url)
    results = run_search(page, "WALTZ")
    expect(results).to_contain_text("A common word of 5 letters")
    expect(results).to_contain_text("Whoever completes it loses")
    expect(results.locator(".wl-step")).to_have_count(5)
    for words in FIVE_WORD_SETS:
        expect(results).to_contain_text(words)


def test_a_word_shows_its_anagrams_and_jotto_game(site, page):
    visit_page(page, site.url + "data/")
    results = run_search(page, "spear")
    guesses = site.fetch_value("select guesses from jotto_games where target = 'spear'")
    expect(results.locator("dt:text('Jotto') + dd a")).to_have_text(guesses)
    expect(results.locator("dt:text('Anagrams') + dd")).to_contain_text("reaps")


@pytest.mark.parametrize("prefix", ["s", "lyn", "gho"])
def test_a_prefix_shows_its_label_and_best_moves(site, page, prefix):
    visit_page(page, site.url)
    results = run_search(page, prefix)
    outcome = site.fetch_value("select outcome from ghost where prefix = ?", prefix)
    moves = site.fetch_value("select best_moves from ghost where prefix = ?", prefix)
    expect(results).to_contain_text(f"{outcome.title()} for the player to move")
    link_texts = results.locator("p:has-text('Best moves') a").all_inner_texts()
    assert [text.split()[0] for text in link_texts] == moves


def test_find_word_finds_exactly_the_listed_words(site, page):
    visit_page(page, site.url)
    words = site.fetch_column("select word from words")
    found_words = page.evaluate(
        """async (texts) => {
            const main = document.querySelector("script[type=module]").src;
            const { findWord } = await import(new URL("lib/store.js", main));
            return (await Promise.all(texts.map(findWord))).filter(Boolean).map((w) => w.text);
        }""",
        [*words, *(word + "qx" for word in words), "", "0"],
    )
    assert found_words == words


def test_enter_opens_the_lookup_page_for_the_folded_word(site, page):
    visit_page(page, site.url + "ghost/")
    run_search(page, " CAFÉ ")
    page.keyboard.press("Enter")
    page.wait_for_url("**/lookup/?q=*")
    page.reload()
    expect(page.locator("article h2")).to_have_text("café")


def test_a_full_text_match_can_be_opened_by_keyboard(site, page):
    visit_page(page, site.url)
    page.keyboard.press("/")
    page.keyboard.type("disk engine")
    expect(page.get_by_role("link", name="How they are found")).to_be_visible()
    wait_until_idle(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/sets/#how-they-are-found")


@pytest.mark.parametrize("text", ["<img qqq=zzz>", "constructorq", "__proto__"])
def test_the_query_is_escaped(site, page, text):
    visit_page(page, site.url)
    results = run_search(page, text)
    expect(results).to_contain_text(f"No word of this list starts with “{text}”")
    expect(results.locator("img")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["index/*", "words/*", "letters/*", "prefixes/*"])
@pytest.mark.parametrize("response", [{"status": 404}, {"body": "<html>Sign in</html>"}])
def test_a_failed_fetch_shows_an_error_and_is_retried(site, page, pattern, response):
    page.route(f"**/data/{pattern}", lambda route: route.fulfill(**response))
    visit_page(page, site.url)
    expect(run_search(page, "spear")).to_have_text(
        "No answer: a data file did not load. Check your connection, and reload the page."
    )
    page.unroute(f"**/data/{pattern}")
    expect(run_search(page, "pears")).to_contain_text("A common word")


def test_a_game_name_links_to_its_page_first(site, page):
    visit_page(page, site.url + "data/")
    for text, path in [
        ("jotto", "jotto/"),
        ("Ghost", "ghost/"),
        ("how to play jotto", "jotto/"),
    ]:
        links = run_search(page, text).get_by_role("link")
        assert links.first.evaluate("link => link.href") == site.url + path


def test_choosing_a_result_closes_the_panel(site, page):
    visit_page(page, site.url + "data/")
    run_search(page, "schema").get_by_role("link", name="The schema").first.click()
    expect(page.get_by_role("region", name="Search results")).to_be_hidden()
    assert page.url == site.url + "data/#the-schema"


def test_the_themes_next_and_previous_shortcuts_are_disabled(site, page):
    visit_page(page, site.url + "data/#the-schema")
    for key in "np":
        page.keyboard.press(key)
    assert page.locator("link[rel=next], link[rel=prev]").count() == 0
    assert page.url == site.url + "data/#the-schema"


def test_completions_span_the_whole_prefix_range(site, page):
    visit_page(page, site.url)
    link_texts = run_search(page, "s").locator("dt:text('Longer words') + dd a").all_inner_texts()
    assert min(link_texts) < "sf" < "st" < max(link_texts)


def test_a_phrase_shows_only_its_full_text_matches(site, page):
    visit_page(page, site.url)
    text = run_search(page, "disk engine").inner_text()
    assert text.startswith("In the pages") and "No word" not in text
    expect(run_search(page, "qqq zzz")).to_have_text("No word of this list starts with “qqq zzz”.")


@pytest.mark.parametrize("term", ["schema", "jotto"])
def test_a_non_word_is_reported_even_if_pages_contain_it(site, page, term):
    visit_page(page, site.url)
    results = run_search(page, term)
    expect(results).to_contain_text(f"No word of this list starts with “{term}”.")
    expect(results).to_contain_text("In the pages")
