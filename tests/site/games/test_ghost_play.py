import re

import pytest
from playwright.sync_api import expect

from tests.site.games.support import (
    PHONE_OPTIONS,
    click_and_confirm,
    click_and_wait,
    get_penalties,
    start_ghost,
    store_first_release_save,
    type_letters,
)
from tests.site.support import visit_page, wait_until_idle


@pytest.mark.slow
def test_computer_challenges_every_bluff_until_it_wins(site, page):
    status = start_ghost(page, site, "person", "perfect")
    for loss_count in range(1, 6):
        while not page.get_by_label("Your word").count():
            type_letters(page, "x")
        click_and_wait(page, "I was bluffing")
        expect(page.locator(".wl-seat b").first).to_have_text("GHOST"[:loss_count].ljust(5, "·"))
        if loss_count < 5:
            click_and_wait(page, "Next round")
    expect(status).to_contain_text("Computer 2 wins the game")


def test_reloaded_game_continues_through_a_challenge_and_the_next_round(site, page):
    status = start_ghost(page, site, "person", "person")
    type_letters(page, "gho")
    page.reload()
    expect(status).to_have_text("Player 1 made gho. Player 2 to play.")
    click_and_wait(page, "Challenge")
    page.get_by_label("Your word").fill("Ghost")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("Player 2 challenged, was shown ghost, and loses the round")
    click_and_wait(page, "Next round")
    type_letters(page, "lynx")
    expect(status).to_contain_text("Player 1 completed lynx")


def test_completed_word_loses_only_when_challenged_under_that_rule(site, page):
    status = start_ghost(page, site, "person", "person", loss_rule="only if challenged")
    type_letters(page, "lynx")
    expect(status).to_contain_text("Player 1 to play")
    type_letters(page, "!")
    expect(status).to_contain_text("Player 2 completed lynx")


def test_override_re_evaluates_the_round_and_is_saved(site, page):
    status = start_ghost(page, site, "person", "person")
    type_letters(page, "lynx")
    click_and_wait(page, "Strike out lynx")
    expect(status).to_have_text("Player 2 made lynx. Player 1 to play.")
    click_and_wait(page, "Challenge")
    page.get_by_label("Your word").fill("lynxish")
    click_and_wait(page, "Name it")
    expect(status).to_contain_text("“lynxish” is not in the word list")
    click_and_wait(page, "Accept it after all")
    expect(status).to_contain_text("Player 1 challenged, was shown lynxish, and loses")
    assert get_penalties(page) == ["G····", "·····"]
    assert page.url.endswith("?ban=lynx&allow=lynxish")
    visit_page(page, site.url + "ghost/play/")
    expect(page.locator(".wl-disputes")).to_contain_text("Added: lynxish")


def test_clearing_a_ban_ends_the_round_and_leaves_its_bookmark_unchanged(site, page):
    query = "?variant=super&ban=lynx"
    status = start_ghost(page, site, "person", "person", "person", query=query)
    type_letters(page, ["y", "n", "x", "ArrowLeft", "l", "ArrowLeft", "e", "s"])
    click_and_wait(page, "Undo the ruling on lynx")
    expect(status).to_contain_text("Player 1 completed lynx")
    assert get_penalties(page) == ["G····", "·····", "·····"]
    visit_page(page, site.url + "ghost/play/" + query)
    expect(page.locator(".wl-app form")).to_contain_text("Struck out: lynx")


def test_url_sets_the_rules_of_a_new_game(site, page):
    status = start_ghost(page, site, "person", "person", query="?min-length=3&allow=lyn")
    type_letters(page, "lyn")
    expect(status).to_contain_text("Player 1 completed lyn")


def test_superduperghost_reverses_the_fragment(site, page):
    status = start_ghost(page, site, "person", "person", query="?variant=superduper")
    type_letters(page, "ny")
    click_and_wait(page, "Reverse, and add at the start")
    page.get_by_role("button", name="l", exact=True).click()
    expect(status).to_contain_text("Player 1 made lyn.")


def test_superghost_adds_letters_at_either_end(site, page):
    status = start_ghost(page, site, "person", "person", query="?variant=superduper")
    click_and_confirm(page, "Abandon the game")
    page.get_by_label("Game").select_option("super")
    click_and_wait(page, "Start the game")
    type_letters(page, ["o", "s", "ArrowLeft", "h", "!"])
    expect(status).to_contain_text("must name a word that contains hos")
    page.get_by_label("Your word").fill("ghost")
    click_and_wait(page, "Name it")
    expect(status).to_contain_text("Player 2 challenged, was shown ghost")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "levels"),
    [
        ("classic", ("random", "first-word", "perfect")),
        ("classic", ("lookahead", "random")),
        ("super", ("first-word", "perfect")),
    ],
)
def test_computers_play_until_one_remains(site, page, variant, levels):
    status = start_ghost(page, site, *levels, query=f"?variant={variant}")
    while page.get_by_role("button", name="Next round").count():
        click_and_wait(page, "Next round")
    expect(status).to_contain_text("wins the game")
    expect(page.locator(".wl-seat b", has_text="GHOST")).to_have_count(len(levels) - 1)


