"""Layout, accessibility and links of every page."""

import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.site.support import SITE_NAME, click_button, run_search, visit_page, wait_until_idle
from tests.support import ROOT

AXE_SCRIPT = ROOT / "node_modules" / "axe-core" / "axe.min.js"
STATIC_PAGES = [
    "",
    "ghost/",
    "ghost/cribs/",
    "jotto/",
    "sets/",
    "data/",
    "data/licence/",
    "sql/",
    "changes/",
]
INTERACTIVE_PAGES = [
    "lookup/?q=waltz",
    "ghost/explorer/?at=s",
    "ghost/play/",
    "jotto/strategy/?scores=2",
    "jotto/assistant/?clues=ghost-0",
    "jotto/play/",
    "jotto/blindfold/",
    "puzzles/",
]


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1200)])
def test_pages_fit_the_screen_and_pass_axe(site, new_page, scheme, width):
    if not AXE_SCRIPT.exists():
        pytest.skip("run `npm ci`, for axe-core")
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 700})

    def assert_accessible():
        wait_until_idle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
        page.add_script_tag(path=AXE_SCRIPT)
        violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert not [(v["id"], v["nodes"][0]["html"]) for v in serious], page.url

    for path in STATIC_PAGES + INTERACTIVE_PAGES:
        visit_page(page, site.url + path)
        assert_accessible()
        if path.endswith("play/"):
            click_button(page, "Start the game")
            assert_accessible()
    run_search(page, "gho")
    assert_accessible()
    assert page.get_attribute("body", "data-md-color-scheme") == {"dark": "slate"}.get(
        scheme, "default"
    )


def test_static_pages_are_readable_without_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    opening = site.fetch_value("select guess from jotto_tree where scores = []")
    for path, text in [
        ("", f"Open with {opening}"),
        ("ghost/", "Only two words can end the round"),
        ("jotto/", "exhaustive"),
        ("sets/", "chunk fjord gymps vibex waltz"),
        ("data/", "best_moves"),
    ]:
        page.goto(site.url + path)
        expect(page.locator("article")).to_contain_text(text)


def test_every_link_resolves_within_the_site(site):
    site_directory = site.dataset / "site"
    pages = list(site_directory.rglob("index.html"))
    assert len(pages) == len(STATIC_PAGES + INTERACTIVE_PAGES)
    for page in pages:
        page_url = "http://host/sub/" + page.relative_to(site_directory).as_posix()
        for link in set(re.findall(r'<[^<>]* (?:href|src|action)="([^"]*)"', page.read_text())):
            url = urljoin(page_url, link)
            assert url.startswith("http://host/sub/"), link
            target = site_directory / unquote(urlsplit(url).path.removeprefix("/sub/"))
            assert target.is_file() or (target / "index.html").is_file(), (page, link)


def test_the_site_name_is_escaped(site, page):
    visit_page(page, site.url)
    expect(page).to_have_title(SITE_NAME)
    expect(page.locator("h1")).to_have_text(SITE_NAME)
    expect(page.locator(".wl-name")).to_have_text(SITE_NAME)
    expect(page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("width", [320, 360, 390])
def test_the_header_does_not_truncate_the_site_name_on_a_phone(site, new_page, width):
    page = new_page(viewport={"width": width, "height": 700})
    visit_page(page, site.url)
    name = page.locator(".wl-name span")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.get_by_role("searchbox").bounding_box()["width"] >= 90
    for text in ("Wordlore", "Our word club"):
        name.evaluate("(span, text) => (span.textContent = text)", text)
        assert name.evaluate("e => e.scrollWidth <= e.clientWidth"), text
        assert name.evaluate("e => e.scrollHeight <= e.clientHeight + 2"), text
        assert (name.bounding_box()["height"] < 30) or " " in text  # One word is never wrapped.


def test_a_file_url_suggests_wordlore_serve(site, browser, page):
    visit_page(page, site.url)
    expect(page.get_by_text("wordlore serve")).to_be_hidden()
    with browser.new_page() as file_page:
        file_page.goto((site.dataset / "site" / "index.html").as_uri())
        expect(file_page.get_by_text("wordlore serve")).to_be_visible()
