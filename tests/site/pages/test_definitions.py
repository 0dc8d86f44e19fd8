"""Definitions in the pop-up, the lookup page, glossaries, games and the CLI."""

import gzip
import json
import random

import pytest
from playwright.sync_api import expect

import wordlore
from tests.games.sets.reference import generate_words
from tests.site.support import serve_directory, visit_page
from tests.support import run_cli, write_list
from wordlore import WordloreError
from wordlore.site.data.definitions import resolve_dictionary_url

UNSAFE_DEFINITION = "<b>bold</b> & =1+1 \x1b[31m"


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    dataset = tmp_path_factory.mktemp("meanings")
    glossary = write_list(dataset / "glossary.json", [json.dumps({"waltz": UNSAFE_DEFINITION})])
    words = ["fjord", "gucks", "nymph", "vibxe", "waltz"]
    wordlore.build(
        words, dataset=dataset, players=2, definitions=[glossary, "wordnet"], downloads=False
    )
    return dataset


@pytest.fixture(scope="module")
def site_url(dataset):
    with serve_directory(dataset) as server_url:
        yield f"{server_url}site/"


def test_definitions_are_not_fetched_on_page_load(page, site_url):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.goto(site_url, wait_until="networkidle")
    assert not [url for url in requested_urls if "data/meanings" in url]


def test_the_popup_opens_and_closes_by_keyboard(page, site_url):
    visit_page(page, site_url)
    popup, gucks = page.get_by_role("dialog"), page.get_by_role("link", name="gucks").last
    gucks.focus()
    page.keyboard.press("Enter")
    expect(popup).to_contain_text("noun, a form of guck any thick, viscous matter")
    page.keyboard.press("Escape")
    expect(popup).to_have_count(0)
    expect(gucks).to_be_focused()


def test_a_click_shows_a_definition_or_a_dictionary_link_without_navigating(page, site_url):
    visit_page(page, site_url)
    popup = page.get_by_role("dialog")
    page.get_by_role("link", name="waltz").last.click()
    expect(popup).to_contain_text("<b>bold</b> & =1+1")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="vibxe").last.click()
    expect(popup).to_contain_text("This word has no meaning here.")
    dictionary_link = popup.get_by_role("link", name="Find it at")
    expect(dictionary_link).to_have_attribute("href", "https://en.wiktionary.org/wiki/vibxe")
    assert page.url == site_url


def test_the_footer_credits_wordnet(page, site_url):
    page.goto(site_url)
    expect(page.locator("footer")).to_contain_text("model-written. WordNet 3.0 Copyright")


def test_the_lookup_page_shows_the_definition(page, site_url):
    page.goto(f"{site_url}lookup/?q=fjord")
    expect(page.locator("main .wl-entry")).to_contain_text("a long narrow inlet")


def test_a_crib_sheet_has_an_optional_glossary(page, site_url):
    page.goto(f"{site_url}ghost/cribs/")
    page.get_by_label("With a glossary").check()
    expect(page.locator(".wl-glossary")).to_contain_text("fjord a long narrow inlet")


def test_a_jotto_secret_is_defined_only_once_revealed(page, site_url):
    page.goto(f"{site_url}jotto/play/")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".wl-meaning")).to_have_count(0)
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(page.locator(".wl-meaning b")).to_be_visible()


def test_the_cli_prints_definitions_with_control_characters_escaped(dataset):
    assert (
        "waltz: <b>bold</b> & =1+1 \\x1b[31m"
        in run_cli("hint", "ghost", "w", "--dataset", dataset).stdout
    )
    assert (
        "\nfjord: (noun) a long" in run_cli("hint", "jotto", "waltz=0", "--dataset", dataset).stdout
    )
    result = run_cli(
        "play", "ghost", "person", "person", "--dataset", dataset, stdin="\n".join("fjord")
    )
    assert "loses the round.\n  fjord: (noun) a long" in result.stdout


@pytest.mark.slow
def test_shards_stay_small_with_long_definitions(tmp_path):
    words = sorted(set(generate_words(900, 7)))
    rng = random.Random(0)
    glossary = tmp_path / "glossary.json"
    glossary.write_text(json.dumps({w: [rng.randbytes(95).hex() for _ in range(3)] for w in words}))
    wordlore.build(words, dataset=tmp_path / "d", definitions=glossary, players=2, downloads=False)
    shards = [path.read_bytes() for path in tmp_path.glob("d/site/wordlore/data/meanings/*")]
    assert sorted(word for shard in shards for word in json.loads(shard)["words"]) == words
    assert max(len(gzip.compress(shard)) for shard in shards) < 25_000


def test_the_dictionary_url_defaults_by_language_and_is_validated():
    assert resolve_dictionary_url(None, "fr") == "https://fr.wiktionary.org/wiki/{word}"
    assert resolve_dictionary_url("none", "fr") is None
    for invalid_url in ("javascript:alert('{word}')", "https://example.org/"):
        with pytest.raises(WordloreError, match=r"must be .none. or a URL"):
            resolve_dictionary_url(invalid_url, "en")


def test_an_accented_query_shows_only_the_senses_of_that_spelling(page, tmp_path):
    glossary = write_list(
        tmp_path / "fr.csv", ["word,meaning", "pêche,un fruit", "péché,une faute"]
    )
    words = ["pêche", "péché"]
    wordlore.build(words, dataset=tmp_path, language="fr", definitions=glossary, downloads=False)
    senses = page.locator("main .wl-senses li")
    with serve_directory(tmp_path) as server_url:
        page.goto(f"{server_url}site/lookup/?q=pêche")
        expect(senses).to_have_text(["un fruit"])
        page.goto(f"{server_url}site/lookup/?q=peche")
        expect(senses).to_have_text(["une faute", "pêche un fruit"])