def test_perfect_level_is_rejected_for_an_unsolved_player_count(site, page):
    start_ghost(page, site, *["person"] * 5, "perfect")
    expect(page.get_by_role("alert")).to_contain_text("needs Ghost solved for a table of 6")


def test_undoing_an_accepted_word_restores_the_loss(site, page):
    status = start_ghost(page, site, "person", "person")
    type_letters(page, "lyn!")
    page.get_by_label("Your word").fill("lynxish")
    click_and_wait(page, "Name it")
    click_and_wait(page, "Accept it after all")
    assert get_penalties(page) == ["·····", "G····"]
    page.reload()
    click_and_wait(page, "Undo the ruling on lynxish")
    expect(status).to_contain_text("Player 1 was challenged, named lynxish, and loses")
    assert get_penalties(page) == ["G····", "·····"]


@pytest.mark.parametrize("seats", [("person", "person"), ("lookahead", "person")])
def test_network_error_is_in_the_viewport_and_can_be_retried(site, new_page, seats):
    page = new_page(**PHONE_OPTIONS)
    status = start_ghost(page, site, *seats, query="?min-length=3")
    if seats[0] == "person":
        type_letters(page, "ly")
    page.reload()
    wait_until_idle(page)
    page.route("**/data/**", lambda route: route.abort())
    type_letters(page, "n")
    expect(page.get_by_text("a data file did not load")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport(ratio=1)
    page.unroute("**/data/**")
    click_and_wait(page, "Try again")
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    expect(status).to_contain_text(re.compile("(Player|Computer) 1 (made|challenge|completed)"))


def test_repeated_tap_or_key_is_ignored(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    status = start_ghost(page, site, "person", "person")

    def double_tap(name):
        page.keyboard.press("Shift")
        page.get_by_role("button", name=name, exact=True).dblclick(delay=20)
        wait_until_idle(page)

    for letter in "lynx":
        double_tap(letter)
    expect(status).to_contain_text("Player 2 completed lynx")
    double_tap("Next round")
    expect(status).to_have_text("Player 2 to play.")
    page.keyboard.down("g")
    page.keyboard.down("g")  # Auto-repeat.
    page.keyboard.up("g")
    expect(status).to_have_text("Player 2 made g. Player 1 to play.")
    double_tap("Challenge")
    page.get_by_label("Your word").fill("ghost")
    page.keyboard.type("\n\n", delay=60)
    expect(status).to_contain_text("Player 1 challenged, was shown ghost")
    double_tap("Abandon the game")
    click_and_wait(page, "Keep playing")
    assert get_penalties(page) == ["G····", "G····"]


def test_same_letter_can_be_played_twice_in_quick_succession(site, page):
    status = start_ghost(page, site, "person", "person")
    page.keyboard.type("zz", delay=150)
    expect(status).to_contain_text("Player 2 made zz.")
    page.get_by_role("button", name="o", exact=True).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(250)
    expect(status).to_contain_text("Player 2 made zzoo.")


def test_undo_reverts_a_move_with_the_computer_reply(site, page):
    status = start_ghost(page, site, "person", "perfect", query="?vocabulary=common")
    expect(page.locator(".wl-app")).to_contain_text("In play: common words")
    type_letters(page, "s")
    page.reload()
    expect(status).to_contain_text("Computer 2 made s")
    type_letters(page, "!")
    assert get_penalties(page) == ["G····", "·····"]
    click_and_wait(page, "Take back")
    assert get_penalties(page) == ["·····", "·····"]
    click_and_wait(page, "Take back")
    expect(status).to_have_text("Player 1 to play.")


@pytest.mark.slow
def test_tabs_synchronise_a_shared_game_and_retain_separate_ones(site, page):
    status = start_ghost(page, site, "person", "person", "person", loss_rule="only if challenged")
    type_letters(page, "g")
    other_page = page.context.new_page()
    visit_page(other_page, site.url + "ghost/play/")
    type_letters(other_page, "h")
    expect(status).to_contain_text("Player 2 made gh.")
    click_and_wait(other_page, "New game")
    expect(other_page.get_by_label("Seat 3")).to_have_value("person")
    expect(other_page.get_by_label("A completed word loses")).to_have_value("yes")
    click_and_wait(other_page, "Start the game")
    type_letters(other_page, "l")
    page.reload()
    expect(status).to_contain_text("Player 2 made gh.")
    click_and_confirm(page, "Abandon the game")
    click_and_wait(page, "Resume")
    expect(status).to_contain_text("Player 1 made l.")


def test_explorer_link_has_the_player_count_of_the_round(site, page):
    start_ghost(page, site, *["person"] * 5)
    type_letters(page, "lynx")
    page.get_by_role("link", name="See this round").click()
    expect(page.get_by_label("Players")).to_have_value("5")
    expect(page.get_by_label("Moves")).to_contain_text("lynch, completed by the next player")


def test_first_release_save_resumes(site, page):
    seats = [{"name": f"Player {n}", "level": "person", "losses": n} for n in (1, 2)]
    game = {"seats": seats, "vocabulary": "all", "mustChallenge": False, "opener": 0}
    store_first_release_save(page, site, "ghost", {**game, "turn": 1, "fragment": "lyn"})
    visit_page(page, site.url + "ghost/play/")
    type_letters(page, "x")
    assert get_penalties(page) == ["G····", "GHO··"]
