import re

import pytest
from playwright.sync_api import expect

from tests.games.ghost.support import get_hint
from tests.site.games.support import PHONE_OPTIONS
from tests.site.support import click_button, visit_page, wait_until_idle
from tests.support import run_query
from wordlore.dataset.connect import open_dataset

LABEL_POSITIONS_SCRIPT = """async ([rules, fragments]) => {
    const main = document.querySelector("script[type=module]").src;
    const store = await import(new URL("lib/store.js", main));
    const { GameTree } = await import(new URL("ghost/game-tree.js", main));
    const tree = new GameTree(rules, (await store.loadIndex()).alphabet, store);
    const labels = [];
    for (const fragment of fragments) {
        const { isWord, outcome, plies, bestMoves } = await tree.findPosition(fragment);
        labels.push([fragment, isWord, outcome, plies, bestMoves]);
    }
    return labels;
}"""
READ_MOVE_ROWS_SCRIPT = """(rows) => rows.map(({ cells }) => [
    cells[0].textContent,
    cells[1].firstChild.className.replace("wl-label wl-", ""),
    Number(cells[2].textContent),
    new URL(cells[3].querySelector("a").href).searchParams.get("q"),
    [...(cells[4]?.querySelectorAll("a") ?? [])].map((a) => new URL(a.href).searchParams.get("q")),
])"""


def test_browser_labels_equal_the_dataset(site, page):
    visit_page(page, site.url)
    rule_sets = run_query(
        site.dataset,
        "select distinct variant, min_length, vocabulary, players from ghost_positions",
    )
    assert {variant for variant, *_ in rule_sets} == {"classic", "super", "superduper"}
    for rules in rule_sets:
        labels = run_query(
            site.dataset,
            """select prefix, is_word, outcome, plies, best_moves from ghost_positions
            where variant = ? and min_length = ? and vocabulary = ? and players = ?
            order by length(prefix) > 1, hash(prefix) % (length(prefix) + 1), hash(prefix)
            limit 60""",
            *rules,
        )
        rules_by_name = dict(
            zip(["variant", "minLength", "vocabulary", "players"], rules, strict=True)
        )
        assert page.evaluate(
            LABEL_POSITIONS_SCRIPT, [rules_by_name, [row[0] for row in labels]]
        ) == [*map(list, labels)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fragment", "options"),
    [
        ("", {}),
        ("", {"min_length": 3, "ban": "ghost,naan,spear", "allow": "sqqq,xxxx"}),
        ("s", {"vocabulary": "common", "allow": "sxyzz"}),
        ("na", {"players": 3, "ban": "naan"}),
        ("s", {"players": 3}),
        ("s", {"players": 5}),
        ("e", {"variant": "super", "ban": "spear", "allow": "eqqe"}),
        ("ps", {"variant": "superduper", "ban": "reaps", "allow": "qspq"}),
    ],
)
def test_explorer_move_table_equals_the_cli_hint(site, page, fragment, options):
    query = "".join(f"&{name.replace('_', '-')}={value}" for name, value in options.items())
    visit_page(page, f"{site.url}ghost/explorer/?at={fragment}{query}")
    with open_dataset(site.dataset) as db:
        hint = get_hint(db, fragment, **options)
    actual = page.locator(".wl-table tbody tr").evaluate_all(READ_MOVE_ROWS_SCRIPT)
    assert actual == [[m.fragment, m.outcome, m.plies, m.word, m.bans] for m in hint.moves]
    expect(page.locator(".wl-app")).to_contain_text(" → ".join(hint.best_line))


