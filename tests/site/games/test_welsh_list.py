"""Every page and game on a phone, for a Welsh list, in which ch, dd and ll are single letters."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.games.support import (
    PHONE_OPTIONS,
    click_and_wait,
    compute_score,
    create_link,
    start_jotto,
    submit_guess,
)
from tests.site.pages.test_all_pages import STATIC_PAGES
from tests.site.pages.test_puzzles import activate_button, get_cards
from tests.site.pages.test_query_links import read_tables, run_console_query, tokenise
from tests.site.support import Site, run_search, serve_directory, visit_page, wait_until_idle
from tests.support import write_list

LETTERS = "a b c ch d dd e f ff g ng h i j l ll m n o p ph r rh s t th u w y".split()  # noqa: SIM905
WORDS = """
    achos addas afal afon allan allwedd amser angel angen arall araf arian bara bedd bore brawd
    bwrdd bwyd bwyell bychan cadair calon canu capel castell cath caws cefn celf cloch coed craig
    cwrw cyllell chwaer chwech chwith dangos dangosodd dant darllen dawns defaid dillad diolch draig
    drws dwylo dydd ddoe eglwys eira enfys erthygl fferm ffordd ffrind ffrwd ffŵl gaeaf gardd glas
    glaw gorff gwallt gwely gwin gwlad gwyn halen haul heddiw hufen iaith isel lamp lawnt lindys
    lori lwcus llaeth llais llawen llawr llefrith lleuad llinell lliain llong llwch llwyd llwyn
    llyfr llygad llŷn llythyr mawr melyn merch mynydd nant neidr newydd noson oren pedwar pell pont
    pump pysgod rhaff rhedeg rhosyn rhwyd rhywun saith seren siop sudd tafod traeth trên tywydd
    theatr uchel wedyn wythnos ynys ysgol
