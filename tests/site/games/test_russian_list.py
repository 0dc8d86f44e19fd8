"""Both games on a list with a Cyrillic alphabet, in which ё folds to е."""

import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.games.support import (
    click_and_wait,
    create_link,
    score_computer_guess,
    start_ghost,
    start_jotto,
    submit_guess,
)
from tests.site.support import Site, serve_directory, visit_page
from tests.support import write_list

WORDS = ["ёлка", "чайка", "слово", "книга", "волос", "поле", "полет", "актёр", "школа", "ветер"]


@pytest.fixture(scope="module")
def russian_site(tmp_path_factory):
    dataset = tmp_path_factory.mktemp("russian")
    words = write_list(dataset / "words.txt", WORDS)
    options = {"language": "ru", "site_language": "en", "downloads": False}
    wordlore.build(words, dataset=dataset, players=2, words=2, **options)
    with serve_directory(dataset / "site") as url:
        yield Site(dataset, url)


def test_ghost_is_playable_in_cyrillic(russian_site, page):
    status = start_ghost(page, russian_site, "person", "perfect")
    page.dispatch_event("body", "keydown", {"key": "Ё"})
    expect(status).to_contain_text("Computer 2 made ел.")
    click_and_wait(page, "к")
    expect(status).to_contain_text("Computer 2 completed ёлка")
    click_and_wait(page, "Next round")
    click_and_wait(page, "ъ")
    page.get_by_label("Your word").fill("ghost")
    click_and_wait(page, "Name it")
    expect(status).to_contain_text("“ghost” does not start with")


def test_jotto_is_playable_in_cyrillic(russian_site, page):
    start_jotto(page, russian_site, "computer")
    assert any(score_computer_guess(page, "волос") for _ in WORDS)
    expect(page.get_by_role("status")).to_contain_text("The computer found волос")
    click_and_wait(page, "New game")
    link = create_link(page, "АКТЁР")
    page.goto("about:blank")
    visit_page(page, link)
    submit_guess(page, "ghost")
    expect(page.get_by_role("alert")).to_contain_text("alphabet has no “g”")
    submit_guess(page, "ветер")
    expect(page.get_by_role("status")).to_contain_text("ветер scores 3")
    submit_guess(page, "актер")
    expect(page.get_by_role("status")).to_contain_text("You found актёр in 2 guesses")
