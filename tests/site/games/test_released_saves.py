"""Games that release 0.4.0 saved resume with the same screen and the same undo history.

saves-0.4.0.json was recorded in Chromium on a site that 0.4.0 built from the `site` fixture's word
list. Each entry has the page's `url`, its `localStorage` with the values parsed as JSON, and
`screens`: the result of `READ_SCREEN_SCRIPT` on that site after a reload and after each undo.
"""

import json
from pathlib import Path

import pytest

from tests.site.games.support import click_and_wait
from tests.site.support import visit_page

SAVES = json.loads(Path(__file__).with_name("saves-0.4.0.json").read_text(encoding="utf-8"))
WRITE_STORAGE_SCRIPT = """(entries) => {
    for (const key in entries) localStorage.setItem(key, JSON.stringify(entries[key]));
}"""
READ_SCREEN_SCRIPT = """() => {
    const app = document.querySelector(".wl-app");
    const selector = `[role=status], .wl-seat, .wl-hero, .wl-disputes p, .wl-card td > .wl-tiles,
        .wl-card option:checked, .wl-keys .wl-in, .wl-keys .wl-out`;
    return [...app.querySelectorAll(selector)].map((element) => element.textContent);
}"""


@pytest.mark.parametrize("name", SAVES)
def test_saved_game_resumes_with_its_undo_history(site, page, name):
    save = SAVES[name]
    page.goto(site.url + "sitemap.xml")
    page.evaluate(WRITE_STORAGE_SCRIPT, save["localStorage"])
    visit_page(page, site.url + save["url"])
    screens = [page.evaluate(READ_SCREEN_SCRIPT)]
    for _ in save["screens"][1:]:
        click_and_wait(page, "Take back")
        screens.append(page.evaluate(READ_SCREEN_SCRIPT))
    assert screens == save["screens"]
