"""The Sets page's in-browser search, compared with the dataset."""

import pytest
from playwright.sync_api import expect

import wordlore
from tests.games.sets.reference import generate_words
from tests.site.support import (
    Site,
    click_button,
    run_search,
    serve_directory,
    visit_page,
    wait_until_idle,
)
from tests.support import run_query, write_list


@pytest.fixture(scope="module")
def sets_site(tmp_path_factory):
    """A site with thousands of sets, a word outside their vocabulary, and an offensive anagram."""
    directory = tmp_path_factory.mktemp("sets")
    words = [*generate_words(45, 3), *generate_words(12, 4, seed=1)]
    tiers = {word: "familiar" if n % 4 else "common" for n, word in enumerate(words)}
    tiers |= {
        "cat": "common",
        "act": "common",
        "dog": "rare",
        "été": "common",
        "fée": "common",
        "blé": "common",
        "abcdefghijklm": "common",
        "nopqrstuvwxyz": "common",
    }
    wordlore.build(
        write_list(directory / "words.txt", tiers),
        offensive=write_list(directory / "offensive.txt", ["act"]),
        dataset=directory,
        shape="3x3,10:3,9x3,26:9",
        vocabulary="familiar",
        players=2,
        downloads=False,
    )
    with serve_directory(directory / "site") as url:
        yield Site(directory, url)


def read_letter_sets(page):
    wait_until_idle(page)
    cells = page.locator(".wl-sets tbody td:first-child").all_inner_texts()
    return [
        sorted("".join(sorted(w.split("/")[0].replace("é", "e"))) for w in c.split()) for c in cells
    ]


@pytest.mark.parametrize(
    ("shape_number", "parameters", "condition"),
    [
        (1, "", "true"),
        (1, "unused=E", "contains(unused_letters, 'e')"),
        (1, "word=CAT&unused=qz", "'act' in groups and unused_letters like '%q%z'"),
        (1, "word=act", "'act' in groups"),
        (1, "word=cat&vocabulary=common", "'act' in groups and tier = 'common'"),
        (2, "shape=10:3&word=blé", "'bel' in groups"),
        (2, "shape=10:3&vocabulary=common", "tier = 'common'"),
    ],
)
def test_counts_and_pages_match_the_dataset(sets_site, page, shape_number, parameters, condition):
    expected = sets_site.fetch_column(
        f"select groups from sets_work.letter_sets_{shape_number} where {condition}"
    )
    visit_page(page, f"{sets_site.url}sets/?{parameters}")
    expect(page.get_by_role("status")).to_contain_text(f"Matching: {len(expected):,} sets")
    assert read_letter_sets(page) == expected[:50] != []
    if len(expected) > 50:
        click_button(page, "Next page")
        assert read_letter_sets(page) == expected[50:100]
        page.reload()
        assert read_letter_sets(page) == expected[50:100]


def test_a_prefix_filters_the_sets(sets_site, page):
    visit_page(page, sets_site.url + "sets/")
    page.get_by_label("With the word").fill("c")
    sets = run_query(sets_site.dataset, "select words from word_sets")
    count = len({frozenset(map(frozenset, s)) for (s,) in sets if any(w[0] == "c" for w in s)})
    expect(page.get_by_role("status")).to_contain_text(f"Matching: {count:,} sets")


def test_unusual_url_parameters_are_explained(sets_site, page):
    for parameters, text in [
        ("unused=7", "“7” has a letter"),
        ("vocabulary=odd", "“odd”"),
        ("shape=9x3", "best shorter series"),
        ("word=blé", "blé"),
    ]:
        visit_page(page, f"{sets_site.url}sets/?{parameters}")
        expect(page.locator(".wl-app")).to_contain_text(text)


def test_the_lookup_count_matches_the_sets_page_and_the_dataset(sets_site, page):
    visit_page(page, sets_site.url)
    expect(run_search(page, "dog")).to_contain_text("It is in no set")
    count = sets_site.fetch_value("select count(*) from letter_sets where 'act' in groups")
    for word in ("cat", "act"):
        expect(run_search(page, word)).to_contain_text(f"It is in {count:,} sets of 3 words")
    page.get_by_role("link", name="See them all").first.click()
    expect(page.get_by_role("status")).to_contain_text(f"Matching: {count:,} sets")
    expect(page.locator(".wl-sets")).to_contain_text("act/cat")
    page.get_by_label("With the word").fill("cat")
    expect(page.locator(".wl-sets")).not_to_contain_text("act/")


def test_search_finds_a_shape_by_title_or_name(sets_site, page):
    for name in ("pangram", "26:9"):
        visit_page(page, sets_site.url + "sets/")
        run_search(page, name).get_by_role("link", name="Perfect pangrams").first.click()
        expect(page.get_by_label("Shape", exact=True)).to_have_value("26:9")


def test_pangrams_have_no_column_of_unused_letters(sets_site, page):
    for shape, headers in [("3x3", ["Words", "Unused"]), ("26:9", ["Words"])]:
        visit_page(page, f"{sets_site.url}sets/?shape={shape}")
        for table in (".wl-sets", f".wl-unscripted[data-shape='{shape}']"):
            expect(page.locator(f"{table} th")).to_have_text([*headers, "Rarest word"])


def test_an_unmatched_word_gets_a_reason_and_links_to_other_shapes(sets_site, page):
    long_word = sets_site.fetch_value(
        "select w from shape_sets, unnest(words) as t(w) where length(w) = 4"
    )
    for word, text in [("fée", "a letter twice"), ("dog", "is in no set"), (long_word, "too many")]:
        visit_page(page, f"{sets_site.url}sets/?word={word}")
        expect(page.locator(".wl-app")).to_contain_text(text)
        expect(page.locator(".wl-app")).not_to_contain_text("start of a word")
    page.locator(".wl-app").get_by_role("link", name="10 letters").click()
    expect(page.locator(".wl-sets")).to_contain_text(long_word)


def test_an_out_of_range_page_opens_scrolled_to_the_last_page(sets_site, new_page):
    page = new_page(viewport={"width": 375, "height": 600})
    visit_page(page, sets_site.url + "sets/?word=cat&page=999")
    expect(page.get_by_label("With the word")).to_be_in_viewport()
    expect(page.locator(".wl-app")).to_contain_text("There is no page 999")
    assert read_letter_sets(page)


def test_reload_and_back_restore_the_scroll_position(sets_site, new_page):
    page = new_page(viewport={"width": 375, "height": 600})
    visit_page(page, sets_site.url + "sets/?unused=e")
    page.evaluate("scrollTo(0, 1500)")
    page.reload()
    page.wait_for_function("scrollY === 1500")
    visit_page(page, sets_site.url)
    page.go_back()
    wait_until_idle(page)
    page.wait_for_function("scrollY === 1500")


def test_a_failed_fetch_clears_the_count(sets_site, page):
    visit_page(page, sets_site.url + "sets/")
    page.context.route("**/data/sets/*.json", lambda route: route.abort())
    page.get_by_label("Shape", exact=True).select_option("10:3")
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    expect(page.get_by_role("status")).to_be_empty()
