"""Helpers that play the site's games through their user interface."""

import json
from collections import Counter
from urllib.parse import urlsplit

from tests.site.support import click_button, visit_page, wait_until_idle

PHONE_OPTIONS = {"viewport": {"width": 360, "height": 640}}
DISABLE_DELAYS_SCRIPT = "const schedule = setTimeout; window.setTimeout = (f) => schedule(f)"


def click_and_wait(page, name):
    """Click the button `name` and wait. Press Shift first, to reset the double-tap debouncing."""
    page.keyboard.press("Shift")
    click_button(page, name)
    wait_until_idle(page)


def click_and_confirm(page, name):
    click_and_wait(page, name)
    page.keyboard.press("Shift")
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    wait_until_idle(page)


def store_first_release_save(page, site, name, game):
    """Store `game` under the key `name` in the first release's format, from another site build."""
    base_path = urlsplit(site.url).path
    page.goto(site.url + "sitemap.xml")
    entry = json.dumps({"build": f"{base_path}wordlore/0123456789ab/", "value": game})
    page.evaluate(
        "(pair) => localStorage.setItem(...pair)", [f"wordlore {base_path} {name}", entry]
    )


def start_ghost(page, site, *levels, loss_rule="at once", query=""):
    """Start a game with a seat for each of `levels`, and return the status element."""
    page.add_init_script(DISABLE_DELAYS_SCRIPT)
    visit_page(page, site.url + "ghost/play/" + query)
    page.get_by_label("Players").select_option(str(len(levels)))
    page.get_by_label("A completed word loses").select_option(label=loss_rule)
    for seat_number, level in enumerate(levels, 1):
        page.get_by_label(f"Seat {seat_number}").select_option(level)
    click_and_wait(page, "Start the game")
    return page.get_by_role("status")


def get_penalties(page):
    return page.locator(".wl-seat b").all_inner_texts()


def type_letters(page, letters):
    for letter in letters:
        page.keyboard.press("Shift")
        page.keyboard.press(letter)
        wait_until_idle(page)


def compute_score(guess, target):
    return (Counter(guess) & Counter(target)).total()


def start_jotto(page, site, mode, level="hard"):
    """Start a game in `mode`, and return the computer's secret."""
    visit_page(page, site.url + "jotto/play/")
    page.get_by_label("Game").select_option(mode)
    if mode != "you":
        page.get_by_label("Level").select_option(level)
    click_and_wait(page, "Start the game")
    return page.evaluate(
        "JSON.parse(localStorage[Object.keys(localStorage).find((k) => k.includes(' jotto'))])"
    )["value"]["secret"]


def get_displayed_guess(page):
    return page.locator(".wl-app .wl-hero").text_content()


def submit_guess(page, word):
    page.get_by_label("Your guess", exact=True).fill(word)
    page.keyboard.press("Enter")
    wait_until_idle(page)


def score_computer_guess(page, secret):
    """Score the computer's guess, and return whether it was `secret`."""
    word = get_displayed_guess(page)
    click_and_wait(page, "That is my word" if word == secret else str(compute_score(word, secret)))
    if word != secret and sorted(word) == sorted(secret):
        click_and_wait(page, "No, mine is an anagram")
    return word == secret


def create_link(page, word):
    page.get_by_label("Your secret word").fill(word)
    click_and_wait(page, "Make a link")
    return page.get_by_label("Link to send").input_value()