def test_explorer_overrides_change_the_outcome_and_persist_in_the_url(site, page):
    visit_page(page, site.url + "ghost/explorer/?at=lyn")
    explorer = page.locator(".wl-app")
    expect(explorer).to_contain_text("Win for the player to move")
    page.get_by_role("button", name="Strike out lynch").first.click()
    expect(explorer).to_contain_text("Loss for the player to move")
    page.get_by_label("Disputed word", exact=True).fill("Lynqq")
    click_button(page, "Add it")
    expect(page.locator("tr:has(button:text-is('lynq'))")).to_contain_text("wins")
    assert page.url.endswith("&ban=lynch&allow=lynqq")
    page.reload()
    expect(explorer).to_contain_text("Struck out: lynch")
    click_button(page, "Undo the ruling on lynch")
    expect(page.get_by_role("button", name="lync", exact=True)).to_be_visible()


def test_invalid_override_is_rejected_with_a_reason(site, page):
    visit_page(page, site.url + "ghost/explorer/?at=lyn")
    explorer = page.locator(".wl-app")
    for word, name, reason in [
        ("lynx", "Add it", "counts already"),
        ("lyn", "Add it", "too short"),
        ("<b>", "Add it", "Use only these letters"),
        ("lynn", "Strike it out", "not in the word list"),
    ]:
        page.get_by_label("Disputed word", exact=True).fill(word)
        click_button(page, name)
        expect(explorer.locator(".wl-message")).to_contain_text(reason)


def test_margin_is_displayed_for_each_min_length(site, page):
    visit_page(page, site.url + "ghost/")
    for min_length in (3, 4):
        page.get_by_label("Shortest word").select_option(str(min_length))
        section = page.locator("[data-min-length]:visible").first
        expect(section).to_contain_text(f"words of {min_length} letters or more")
        sql = "select margin from ghost_margins where (min_length, vocabulary, prefix) = (?, ?, '')"
        expect(section.locator("a.wl-word")).to_have_count(site.fetch_value(sql, min_length, "all"))
    is_win = site.fetch_value("select outcome = 'win' from ghost where prefix = ''")
    section.get_by_role("link", name="See the game without").click()
    expect(page.locator(".wl-app")).to_contain_text("Loss for" if is_win else "Win for")


def test_spook_outcome_equals_the_dataset(site, page):
    visit_page(page, site.url + "ghost/")
    outcome, *letters = site.fetch_column(
        """select if(position = '', outcome, position) from ghost_searches
        where min_length = 4 and vocabulary = 'all' and (position = '' or outcome = 'loss')"""
    )
    cells = page.locator("tr", has_text="Spook").first.locator("td").all_inner_texts()
    result = {"win": "✓ wins", "loss": "✗ loses"}[outcome]
    assert cells == ["Spook", "4", "all words", result, " ".join(letters) or "None"]


