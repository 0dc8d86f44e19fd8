"""Smoke tests of both games and the console in WebKit, the engine of Safari and iOS."""

import pytest

from tests.site.pages.webkit import launch_webkit

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with launch_webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


def test_a_ghost_game_is_saved_and_resumed(site, webkit):
    webkit.open_url(site.url + "ghost/play/?ban=lynx")
    webkit.click_button("Start the game")
    webkit.expect_text("Player 1 to play")
    webkit.run_script("document.querySelector('[data-keys=s]').click()")
    webkit.expect_text("Computer 2 made s")
    webkit.open_url(site.url + "ghost/play/")
    webkit.expect_text("Struck out: lynx")
    webkit.click_button("Challenge")
    webkit.expect_text("loses the round")


def test_a_jotto_game_can_be_won(site, webkit):
    webkit.open_url(site.url + "jotto/play/#secret=rUwt1th_O-Qv")
    webkit.submit_text("Your guess", "nymph")
    webkit.expect_text("You found nymph in 1 guess")


def test_the_jotto_worker_suggests_guesses(site, webkit):
    webkit.open_url(site.url + "jotto/assistant/?clues=ghost-0")
    webkit.expect_text("Could win")


def test_the_console_runs_a_query(site, webkit):
    webkit.open_url(site.url + "sql/?q=select count(*) * 0 %2B 6 * 7007 from words")
    webkit.expect_text("42042")
