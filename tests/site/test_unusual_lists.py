"""Sites built from other alphabets, entries that contain markup, and lists with no results."""

import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.pages.test_all_pages import INTERACTIVE_PAGES, STATIC_PAGES
from tests.site.support import run_search, serve_directory, visit_page
from tests.support import run_query, write_list
from wordlore.site.games import ghost

FAST_OPTIONS = {"players": 2, "downloads": False}
MARKUP_ENTRIES = ["<b>bold</b>", "[link](x)", "*a*_b_`c`", "{{7*7}}"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "words", "search_text", "expected_word"),
    [
        ("pl", ["żółty", "złoty", "żółw", "łąka", "laka", "gęśle"], "ŻÓŁTY", "żółty"),
        ("ru", ["ёлка", "чайка", "слово", "книга", "волос"], "Ёлка", "ёлка"),
        ("tr", ["kırık", "incir", "çiçek"], "KIRIK", "kırık"),
    ],
)
@pytest.mark.usefixtures("stub_simplemma")
def test_lookup_and_games_work_in_another_alphabet(
    tmp_path, page, language, words, search_text, expected_word
):
    source = write_list(tmp_path / "words.txt", words)
    wordlore.build(source, dataset=tmp_path, language=language, words=2, **FAST_OPTIONS)
    with serve_directory(tmp_path / "site") as url:
        visit_page(page, url)
        expect(run_search(page, search_text).locator("h2")).to_have_text(expected_word)
        page.locator(".wl-step").first.click()
        expect(
            page.get_by_role("button", name=expected_word[:2].replace("ё", "е"), exact=True)
        ).to_be_visible()
        visit_page(page, url + "jotto/assistant/")
        expect(page.get_by_label("The best next guesses")).to_be_visible()


@pytest.mark.slow
def test_reversed_fragment_treats_a_combining_mark_as_a_letter(tmp_path, page, monkeypatch):
    monkeypatch.setattr(ghost, "FREQUENT_WORDS", 1)
    source = write_list(tmp_path / "words.txt", ["किखग", "किगख", "गिकख"])
    wordlore.build(source, dataset=tmp_path, alphabet="कखगि", variant="superduper", **FAST_OPTIONS)
    with serve_directory(tmp_path / "site") as url:
        visit_page(page, url + "ghost/explorer/?variant=superduper&at=कि")
        moves = page.get_by_label("Moves").locator("button.wl-word").all_text_contents()
    assert sorted(moves) == sorted(["किख", "किग", "िकख", "गिक"])


def test_pages_explain_that_the_list_has_no_playable_game(tmp_path, page):
    wordlore.build(write_list(tmp_path / "words.txt", ["ox"]), dataset=tmp_path)
    with serve_directory(tmp_path / "site") as url:
        for path in STATIC_PAGES + INTERACTIVE_PAGES:
            visit_page(page, url + path)
            expect(page.locator("article")).not_to_contain_text("No answer")
        visit_page(page, url + "puzzles/")
        expect(page.locator(".wl-puzzle > p")).to_contain_text(["no secret", "Ghost", "Jotto"])
        visit_page(page, url)
        for expected_text in (
            "No word of this list has 4",
            "no word of 5 letters",
            "no five-word set",
        ):
            expect(page.locator("article")).to_contain_text(expected_text)
        expect(run_search(page, "ox")).to_contain_text("cannot be played")
        expect(page.locator("footer")).not_to_contain_text("Beresford")


def test_file_names_licences_and_rejects_are_escaped(tmp_path, page):
    name = "<i>my_own_ *list* [1](x) & #2.txt"
    source = write_list(
        tmp_path / name, ["brick", "ghost", "crane", "slate", "jumpy", *MARKUP_ENTRIES]
    )
    licence = "# Mine\n\n<script>alert(1)</script> **only**"
    wordlore.build(source, dataset=tmp_path, list_licence=licence, downloads=False)
    with serve_directory(tmp_path / "site") as url:
        visit_page(page, url + "data/")
        for text in (name, licence, *MARKUP_ENTRIES):
            expect(page.locator("article")).to_contain_text(text)
        expect(page.locator("article :is(i, b, strong, script)")).to_have_count(0)
        visit_page(page, url + "sets/")
        expect(page.locator(".wl-sets")).to_contain_text("brick ghost jumpy")
    assert not (tmp_path / "site" / "downloads").exists()
    assert not [p for p in (tmp_path / "site").rglob("*.html") if str(tmp_path) in p.read_text()]


def test_sampled_sets_are_labelled_with_the_estimated_total(tmp_path):
    words = [a + b for a in "abcdefgh" for b in "ijklmnop"]
    source = write_list(tmp_path / "words.txt", words)
    wordlore.build(source, dataset=tmp_path, words=3, sets_length=2, max_sets=100, **FAST_OPTIONS)
    ((estimate,),) = run_query(tmp_path, "select value::int from settings where name = 'estimate'")
    for name in ("index.html", "sets/index.html"):
        text = (tmp_path / "site" / name).read_text()
        assert f"an estimated {round(estimate, -3):,} sets" in text
        assert "this is a sample" in text


@pytest.mark.slow
def test_scowl_notice_is_on_every_page_and_a_rebuild_changes_the_index_url(tmp_path):
    source = write_list(tmp_path / "words.txt", ["brick", "ghost"])
    wordlore.build(source, dataset=tmp_path, frequencies="default", **FAST_OPTIONS)
    for page in (tmp_path / "site").rglob("*.html"):
        assert "J Ross Beresford" in page.read_text()
    (before,) = tmp_path.glob("site/wordlore/data/index/*")
    wordlore.build(dataset=tmp_path, min_length=3)
    (after,) = tmp_path.glob("site/wordlore/data/index/*")
    assert after != before
    assert after.stem in (tmp_path / "site" / "index.html").read_text()