def test_grid_links_each_winning_move_to_the_explorer(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/")
    winning_moves = site.fetch_column(
        "select prefix from ghost where length(prefix) = 2 and outcome = 'loss' order by 1"
    )
    cells = page.locator(".wl-grid:visible td a", has_text="✓")
    assert cells.evaluate_all("(links) => links.map((a) => a.title)") == [
        f"{w} wins" for w in winning_moves
    ]
    has_no_overflow = "(x) => x.scrollWidth <= x.clientWidth && x.scrollHeight <= x.clientHeight"
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.locator(".wl-scroll:has(.wl-grid):visible").evaluate(has_no_overflow)
    cells.first.click()
    expect(page.locator(".wl-app")).to_contain_text("Loss for the player to move")


def test_explorer_explanations_follow_the_selected_rules(site, page):
    visit_page(page, site.url + "ghost/explorer/?at=LY")
    click_button(page, "lyn")
    expect(page.locator("tr:has(button:text-is('lync'))")).to_contain_text(
        ["✓ wins2lynch, completed by your opponent"]
    )
    expect(page.locator("tr:has(button:text-is('lynx'))")).to_contain_text("completed by you")
    page.get_by_label("Players").select_option("3")
    expect(page.locator(".wl-app")).to_contain_text("lynch, completed by the next player")
    page.get_by_label("Fragment").fill("ync")
    page.get_by_label("Players").select_option("2")
    expect(page.locator(".wl-app")).to_contain_text("No word that counts starts with this")
    page.get_by_label("Game").select_option("super")
    expect(page.get_by_role("button", name="lync", exact=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Game")).to_have_value("classic")


def test_explorer_outcome_is_in_the_viewport_on_a_phone(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/explorer/?at=s")
    expect(page.get_by_text("for the player to move")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Players").locator("option")).to_have_text([*"2345678"])


def test_back_restores_the_explorer_scroll_position(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/explorer/?at=s")
    move = page.get_by_label("Moves").locator("button.wl-word").last
    move.scroll_into_view_if_needed()
    scroll_offset = page.evaluate("scrollY")
    assert scroll_offset > 500
    for navigate in (move.click, lambda: page.goto(site.url)):
        navigate()
        wait_until_idle(page)
        page.go_back()
        wait_until_idle(page)
        page.wait_for_function(f"scrollY === {scroll_offset}")


def test_crib_sheets_print_one_per_page_without_navigation(site, page):
    visit_page(page, site.url + "ghost/cribs/")
    for min_length in (3, 4):
        page.get_by_label("Shortest word").select_option(str(min_length))
        actual = page.locator(".wl-crib:visible td a").all_inner_texts()
        sql = "select spellings[1] from ghost_cribs join words using (word) where min_length = ?"
        assert sorted(actual) == sorted(site.fetch_column(sql, min_length))
    expect(page.locator(".wl-crib:visible h2").first).to_contain_text("all words")
    pages = re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))
    assert len(pages) == page.locator(".wl-crib:visible").count()
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation", name="Sections")).to_be_hidden()


def test_explorer_validates_a_fragment_as_the_cli_does(site, page):
    visit_page(page, site.url + "ghost/explorer/")
    for raw_text, expected_message in [
        ("g h o", "alphabet has no “ ”"),
        ("gho-", "alphabet has no “-”"),
        ("ghostx", "ended earlier, at ghost"),
    ]:
        page.get_by_label("Fragment").fill(raw_text)
        click_button(page, "Go")
        expect(page.locator(".wl-app")).to_contain_text(expected_message)
    visit_page(page, site.url + "ghost/explorer/?variant=super&at=ghost&allow=ghos,host")
    with open_dataset(site.dataset) as db:
        blocking_word = get_hint(db, "ghost", variant="super", allow=["ghos", "host"]).passed_word
    expect(page.locator(".wl-app")).to_contain_text(f"ended earlier, at {blocking_word}")


@pytest.mark.slow
def test_superghost_fragment_stays_in_the_viewport_after_a_move(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/explorer/?variant=super")
    page.get_by_label("Moves").locator("button.wl-word").last.click()
    wait_until_idle(page)
    expect(page.locator(".wl-hero")).to_be_in_viewport()


@pytest.mark.slow
def test_superghost_fetches_at_most_two_files_for_a_rare_fragment(site, new_page):
    page = new_page(**PHONE_OPTIONS)
    visit_page(page, site.url + "ghost/explorer/?variant=super")
    pending_routes = []
    page.route("**/data/**", lambda route: pending_routes.append(route))
    page.get_by_label("Fragment").fill("ynx")
    click_button(page, "Go")
    expect(page.get_by_text("Loading…")).to_be_visible()
    expect(page.locator(".wl-app")).not_to_contain_text("player to move")
    assert 1 <= len(pending_routes) <= 2
    for route in pending_routes:
        route.continue_()
    page.unroute("**/data/**")
    expect(page.get_by_label("Moves")).to_contain_text("lynx")


def test_superghost_undo_removes_the_last_added_letter_after_a_reload(site, page):
    visit_page(page, site.url + "ghost/explorer/?variant=super&at=hos")
    click_button(page, "ghos")
    page.reload()
    click_button(page, "Take back the last letter")
    expect(page.locator(".wl-hero")).to_have_text("hos")
