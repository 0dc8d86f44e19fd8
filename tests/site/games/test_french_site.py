"""A French list on a French site: accent folding, input spellings and translated messages."""

import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.games.support import click_and_wait
from tests.site.support import serve_directory, visit_page, wait_until_idle
from tests.support import run_cli, write_list
from wordlore.core.spelling import REJECTION_EXPLANATIONS
from wordlore.site.language import choose_language

WORDS = ["élève", "élevé", "péché", "pêche", "cœur", "cœurs", "forêt", "table", "maison", "lundi"]
ACCENT_NOTE = "Les accents sont ignorés : é compte comme e. œ compte pour 2 lettres : oe."


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    dataset = tmp_path_factory.mktemp("french")
    words = write_list(dataset / "words.txt", [*WORDS, "Paris"])
    wordlore.build(words, dataset=dataset, language="fr", players=2, words=2, downloads=False)
    return dataset


@pytest.fixture(scope="module")
def url(dataset):
    with serve_directory(dataset / "site") as url:
        yield url


def submit_text(page, text):
    page.locator(".wl-app input").first.fill(text)
    page.keyboard.press("Enter")
    wait_until_idle(page)


@pytest.mark.slow
def test_pages_explain_accent_folding(url, page):
    for path in ("jotto/", "jotto/assistant/", "jotto/strategy/", "ghost/play/", "sets/"):
        visit_page(page, url + path)
        expect(page.locator("article")).to_contain_text(ACCENT_NOTE)


def test_input_spelling_is_preserved(url, page):
    for spelling in ("péché", "pêche"):
        visit_page(page, f"{url}lookup/?q={spelling.upper()}")
        expect(page.locator("article h2")).to_have_text(spelling)
    visit_page(page, url + "jotto/assistant/")
    submit_text(page, "cœurs")
    expect(page.get_by_role("alert")).to_contain_text("œ compte pour 2 lettres")
    page.get_by_label("Score", exact=True).select_option("0")
    submit_text(page, "élève")
    page.reload()
    expect(page.locator("td .wl-tiles").first).to_have_text("élève")

    visit_page(page, url + "jotto/play/")
    page.get_by_label("Votre mot secret").fill("table")
    page.keyboard.press("Enter")
    page.goto(page.locator("input[readonly]").input_value())
    expect(page.locator(".wl-app")).to_contain_text(ACCENT_NOTE)
    submit_text(page, "élève")
    submit_text(page, "pêche")
    page.reload()
    expect(page.locator("td .wl-tiles")).to_have_text(["élève", "pêche"])


def test_rejection_reason_is_translated(url, dataset, page):
    french = choose_language("fr", "fr", ())
    reason = french.translate(REJECTION_EXPLANATIONS["capitalised"])
    for path in ("lookup/?q=Paris", "jotto/assistant/?clues=paris-1", "ghost/explorer/?at=paris"):
        visit_page(page, url + path)
        expect(page.locator("article")).to_contain_text(reason)
    visit_page(page, url + "ghost/play/")
    click_and_wait(page, french.translate("Start the game"))
    page.locator("[name=disputed]").fill("Paris")
    click_and_wait(page, french.translate("Strike it out"))
    expect(page.get_by_role("alert")).to_contain_text(reason)
    [script] = dataset.glob("site/wordlore/*/lib/messages.js")
    for english in REJECTION_EXPLANATIONS.values():
        assert french.translate(english) != english and french.translate(
            english
        ) in script.read_text("utf-8")


def test_script_load_error_is_translated(url, page):
    page.route("**/jotto/board.js", lambda route: route.abort())
    visit_page(page, url + "jotto/play/")
    reason = choose_language("fr", "fr", ()).translate("a script did not load")
    expect(page.get_by_role("alert")).to_contain_text(reason)


def test_cli_explains_accent_folding(dataset):
    stdout = run_cli(
        "play", "jotto", "--dataset", dataset, "--seed", 1, stdin="cœurs\nélève\n"
    ).stdout
    assert "Accents are ignored: é counts as e." in stdout
    assert "words have 5. œ counts as oe." in stdout
    assert "élève scores" in stdout or "élève is my word" in stdout


def test_daily_secret_accepts_accented_guesses(dataset, url, page):
    (puzzle,) = wordlore.puzzles(kind="secret", date="2026-05-01", dataset=dataset)
    visit_page(page, url + "puzzles/?date=2026-05-01")
    for text in ("vendredi 1 mai 2026", ACCENT_NOTE, "trop petite pour une énigme de Ghost"):
        expect(page.locator(".wl-app")).to_contain_text(text)
    submit_text(page, "ÉLEVÉ")
    expect(page.locator("td .wl-tiles").first).to_have_text("élevé")
    submit_text(page, puzzle.answer)
    expect(page.locator(".wl-app")).to_contain_text("Résolue en 2 essais.")
    expect(page.locator("footer")).to_contain_text("simplemma. ODbL, CC BY, CC BY-SA")
