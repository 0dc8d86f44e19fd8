import pytest
from playwright.sync_api import expect

from tests.site.games.support import (
    PHONE_OPTIONS,
    click_and_confirm,
    click_and_wait,
    compute_score,
    create_link,
    get_displayed_guess,
    score_computer_guess,
    start_jotto,
    store_first_release_save,
    submit_guess,
)
from tests.site.support import visit_page, wait_until_idle


def test_guessing_game_with_notes_continues_after_a_reload(site, page):
    secret = start_jotto(page, site, "you")
    assert site.fetch_value("select tier from words where word = ?", secret) == "common"
    submit_guess(page, "qqqqq")
    expect(page.get_by_role("alert")).to_contain_text("not in the word list. That costs no turn")
    submit_guess(page, "vibex")
    click_and_wait(page, "q: unmarked")
    page.get_by_label("Work out the letters").check()
    page.reload()
    expect(page.get_by_label("Your guess", exact=True)).to_be_focused()
    app = page.locator(".wl-app")
    expect(app).to_contain_text(f"vibex scores {compute_score('vibex', secret)}")
    expect(app).to_contain_text("Certainly out")
    expect(page.get_by_role("button", name="q: out")).to_be_visible()
    submit_guess(page, secret)
    expect(app).to_contain_text(f"You found {secret} in 2 guesses")
    remaining_count = site.fetch_value(
        "select count(*) from jotto_games where jotto_score(target, 'vibex') = ?",
        compute_score("vibex", secret),
    )
    review = page.get_by_role("region", name="Review of your guesses").locator("tbody tr").first
    expect(review.locator("td").nth(2)).to_contain_text(f"{remaining_count} (")
    expect(review.locator("td").nth(3).locator("a")).to_have_count(1)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "expert"])
def test_computer_finds_a_rare_word(site, page, level):
    start_jotto(page, site, "computer", level)
    assert any(score_computer_guess(page, "gymps") for _ in range(60))
    expect(page.get_by_role("status")).to_contain_text("The computer found gymps")


def test_expert_secret_comes_from_the_mixture(site, page):
    secret = start_jotto(page, site, "both", "expert")
    assert site.fetch_value("select chance from jotto_secrets where target = ?", secret) > 0


def test_corrected_score_costs_the_computer_no_turn(site, page):
    guesses = site.fetch_value("select guesses from jotto_games where target = 'reaps'")
    start_jotto(page, site, "computer")
    click_and_wait(page, "0")
    click_and_wait(page, "Take back")
    assert get_displayed_guess(page) == guesses[0]
    while page.locator(".wl-app .wl-hero").count():
        click_and_wait(page, "0")
    expect(page.locator(".wl-app")).to_contain_text("No word fits")
    page.get_by_label(f"Score of {guesses[0]}").select_option(
        str(compute_score(guesses[0], "reaps"))
    )
    wait_until_idle(page)
    assert any(score_computer_guess(page, "reaps") for _ in guesses)
    expect(page.get_by_role("status")).to_contain_text(f"found reaps in {len(guesses)} guesses")


def test_player_word_is_validated_but_not_stored(site, page):
    visit_page(page, site.url + "jotto/play/")
    page.get_by_label("Game").select_option("computer")
    page.get_by_label("Check your word").fill("qajaq")
    click_and_wait(page, "Start the game")
    expect(page.locator("form .wl-message")).to_contain_text("“qajaq” is not in the word list")
    page.get_by_label("Check your word").fill("Gymps")
    click_and_wait(page, "Start the game")
    assert "gymps" not in page.evaluate("JSON.stringify(localStorage)").lower()


def test_same_score_key_can_be_pressed_twice_in_quick_succession(site, page):
    start_jotto(page, site, "computer")
    page.keyboard.press("1")
    wait_until_idle(page)
    page.wait_for_timeout(100)
    page.keyboard.press("1")
    expect(page.locator(".wl-card select")).to_have_count(2)


def reveal_word(page, word):
    page.get_by_label("Your word", exact=True).fill(word)
    click_and_wait(page, "Check my scores")


def test_head_to_head_win_requires_correct_scores(site, page):
    status = page.get_by_role("status")
    submit_guess(page, start_jotto(page, site, "both"))
    expect(status).to_contain_text("The computer has one last turn")
    opening = get_displayed_guess(page)

    click_and_confirm(page, "Give up")
    expect(status).to_contain_text("You lose. You gave up.")
    click_and_wait(page, "Take back")

    click_and_wait(page, "5")
    click_and_wait(page, "No, mine is an anagram")
    reveal_word(page, opening)
    expect(status).to_contain_text(f"guessed {opening}, which is your word")
    click_and_wait(page, "Correct it, and play on")
    expect(status).to_contain_text("A draw")

    for _ in range(3):
        click_and_wait(page, "Take back")
    score_computer_guess(page, "vibex")
    reveal_word(page, "vibex")
    expect(status).to_contain_text("You win")