""".split()  # noqa: SIM905
DATE = "2026-05-01"
PRIVATE_USE_PATTERN = re.compile("[\ue000-\uf8ff]")
#: Returns every text that the page displays, links to, or stores.
READ_OUTPUTS_SCRIPT = """() => [
  location.href,
  document.documentElement.outerHTML,
  ...[...document.querySelectorAll("input, select, textarea")].map((control) => control.value),
  ...Object.entries(localStorage).flat(),
]"""
#: Returns the text of each tile, key and grid heading that is wider than its box.
FIND_OVERFLOWS_SCRIPT = """() => [...document.querySelectorAll(".wl-tiles > *, .wl-grid th")]
  .filter((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect().width > element.getBoundingClientRect().width + 0.5;
  })
  .map((element) => element.textContent)"""


@pytest.fixture(scope="module")
def welsh_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("welsh")
    wordlore.build(
        write_list(directory / "words.txt", WORDS),
        dataset=directory / "dataset",
        language="cy",
        letter_boundaries=write_list(directory / "boundaries.txt", ["dan|gos"]),
        definitions=write_list(directory / "meanings.tsv", ["word\tdefinition", "llaeth\tmilk"]),
        players=2,
        variant=["super"],
        words=2,
        sets_length=4,
        jotto_length=4,
        console=True,
    )
    with serve_directory(directory / "dataset/site") as url:
        yield Site(directory / "dataset", url)


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE_OPTIONS)


def assert_page_is_clean(page):
    """Assert that `page` exposes no letter code, and that its content fits the screen."""
    wait_until_idle(page)
    for text in map(unquote, page.evaluate(READ_OUTPUTS_SCRIPT)):
        match = PRIVATE_USE_PATTERN.search(text)
        assert not match, (page.url, text[max(0, match.start() - 80) : match.end() + 40])
    assert page.evaluate(FIND_OVERFLOWS_SCRIPT) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def get_tiles(container, selector=".wl-app .wl-hero"):
    return container.locator(f"{selector} .wl-tiles > *")


def split_word(site, word):
    return site.fetch_value("select split_letters(?)", word)


def start_two_person_ghost(page, site, query=""):
    visit_page(page, site.url + "ghost/play/" + query)
    page.get_by_label("Seat 2").select_option("person")
    click_and_wait(page, "Start the game")


def test_no_page_exposes_a_code_or_overflows(welsh_site, phone):
    for path in [
        *STATIC_PAGES,
        "lookup/?q=llaeth",
        "lookup/?q=dan|g",
        "ghost/explorer/",
        "ghost/explorer/?at=ll&ban=llaeth&allow=llall",
        "ghost/explorer/?at=ng&variant=super",
        "jotto/?opening=llaeth+ffordd",
        "jotto/strategy/?scores=1",
        "jotto/assistant/?clues=llaeth-1",
        "sets/?word=ll&unused=th",
        "sets/?word=llall",
        f"puzzles/?date={DATE}",
        f"puzzles/?week={DATE}",
    ]:
        visit_page(phone, welsh_site.url + path)
        for checkbox in phone.locator("article").get_by_role("checkbox").all():
            checkbox.check()
        assert_page_is_clean(phone)
        expect(phone.locator("article [role=alert]:not(:empty)")).to_have_count(0)


def test_the_ghost_grid_is_in_alphabet_order_and_links_to_the_explorer(welsh_site, phone):
    visit_page(phone, welsh_site.url + "ghost/")
    expect(phone.locator(".wl-grid thead th")).to_have_text(["↓", *LETTERS])
    row_letters = [text.split()[0] for text in phone.locator(".wl-grid tbody th").all_inner_texts()]
    assert {"l", "ll"} <= set(row_letters)
    assert row_letters == [letter for letter in LETTERS if letter in row_letters]
    phone.locator(".wl-grid a[title^='lla ']").click()
    expect(get_tiles(phone)).to_have_text(["ll", "a"])
    click_and_wait(phone, "Take back the last letter")
    expect(get_tiles(phone)).to_have_text(["ll"])


def test_the_explorer_separates_letters_only_where_needed(welsh_site, phone):
    visit_page(phone, welsh_site.url + "ghost/explorer/?at=dan")
    click_and_wait(phone, "dan|g")
    phone.reload()
    expect(get_tiles(phone)).to_have_text(list("dang"))
    expect(phone.get_by_label("Fragment")).to_have_value("dan|g")
    phone.get_by_role("button", name="Strike out dangos").first.click()
    expect(phone.locator(".wl-disputes")).to_have_text("Struck out: dangos")
    assert parse_qs(urlsplit(phone.url).query)["ban"] == ["dangos"]


def test_search_counts_letters_and_completes_a_half_typed_one(welsh_site, phone):
    visit_page(phone, welsh_site.url)
    results = run_search(phone, "LLAETH")
    expect(results).to_contain_text("A word of 4 letters.")
    expect(results).to_contain_text("milk")
    expect(results).not_to_contain_text("Played as")
    expect(run_search(phone, "llaet")).to_contain_text("the same characters: llaeth")
    expect(results).not_to_contain_text("No word of this list")
    assert_page_is_clean(phone)


def test_a_round_of_ghost_with_both_keyboards(welsh_site, phone):
    start_two_person_ghost(phone, welsh_site)
    expect(phone.locator(".wl-keys button")).to_have_text(LETTERS)
    phone.keyboard.type("ll")
    expect(get_tiles(phone)).to_have_text(["ll"])
    click_and_wait(phone, "a")
    click_and_wait(phone, "e")
    phone.reload()
    expect(get_tiles(phone)).to_have_text(["ll", "a", "e"])
    click_and_wait(phone, "th")
    expect(phone.get_by_role("status")).to_contain_text("Player 2 completed llaeth")
    expect(phone.locator(".wl-meaning")).to_have_text("llaeth milk")
    assert_page_is_clean(phone)

    click_and_wait(phone, "Next round")
    phone.keyboard.press("l")
    phone.keyboard.press("Enter")
    expect(get_tiles(phone)).to_have_text(["l"])
    phone.keyboard.press("l")  # The timeout enters it.
    expect(phone.get_by_role("status")).to_contain_text("made l|l.")
    click_and_wait(phone, "Challenge")
    phone.get_by_label("Your word").fill("l|lall")
    click_and_wait(phone, "Name it")
    click_and_wait(phone, "Accept it after all")
    expect(phone.get_by_role("status")).to_contain_text("was shown l|lall")
    assert_page_is_clean(phone)
    click_and_wait(phone, "New game")
    expect(phone.locator(".wl-saved")).to_contain_text("Added: l|lall")


def test_a_half_typed_letter_is_highlighted_and_can_be_cancelled(welsh_site, phone):
    start_two_person_ghost(phone, welsh_site)
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    phone.keyboard.press("c")
    expect(phone.locator("[data-pending]")).to_have_text(["c", "ch"])
    phone.keyboard.press("Escape")
    expect(phone.locator("[data-pending]")).to_have_count(0)
    phone.clock.run_for(2000)
    expect(get_tiles(phone)).to_have_count(0)


def test_a_round_of_jotto_in_which_the_computer_guesses(welsh_site, phone):
    start_jotto(phone, welsh_site, "computer")
    secret = ["ll", "a", "e", "th"]
    for _ in WORDS:
        if (guess := get_tiles(phone).all_inner_texts()) == secret:
            break
        guess = [letter.translate(str.maketrans("êŵŷ", "ewy")) for letter in guess]
        click_and_wait(phone, str(compute_score(guess, secret)))
        assert_page_is_clean(phone)
    click_and_wait(phone, "That is my word")
    expect(phone.get_by_role("status")).to_contain_text("The computer found llaeth")
    assert_page_is_clean(phone)


def test_a_round_of_jotto_from_a_friends_link(welsh_site, phone):
    visit_page(phone, welsh_site.url + "jotto/play/")
    link = create_link(phone, "Llaeth")
    phone.goto("about:blank")
    visit_page(phone, link)
    expect(phone.locator(".wl-keys button")).to_have_text(LETTERS)
    submit_guess(phone, "cath")
    expect(phone.get_by_role("alert")).to_contain_text("“cath” counts as 3 letters: c a th.")
    submit_guess(phone, "llais")
    expect(phone.get_by_role("status")).to_contain_text("llais scores 2.")
    click_and_wait(phone, "ll: unmarked")
    phone.get_by_label("Work out the letters for me").check()
    phone.reload()
    expect(phone.locator("td .wl-tiles > *")).to_have_text(["ll", "a", "i", "s"])
    expect(phone.locator("td .wl-out")).to_have_text("ll")
    assert_page_is_clean(phone)
    submit_guess(phone, "llaeth")
    expect(phone.get_by_role("status")).to_contain_text("You found llaeth in 2 guesses.")
    create_link(phone, "ffordd")
    assert_page_is_clean(phone)


def test_the_assistant_shows_accents_on_tiles_and_fills_in_text(welsh_site, phone):
    visit_page(phone, welsh_site.url + "jotto/assistant/?clues=llŷnn-0+trên-0")
    expect(get_tiles(phone, "td")).to_have_text(["ll", "y", "n", "n", "t", "r", "ê", "n"])
    suggestion = phone.locator("td button.wl-word").first
    suggestion.click()
    expect(phone.get_by_label("Guess", exact=True)).to_have_value(suggestion.inner_text())


def test_blindfold_jotto_names_the_word(welsh_site, phone):
    visit_page(phone, welsh_site.url + "jotto/blindfold/")
    scores = welsh_site.fetch_column(
        "select jotto_score(guess, 'llaeth') from jotto_blindfold order by position"
    )
    for group, score in zip(phone.locator(".wl-blindfold-guess").all(), scores, strict=True):
        activate_button(group, str(score))
    expect(get_tiles(phone)).to_have_text(["ll", "a", "e", "th"])
    assert_page_is_clean(phone)


def test_the_daily_puzzles_can_be_solved_and_shared(welsh_site, phone):
    puzzles = wordlore.puzzles(date=DATE, dataset=welsh_site.dataset)
    answers = {puzzle.kind: puzzle.answer for puzzle in puzzles}
    visit_page(phone, f"{welsh_site.url}puzzles/?date={DATE}")
    secret, ghost, jotto = get_cards(phone)
    for card in (secret, ghost, ghost, jotto):
        activate_button(card, "Hint")
    first_letter = split_word(welsh_site, answers["secret"])[0]
    expect(secret).to_contain_text(f"It starts with “{first_letter}”.")
    wrong_letter = "ph"
    ghost.get_by_role("button", name="a", exact=True).focus()
    phone.keyboard.type(wrong_letter)
    expect(ghost).to_contain_text(f"{wrong_letter} does not win.")
    phone.reload()
    expect(ghost.locator(".wl-out")).to_have_text(wrong_letter)
    assert_page_is_clean(phone)

    activate_button(ghost, answers["ghost"])
    for card, kind in ((secret, "secret"), (jotto, "jotto")):
        card.get_by_label("Your guess", exact=True).fill(answers[kind])
        phone.keyboard.press("Enter")
        expect(card).to_contain_text("Solved in 1 try.")
    phone.reload()
    expect(phone.locator(".wl-result")).to_contain_text(re.compile("(✓.*){3}", re.DOTALL))
    assert_page_is_clean(phone)


def test_query_links_reproduce_their_tables(welsh_site, phone, new_page):
    console = new_page()
    visit_page(console, welsh_site.url + "sql/")

    def run_linked_query(path):
        (table,) = read_tables(phone, welsh_site.url + path, ".wl-app .wl-query-link")
        (query,) = parse_qs(urlsplit(table["url"]).fragment)["q"]
        return [row["cells"] for row in table["rows"]], run_console_query(console, query)

    macros = "select join_letters(['l', 'll', 'a']), count_letters('dangos'), decode_letters('ll')"
    assert run_console_query(console, macros) == [["l|lla", "6", "ll"]]
    for path in STATIC_PAGES:
        for table in read_tables(phone, welsh_site.url + path):
            (query,) = parse_qs(urlsplit(table["url"]).fragment)["q"]
            rows = run_console_query(console, query)
            assert not PRIVATE_USE_PATTERN.search(" ".join(map("".join, rows))), query
            assert not table["grid"] or sorted(table["grid"]) == sorted(rows)

    for parameters in ("", "word=llaeth&unused=ff", "word=l&unused=ll"):
        page_rows, rows = run_linked_query(f"sets/?{parameters}")
        assert [(tokenise(words), unused.split()) for words, unused in page_rows] == [
            (tokenise(words), split_word(welsh_site, unused)) for words, unused, _ in rows
        ]
    assert {word[:2] for words, _ in page_rows for word in words.split()} & {"la", "ll"} == {"la"}

    def disable_stored_sets(route):
        index = route.fetch().json()
        index["sets"]["shapes"][0]["isQuickToRead"] = False
        route.fulfill(json=index)

    phone.route("**/data/index/*", disable_stored_sets)
    assert run_linked_query(f"sets/?{parameters}") == (page_rows, rows)

    page_rows, rows = run_linked_query("jotto/?opening=llaeth+ffordd")
    assert [row[2:] for row in page_rows] == [[f"{float(row[1]):.2f}", row[2]] for row in rows]
