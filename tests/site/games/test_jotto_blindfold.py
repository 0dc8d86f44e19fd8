"""The Blindfold Jotto page."""

import pytest
from playwright.sync_api import expect

from tests.games.jotto.reference import compute_score, load_games
from tests.site.support import click_button, visit_page
from tests.support import run_query


@pytest.fixture
def guesses(site):
    sql = "select guess from jotto_blindfold order by position"
    return [guess for (guess,) in run_query(site.dataset, sql)]


def visit_scores(page, site, scores):
    clues = "+".join(f"{guess}-{score}" for guess, score in scores.items())
    visit_page(page, f"{site.url}jotto/blindfold/?clues={clues}")
    return page.locator(".wl-app").get_by_role("status")


def test_scoring_every_guess_names_the_word_and_its_anagrams(site, page, guesses):
    status = visit_scores(page, site, {})
    for guess in guesses:
        expect(status).to_contain_text("left to score")
        group = page.get_by_role("group", name=f"Score of {guess}")
        group.get_by_role("button", name=str(compute_score(guess, "spear"))).click()
    page.reload()
    expect(status).to_contain_text("Or an anagram")
    for word in ("spear", "pears"):
        expect(status.get_by_role("link", name=word)).to_be_visible()
    click_button(page, "Clear all")
    expect(status).to_contain_text(f"{len(guesses)} guesses left to score")


def test_guess_may_be_the_secret(site, page, guesses):
    status = visit_scores(
        page, site, {guess: compute_score(guess, guesses[0]) for guess in guesses}
    )
    expect(status.get_by_role("link", name=guesses[0])).to_be_visible()


def test_wrong_score_gets_a_correction(site, page, guesses):
    target = min(load_games(site.dataset).keys() - set(guesses))
    scores = {guess: compute_score(guess, target) for guess in guesses}
    guess = min(scores, key=scores.get)
    status = visit_scores(page, site, scores | {guess: 5})
    expect(status).to_contain_text(
        f"If your word is {target}: {guess} scores {scores[guess]}, not 5"
    )


def test_offensive_word_is_not_named(site, page, guesses):
    sql = "select min(word) from words where is_offensive and length = 5"
    ((word,),) = run_query(site.dataset, sql)
    assert word
    status = visit_scores(page, site, {guess: compute_score(guess, word) for guess in guesses})
    expect(status).not_to_contain_text("left to score")
    expect(status).not_to_contain_text(word)
