"""URLs, reloads and tabs: only a player's move may change a saved game."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.site.games.support import (
    PHONE_OPTIONS,
    click_and_confirm,
    click_and_wait,
    create_link,
    start_ghost,
    start_jotto,
    submit_guess,
    type_letters,
)
from tests.site.support import visit_page, wait_until_idle


def read_saved_games(page):
    """Return the undo stack and current state of each saved game, by storage key."""
    entries = page.evaluate("Object.entries(localStorage)")
    saves = {key: json.loads(text) for key, text in entries if " ghost" in key or " jotto" in key}
    return {key: [*save["past"], save["value"]] for key, save in saves.items()}


def add_override(page, word, action="Add it"):
    page.get_by_label("Disputed word").fill(word)
    click_and_wait(page, action)


@pytest.mark.slow
def test_navigation_and_second_tab_lose_no_move(site, page):
    rng, play_url = random.Random(25), site.url + "ghost/play/"
    start_ghost(page, site, "person", "person", query="?ban=lynx")
    tabs = [page, page.context.new_page()]
    links = [play_url, page.url, play_url + "?min-length=3", play_url + "?allow=zzzz&variant=super"]
    visit_page(tabs[1], play_url)
    actions = ["move", "override", "link", "link", "back", "reload"] * 4
    rng.shuffle(actions)
    for step, action in enumerate(actions):
        tab, saves_before = rng.choice(tabs), read_saved_games(page)
        if action in ("link", "back"):
            # Visiting the current URL would add no history entry for Back.
            visit_page(tab, rng.choice([link for link in links if link != tab.url]))
            if action == "back":
                tab.go_back()
        elif action == "reload":
            tab.reload()
        wait_until_idle(tab)
        assert read_saved_games(tab) == saves_before, (step, action)
        if tab.get_by_role("button", name="Start the game").count():
            click_and_wait(tab, "Resume")
        if action == "move":
            type_letters(tab, "q")
        elif action == "override":
            add_override(tab, "zyx" + "z" * (step + 1))
            links.append(tab.url)
        [old_states], [new_states] = saves_before.values(), read_saved_games(tab).values()
        assert new_states[: len(old_states)] == old_states
        assert len(new_states) == len(old_states) + (action in ("move", "override"))
        for open_tab in tabs:
            expect(open_tab.locator(".wl-hero")).to_have_text(new_states[-1]["fragment"])
            expect(open_tab.locator(".wl-disputes ins")).to_have_text(
                new_states[-1]["rulings"]["allowed"]
            )


@pytest.mark.slow
def test_bookmark_resumes_its_game_while_other_rules_open_the_setup_form(site, page):
    status = start_ghost(page, site, "person", "person", query="?ban=lynx")
    add_override(page, "lynq")
    type_letters(page, "lynq")
    visit_page(page, site.url + "ghost/play/?ban=lynx")
    expect(status).to_contain_text("Player 2 completed lynq")

    visit_page(page, site.url + "ghost/cribs/")
    page.get_by_role("link", name="Play by these rules").first.click()
    expect(status).to_contain_text("Start a new game, or resume")
    form = page.locator(".wl-app form")
    expect(form).not_to_contain_text("lynx")
    click_and_wait(page, "Resume")
    click_and_wait(page, "New game")
    expect(form).to_contain_text("Struck out: lynx")
    click_and_wait(page, "Undo the ruling on lynx")
    click_and_wait(page, "Start the game")
    assert sorted(game[-1]["rulings"]["banned"] for game in read_saved_games(page).values()) == [
        [],
        ["lynx"],
    ]


def test_expert_level_is_offered_only_for_the_mixture_vocabulary(site, page):
    start_jotto(page, site, "both", "expert")
    expect(page.locator(".wl-app")).to_contain_text("Head to head. Level: Expert.")
    click_and_wait(page, "New game")
    page.get_by_label("Game").select_option("you")
    click_and_wait(page, "Start the game")
    expect(page.locator(".wl-app")).to_contain_text("You guess. The secret is hard to find.")
    visit_page(page, site.url + "jotto/")
    page.get_by_role("link", name="expert level").click()
    level, app = page.get_by_label("Level"), page.locator(".wl-app")
    expect(level).to_have_value("expert")
    expect(page.get_by_label("Game")).to_have_value("both")
    expect(page.get_by_role("button", name="Resume")).to_have_count(2)
    page.get_by_label("Secret words from").select_option("all")
    expect(level.locator("option")).to_have_text(["Easy", "Medium", "Hard"])
    expect(app).to_contain_text("No strategy is published for these words")
    page.get_by_label("Game").select_option("you")
    expect(app.locator("select:visible")).to_have_count(2)
    page.get_by_label("Secret words from").select_option("common")
    expect(page.get_by_label("Secret", exact=True)).to_have_value("expert")


@pytest.mark.slow
def test_friend_game_survives_navigation_and_cleared_storage(site, new_page):
    inviter, replier = new_page(), new_page()
    visit_page(inviter, site.url + "jotto/play/")
    link = create_link(inviter, "fjord")
    visit_page(replier, link)
    replier.get_by_role("link", name="Skip to content").press("Enter")
    expect(replier).to_have_url(link)
    submit_guess(replier, "waltz")
    click_and_confirm(replier, "Give up")
    expect(replier.get_by_role("button", name="Take back")).to_be_disabled()
    reply = create_link(replier, "nymph")
    expect(replier.get_by_role("button", name="Take back")).to_be_disabled()
    replier.goto(reply)
    expect(replier.get_by_role("status")).to_contain_text("made in this browser")
    assert len(read_saved_games(replier)) == 1

    inviter.evaluate("localStorage.clear()")
    inviter.goto(reply)
    expect(inviter.get_by_role("status")).to_contain_text("who set the word “fjord”")
    click_and_wait(inviter, "I am that player")
    submit_guess(inviter, "nymph")
    expect(inviter.get_by_role("status")).to_contain_text("You win")


def test_saved_friend_games_have_distinct_summaries(site, new_page):
    inviter, replier = new_page(), new_page()
    visit_page(inviter, site.url + "jotto/play/")
    for word in ("fjord", "waltz", "nymph"):
        visit_page(replier, create_link(inviter, word))
        expect(replier.get_by_label("Your guess", exact=True)).to_be_visible()
    submit_guess(replier, "nymph")
    visit_page(inviter, create_link(replier, "spear"))
    for page in (inviter, replier):
        click_and_wait(page, "New game")
    expect(inviter.locator(".wl-saved")).to_contain_text("Your word: nymph.")
    replied_entry, *unplayed_entries = replier.locator(".wl-saved").all_inner_texts()
    assert "Your word: spear." in replied_entry
    assert len(set(unplayed_entries)) == 2 and not re.search("fjord|waltz", str(unplayed_entries))


def test_double_tap_acts_once_outside_a_game(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/explorer/?ban=lynch,lynx")
    page.get_by_role("button", name="Undo the ruling").first.dblclick(delay=20)
    expect(page.locator(".wl-disputes del")).to_have_text(["lynx"])
    visit_page(page, site.url + "jotto/strategy/")
    page.get_by_role("button", name="→").nth(1).dblclick(delay=20)
    assert page.url.endswith("?scores=1")
    for game in ("ghost", "jotto"):
        visit_page(page, f"{site.url}{game}/play/")
        page.get_by_role("button", name="Start the game").evaluate("b => { b.click(); b.click() }")
        wait_until_idle(page)
    assert len(read_saved_games(page)) == 2


def test_explorer_margins_and_new_override_are_visible_on_a_phone(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/explorer/?at=s")
    moves = page.get_by_role("region", name="Moves")
    expect(moves.locator("[data-heading] .wl-sign").first).to_be_visible()
    assert moves.evaluate("table => table.scrollWidth <= table.clientWidth")
    add_override(page, "szzz")
    expect(page.locator(".wl-disputes ins")).to_be_in_viewport()
    click_and_wait(page, moves.locator("button.wl-word").last.inner_text())
    expect(page.locator(".wl-hero")).to_be_in_viewport()
