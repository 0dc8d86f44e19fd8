import json

import pytest
from playwright.sync_api import expect

from tests.site.support import click_button, visit_page, wait_until_idle
from tests.support import run_cli


def add_clue(page, guess, score):
    page.get_by_label("Guess", exact=True).fill(guess)
    page.get_by_label("Score", exact=True).select_option(str(score))
    click_button(page, "Add")
    wait_until_idle(page)


def test_results_update_after_each_clue_and_on_back(site, page):
    visit_page(page, site.url + "jotto/assistant/")
    app = page.locator(".wl-app")
    add_clue(page, "toolong", 1)
    expect(app).to_contain_text("must have 5 letters")
    add_clue(page, "AEPRS", 5)
    anagrams = "select count(*) from jotto_games where jotto_score(target, 'spear') = 5"
    expect(app).to_contain_text(f"{site.fetch_value(anagrams)} words still possible")
    expect(app).to_contain_text("Certainly in: aeprs")
    # Only an anagram gives information here, and one is suggested per anagram class.
    expect(page.get_by_label("The best next guesses").locator("tbody tr")).to_have_count(1)
    add_clue(page, "ghost", 0)
    expect(app).to_contain_text("ghost was scored 0, and 1 would fit")
    page.go_back()
    expect(app).to_contain_text("Certainly in: aeprs")


def test_candidates_fall_back_to_rare_words(site, page):
    visit_page(page, site.url + "jotto/assistant/?clues=beivx-5")
    expect(page.locator(".wl-app")).to_contain_text("None of the expected words fits")
    expect(page.get_by_role("link", name="vibex")).to_be_visible()


def test_worker_load_failure_is_reported(site, page):
    page.context.route("**/worker.js", lambda route: route.fulfill(status=404))
    visit_page(page, site.url + "jotto/assistant/")
    expect(page.locator(".wl-app")).to_contain_text("No answer: a script did not load")


def test_suggestions_equal_the_cli_hint(site, page):
    for clues in (["ghost=0"], ["crane=2", "spied=1"], ["waltz=1", "fjord=1", "nymph=2"]):
        result = run_cli("hint", "jotto", *clues, "--format", "json", "--dataset", site.dataset)
        hint = json.loads(result.stdout)
        visit_page(page, f"{site.url}jotto/assistant/?clues={'+'.join(clues).replace('=', '-')}")
        rows = page.get_by_label("The best next guesses").locator("tbody tr").all_inner_texts()
        for row, best in zip(rows, hint["best_guesses"], strict=True):
            guess, mean, worst, could_win = row.split()
            assert (guess, int(worst)) == (best["guess"], best["worst_left"])
            assert float(mean) == pytest.approx(best["mean_left"], abs=0.0051)
            assert (could_win == "yes") == best["is_possible"]
        for summary in page.locator(".wl-app summary").all():
            summary.click()
        expect(page.locator(".wl-app .wl-card a")).to_have_count(hint["rarer_count"])
        words = page.locator(".wl-app a:not(.wl-card a)")
        expect(words).to_have_count(len(hint["possible"]))
        assert set(words.all_inner_texts()) == set(hint["possible"])


def test_malformed_clue_is_reported_and_ignored(site, page):
    visit_page(page, site.url + "jotto/assistant/?clues=crane-+ghost-0")
    expect(page.get_by_role("alert").last).to_contain_text("“crane-”")
    expect(page.get_by_label("Your clues").locator("tbody tr")).to_have_count(1)


def test_vocabulary_can_be_widened_to_all_words(site, page):
    app = page.locator(".wl-app")
    visit_page(page, site.url + "jotto/assistant/?clues=ghost-0")
    expect(app).to_contain_text("rarer words fit too")
    click_button(page, "Take all words into account")
    expect(app).not_to_contain_text("rarer word")


def test_offensive_candidates_are_listed_on_request(site, page):
    word = site.fetch_value("select word from words where is_offensive and length = 5")
    visit_page(page, site.url + "jotto/assistant/?vocabulary=all")
    page.get_by_text("hidden as offensive").click()
    expect(page.get_by_role("link", name=word, exact=True)).to_be_visible()


def test_each_guess_requires_a_score(site, page):
    visit_page(page, site.url + "jotto/assistant/")
    add_clue(page, "ghost", 1)
    page.get_by_label("Guess", exact=True).fill("crane")
    page.keyboard.press("Enter")
    expect(page.locator("form .wl-message")).to_have_text("Choose the score of this guess.")
    expect(page.get_by_label("Score", exact=True)).to_be_focused()
    expect(page.get_by_label("Your clues").locator("tbody tr")).to_have_count(1)


def test_full_score_asks_whether_the_guess_was_the_secret(site, page):
    visit_page(page, site.url + "jotto/assistant/?clues=waltz-0+fjord-5")
    expect(page.locator(".wl-app")).to_contain_text("Was fjord the word?")
    expect(page.locator(".wl-app .wl-message")).to_have_count(0)
