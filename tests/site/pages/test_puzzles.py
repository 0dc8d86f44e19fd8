"""The Puzzles page at phone size, compared with `wordlore.puzzles`; and fair words on the site."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

import wordlore
from tests.site.support import visit_page, wait_until_idle
from tests.support import ROOT, run_cli

#: NOW is 23:59 on TODAY in Auckland, while some time zones are still on the previous date.
NOW, TODAY, TOMORROW = datetime(2027, 3, 14, 10, 59, tzinfo=UTC), "2027-03-14", "2027-03-15"


@pytest.fixture
def phone(new_page):
    page = new_page(viewport={"width": 360, "height": 700}, timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time(NOW)
    return page


def get_cards(page):
    return [page.locator(f"[data-kind={kind}]") for kind in ("secret", "ghost", "jotto")]


def activate_button(container, name):
    """Dispatch a click with no pointer event, because the page ignores a repeated tap."""
    button = container.get_by_role("button", name=name, exact=True)
    button.focus()
    button.dispatch_event("click")


def submit_guess(card, word):
    card.get_by_label("Your guess", exact=True).fill(word)
    card.get_by_label("Your guess", exact=True).press("Enter")
    wait_until_idle(card.page)


def test_a_days_progress_survives_a_rebuild_and_can_be_shared(site, phone):
    secret_puzzle, ghost_puzzle, jotto_puzzle = wordlore.puzzles(date=TODAY, dataset=site.dataset)
    visit_page(phone, site.url)
    phone.get_by_role("link", name="Today's puzzles").click()
    secret, ghost, jotto = get_cards(phone)
    submit_guess(secret, "zzzzz")
    expect(secret).to_contain_text("is not in the word list")
    submit_guess(secret, "WALTZ")
    expect(secret).to_contain_text(f"waltz scores {len(set('waltz') & set(secret_puzzle.answer))}.")
    activate_button(secret, "Hint")
    expect(secret).to_contain_text(f"It starts with “{secret_puzzle.answer[0]}”.")

    trap = ghost_puzzle.traps[0]
    activate_button(ghost, trap[len(ghost_puzzle.fragment)])
    expect(ghost).to_contain_text(f"you are left to complete {trap}.")
    phone.keyboard.press(ghost_puzzle.answer)
    for text in ("Solved in 2 tries.", f"→ {ghost_puzzle.ending},", *ghost_puzzle.traps):
        expect(ghost).to_contain_text(text)

    expect(jotto).to_contain_text(f"Difficulty {jotto_puzzle.difficulty} of 5")
    submit_guess(jotto, jotto_puzzle.clues[0])
    expect(jotto).to_contain_text(f"would score 5, not {jotto_puzzle.scores[0]}.")
    activate_button(jotto, "Show the solution")
    activate_button(phone.get_by_role("dialog"), "Show the solution")
    expect(jotto.get_by_role("link", name=jotto_puzzle.answer)).to_be_visible()

    def serve_other_puzzles(route):
        empty = {"puzzles": [], "cycle": [None], "extraDays": {}}
        secret = empty | {"puzzles": [{"answer": "vibex"}], "cycle": [0]}
        route.fulfill(
            json=route.fetch().json() | {"secret": secret, "ghost": empty, "jotto": empty}
        )

    phone.route("**/data/puzzles/*", serve_other_puzzles)
    phone.reload()
    submit_guess(secret, secret_puzzle.answer)
    assert phone.locator(".wl-result").inner_text().splitlines() == [
        f"Puzzles of {TODAY}",
        "✓ The secret word · 2 tries · 1 hint",
        "✓ Ghost · 2 tries",
        "✗ Jotto",
        "Streak: 1 day",
        f"{site.url}puzzles/?date={TODAY}",
    ]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    activate_button(phone, "Day before")
    expect(ghost).to_contain_text("This list is too small for a puzzle of Ghost.")


def test_a_future_or_invalid_date_falls_back_to_today(site, phone):
    day = phone.locator(".wl-day time")
    for date, message in {TOMORROW: "has not come yet", "2027-02-30": "is no date"}.items():
        visit_page(phone, f"{site.url}puzzles/?date={date}")
        expect(phone.locator(".wl-app > .wl-message")).to_contain_text(message)
        expect(day).to_have_attribute("datetime", TODAY)


def test_the_date_changes_at_local_midnight_unless_a_puzzle_is_in_progress(site, phone):
    day = phone.locator(".wl-day time")
    visit_page(phone, f"{site.url}puzzles/")
    submit_guess(get_cards(phone)[0], "waltz")
    phone.clock.set_fixed_time(NOW + timedelta(minutes=2))
    expect(phone.get_by_role("button", name="Today", exact=True)).to_be_visible()
    phone.reload()
    expect(day).to_have_attribute("datetime", TODAY)
    activate_button(phone, "Today")
    expect(day).to_have_attribute("datetime", TOMORROW)
    phone.clock.set_fixed_time(NOW + timedelta(days=1, minutes=2))
    expect(day).to_have_attribute("datetime", "2027-03-16")


def test_a_reload_on_the_morning_after_playing_past_midnight_shows_the_new_day(site, phone):
    visit_page(phone, f"{site.url}puzzles/")
    submit_guess(get_cards(phone)[0], "waltz")
    phone.clock.set_fixed_time(NOW + timedelta(minutes=2))
    expect(phone.get_by_role("button", name="Today", exact=True)).to_be_visible()
    phone.clock.set_fixed_time(NOW + timedelta(hours=8))
    phone.reload()
    expect(phone.locator(".wl-day time")).to_have_attribute("datetime", TOMORROW)


def test_next_weeks_sheet_prints_on_one_page_and_its_answers_on_another(site, phone):
    def count_pages():
        return {
            len(re.findall(rb"/Type\s*/Page\b", phone.pdf(format=paper)))
            for paper in ("A4", "Letter")
        }

    week = wordlore.puzzles(date="2027-03-21", days=7, kind="ghost", dataset=site.dataset)
    visit_page(phone, f"{site.url}puzzles/?week={TODAY}")
    activate_button(phone, "Next week")
    fragments = phone.locator("td:nth-child(2) .wl-tiles")
    expect(fragments).to_have_text([f"{puzzle.fragment}?" for puzzle in week])
    assert count_pages() == {1}
    phone.get_by_label("With the answers").check()
    assert count_pages() == {2}


def test_the_page_loads_a_history_saved_by_release_0_4(site, phone):
    items = json.loads((ROOT / "tests/cases/puzzle_history_0.4.json").read_text())
    phone.add_init_script(f"Object.assign(localStorage, {json.dumps(items)})")
    visit_page(phone, f"{site.url}puzzles/")
    assert phone.locator(".wl-result").inner_text().splitlines()[1:5] == [
        "○ The secret word · 1 hint",
        "✓ Ghost · 2 tries · 2 hints",
        "✗ Jotto",
        "Streak: 2 days",
    ]
    expect(get_cards(phone)[0]).to_contain_text("spear scores 1.")


def test_the_weekly_sheet_matches_the_api_and_hides_answers_by_default(site, phone):
    week = wordlore.puzzles(date="2026-12-28", days=7, dataset=site.dataset)
    visit_page(phone, f"{site.url}puzzles/?date=2026-12-28")
    activate_button(phone, "A week's sheet to print")
    fragments = phone.locator("td:nth-child(2) .wl-tiles")
    expect(fragments).to_have_text([f"{puzzle.fragment}?" for puzzle in week[1::3]])
    expect(phone.locator(".wl-answers")).to_be_empty()
    phone.get_by_label("With the answers").check()
    expect(phone.locator(".wl-answers td > b")).to_have_text([puzzle.answer for puzzle in week])


def test_the_word_list_downloads_match_the_cli(site):
    for name, flags in {"answers": ["--fair"], "guesses": []}.items():
        result = run_cli("words", *flags, "--length=5", "--format=json", "--dataset", site.dataset)
        assert (site.dataset / f"site/downloads/{name}.json").read_text() == result.stdout
        assert "ghost" in json.loads(result.stdout)


def test_the_lookup_page_reports_whether_a_word_is_fair(site, page):
    for word, text in {
        "ghost": "Fair.",
        "ghosts": "a form of ghost.",
        "nazi": "as offensive",
    }.items():
        visit_page(page, f"{site.url}lookup/?q={word}")
        expect(page.locator("main .wl-entry")).to_contain_text(text)
    expect(page.locator("footer")).to_contain_text("Base forms come from WordNet.")
