"""The minimum supported browser versions, and the colour scheme."""

import re

from playwright.sync_api import expect

from tests.site.support import visit_page
from tests.support import ROOT
from wordlore.core import paths

MIN_VERSIONS_PATTERN = r"Safari\s+([\d.]+),\s+Firefox\s+(\d+)\s+or\s+Chrome\s+(\d+)"
#: The first Safari, Firefox and Chrome versions with each feature. tsc rejects ES2024 and later.
FEATURES = {
    r"\.to(Sorted|Spliced|Reversed)\(": (16, 115, 110),
    r"\.aria[A-Z]": (12.1, 119, 81),
    r"color-mix\(": (16.2, 113, 111),
    r":has\(": (15.4, 121, 105),
    r"importmap": (16.4, 108, 89),
    r"DecompressionStream": (16.4, 113, 80),
    r"\(\?<[=!]": (16.4, 78, 62),
    r"[pP]opover": (17, 125, 114),
    r"light-dark\(": (17.5, 120, 123),
    r"URL\.(canParse|parse)\(": (18, 126, 126),
    r"AbortSignal\.any": (17.4, 124, 116),
    r"(?m)^\s+&": (16.5, 117, 112),
}


def test_the_documented_minimum_versions_match_the_features_used():
    [min_versions] = re.findall(MIN_VERSIONS_PATTERN, (paths.SITE / "mkdocs.yml").read_text())
    assert re.findall(MIN_VERSIONS_PATTERN, (ROOT / "docs/site.md").read_text()) == [min_versions]
    files = [*paths.SITE.glob("assets/**/*.*s"), *paths.SITE.glob("theme/**/*.html")]
    source = "\n".join(path.read_text() for path in files)
    required_versions = [
        versions for pattern, versions in FEATURES.items() if re.search(pattern, source)
    ]
    assert [*map(max, *required_versions)] == [*map(float, min_versions)]


def test_an_unsupported_browser_shows_a_message(site, page):
    page.add_init_script("delete window.DecompressionStream")
    visit_page(page, site.url + "sets/")
    expect(page.get_by_text("Safari 16.4")).to_be_visible()
    expect(page.locator("article")).to_contain_text("waltz")


def test_the_colour_scheme_follows_the_system_until_overridden(site, new_page):
    page = new_page(color_scheme="light")

    def assert_scheme(system_scheme, expected_scheme):
        page.emulate_media(color_scheme=system_scheme)
        visit_page(page, site.url)
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", expected_scheme)

    assert_scheme("light", "default")
    assert_scheme("dark", "slate")
    assert_scheme("light", "default")
    page.get_by_title("Switch to dark colours").click()
    assert_scheme("light", "slate")