def test_double_enter_submits_one_guess_whose_score_is_in_the_viewport(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    secret = start_jotto(page, site, "both")
    for turn, word in enumerate(["vibex", "gymps", "gucks"]):
        page.get_by_label("Your guess", exact=True).fill(word)
        page.keyboard.type("\n\n", delay=60)
        expect(page.get_by_text(f"{word} scores {compute_score(word, secret)}")).to_be_in_viewport()
        expect(page.get_by_role("button", name="That is my word")).to_be_in_viewport()
        expect(page.locator(".wl-card select")).to_have_count(turn)
        page.keyboard.press(str(compute_score(get_displayed_guess(page), "waltz")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gives_up", "expected_outcomes"),
    [(False, ("You lose", "You win")), (True, ("You win", "You lose"))],
)
def test_friend_game_result_is_consistent_for_all_parties(
    site, new_page, gives_up, expected_outcomes
):
    inviter, replier = new_page(), new_page()
    visit_page(inviter, site.url + "jotto/play/")
    link = create_link(inviter, "Fjord")
    assert "fjord" not in link.lower()
    visit_page(replier, link)
    if gives_up:
        click_and_confirm(replier, "Give up")
    else:
        submit_guess(replier, "fjord")
    reply = create_link(replier, "nymph")
    replier.reload()
    expect(replier.get_by_label("Link to send")).to_have_value(reply)

    inviter.goto(reply)
    expect(inviter.locator(".wl-app")).to_contain_text("gave up" if gives_up else "in 1 guess.")
    submit_guess(inviter, "waltz")
    submit_guess(inviter, "nymph")
    result = inviter.get_by_label("Link to send").input_value()
    expect(inviter.get_by_role("status")).to_contain_text(expected_outcomes[0])
    replier.goto(result)
    expect(replier.get_by_role("status")).to_contain_text(expected_outcomes[1])
    expect(replier.get_by_role("status")).to_contain_text("found your word in 2 guesses")
    observer = new_page()
    visit_page(observer, result)
    status_text = observer.get_by_role("status").inner_text()
    assert (
        status_text.startswith(f"Player {1 if gives_up else 2} wins")
        and "you" not in status_text.lower()
    )
    assert "Player 1 needed 2 guesses. Player 2" in status_text
    inviter.goto(link[:-3])
    expect(inviter.get_by_role("alert")).to_contain_text("This link is damaged")


def test_first_release_link_opens_without_replacing_its_saved_game(site, page):
    # The secret is not in the current word list, as after a rebuild that removed it.
    game = {"mode": "both", "vocabulary": "common", "secret": "qajaq", "guesses": ["waltz"]}
    store_first_release_save(page, site, "jotto ", {**game, "clues": [], "notes": {"w": "out"}})
    visit_page(page, site.url + "jotto/play/#secret=rUwt1th_O-Qv")
    submit_guess(page, "nymph")
    expect(page.get_by_role("status")).to_contain_text("You win")
    click_and_wait(page, "New game")
    page.reload()
    expect(page.get_by_role("button", name="w: out")).to_be_visible()
    score_computer_guess(page, "vibex")
    submit_guess(page, "qajaq")
    expect(page.get_by_role("status")).to_contain_text("You found it")


def test_undoing_give_up_does_not_allow_a_win(site, page):
    secret = start_jotto(page, site, "both")
    click_and_confirm(page, "Give up")
    click_and_wait(page, "Take back")
    page.reload()
    expect(page.locator(".wl-app")).to_contain_text("you can no longer win")
    submit_guess(page, secret)
    score_computer_guess(page, "vibex")
    reveal_word(page, "vibex")
    expect(page.get_by_role("status")).to_contain_text("You lose.")
    expect(page.get_by_role("status")).to_contain_text("You had already seen the word.")


def test_full_score_asks_whether_the_guess_is_the_secret(site, page):
    start_jotto(page, site, "computer")
    opening = get_displayed_guess(page)
    click_and_wait(page, "5")
    expect(page.get_by_role("dialog")).to_contain_text(f"Is “{opening}” your word?")
    click_and_wait(page, "Yes, it is my word")
    expect(page.get_by_role("status")).to_contain_text(f"found {opening} in 1 guess")


def test_score_buttons_do_not_move_between_turns_on_a_phone(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    start_jotto(page, site, "computer")
    last_button = page.get_by_role("button", name="That is my word")
    last_button.scroll_into_view_if_needed()
    initial_box = last_button.bounding_box()
    page.evaluate("""() => {
        window.buttonOffsets = new Set();
        const app = document.querySelector(".wl-app");
        const record = () =>
            buttonOffsets.add(app.querySelector("[data-keys='0']")?.getBoundingClientRect().y);
        record();
        new MutationObserver(record).observe(app, { childList: true, subtree: true });
    }""")
    for _ in range(2):
        score_computer_guess(page, "reaps")
        assert last_button.bounding_box() == initial_box
    assert page.evaluate("buttonOffsets.size") == 1
