"""The site's use of Jotto's strategy, mixture and openings, compared with the dataset."""

import json

import pytest
from playwright.sync_api import expect

import wordlore
from tests.games.jotto import reference
from tests.games.jotto.conftest import TIERS
from tests.site.games.support import compute_score, get_displayed_guess
from tests.site.support import Site, click_button, serve_directory, visit_page, wait_until_idle
from tests.support import run_query, write_list
from wordlore.dataset.connect import open_dataset
from wordlore.games.jotto.play.game import Game

#: Plays `level` against each of `secrets`. Returns the opponent, and its guesses by secret.
PLAY_GAMES_SCRIPT = """async ([level, vocabulary, secrets]) => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { createOpponent, chooseGuess } = await import(new URL("jotto/levels.js", main));
  const { scoreGuess } = await import(new URL("jotto/rules.js", main));
  const opponent = JSON.parse(JSON.stringify(level ? await createOpponent(level, vocabulary) : {}));
  const games = {};
  for (const secret of secrets) {
    const clues = [];
    while (clues.at(-1)?.guess !== secret) {
      const guess = await chooseGuess(opponent, clues, vocabulary);
      clues.push({ guess, score: scoreGuess(guess, secret) });
    }
    games[secret] = clues.map((clue) => clue.guess);
  }
  return [opponent, games];
}"""
LIST_SECRETS_SCRIPT = """async ([vocabulary, isExpert]) => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { loadJottoWords, loadIndex } = await import(new URL("lib/store.js", main));
  const { selectEligibleSecrets } = await import(new URL("jotto/secrets.js", main));
  const [words, index] = [await loadJottoWords(), await loadIndex()];
  vocabulary ??= index.jotto.targets;
  return selectEligibleSecrets(words, vocabulary, isExpert, index).map((word) => word.text);
}"""
SECRETS_QUERY = """select target, expected_guesses
from jotto_secrets inner join words on target = word
where not is_offensive order by chance desc, preference"""


def get_eligible_secrets(site, page, vocabulary=None, is_expert=False):
    """Return the browser's eligible secrets, after asserting that they equal the CLI's."""
    secrets = page.evaluate(LIST_SECRETS_SCRIPT, [vocabulary, is_expert])
    with open_dataset(site.dataset) as db:
        assert secrets == Game(db, None, vocabulary).list_secrets(is_expert=is_expert)
    return set(secrets)


def get_table_rows(page, label):
    rows = page.get_by_role("region", name=label, exact=True).locator("tbody tr")
    return [row.locator("td").all_inner_texts() for row in rows.all()]


def test_strategy_page_follows_the_stored_game(site, page):
    guesses = site.fetch_value("select guesses from jotto_games where target = 'reaps'")
    visit_page(page, site.url + "jotto/strategy/")
    for guess in guesses[:-1]:
        assert get_displayed_guess(page) == guess
        page.locator(f"button:has(b:text-is('{compute_score(guess, 'reaps')}'))").click()
    page.reload()
    expect(page.locator(".wl-app .wl-hero")).to_have_text("reaps")


def test_expert_fetches_and_follows_only_its_sampled_tree(site, page):
    stored_games, trees = reference.load_games(site.dataset), reference.load_mixture(site.dataset)
    visit_page(page, site.url + "jotto/")
    request_urls = []
    page.on("request", lambda request: request_urls.append(request.url))
    opponent, games = page.evaluate(PLAY_GAMES_SCRIPT, ["expert", "common", [*stored_games][::5]])
    assert opponent["secret"] in stored_games
    assert games.items() <= trees[opponent["tree"]][1].items()
    (index,) = site.dataset.glob("site/wordlore/data/index/*.json")
    tree_hash = json.loads(index.read_text())["files"][f"jotto/trees/{opponent['tree']}"]
    assert [url.split("/")[-1] for url in request_urls if "tree" in url] == [f"{tree_hash}.json"]
    for level in ("hard", None):
        assert (
            page.evaluate(PLAY_GAMES_SCRIPT, [level, "common", [*games]])[1].items()
            <= stored_games.items()
        )


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_level_finds_a_word_outside_its_vocabulary(site, page, level):
    visit_page(page, site.url + "jotto/")
    _, games = page.evaluate(PLAY_GAMES_SCRIPT, [level, "common", ["vibex"]])
    assert len(set(games["vibex"])) == len(games["vibex"])


def test_secret_is_a_fair_word_unless_a_harder_game_is_chosen(site, page):
    visit_page(page, site.url + "jotto/")
    fair_words = site.fetch_column(
        "select word from fair_words where length = 5 and tier = 'common'"
    )
    assert get_eligible_secrets(site, page) == set(fair_words)
    assert {"pears", *fair_words} <= get_eligible_secrets(site, page, is_expert=True)
    assert {"pears", "vibex"} <= get_eligible_secrets(site, page, "all")
    sampled_secrets = {
        page.evaluate(PLAY_GAMES_SCRIPT, ["hard", "common", []])[0]["secret"] for _ in range(30)
    }
    assert sampled_secrets <= set(fair_words)


def test_listed_and_sampled_secrets_come_from_the_dataset(site, page):
    secrets = run_query(site.dataset, SECRETS_QUERY)
    visit_page(page, site.url + "jotto/")
    rows = get_table_rows(page, "The best secrets")
    assert [row[:2] for row in rows] == [[word, f"{mean:.2f}"] for word, mean in secrets[:10]]
    click_button(page, "Draw a secret")
    wait_until_idle(page)
    spellings = dict(run_query(site.dataset, "select spellings[1], word from words"))
    assert spellings[page.locator(".wl-hero").text_content()] in dict(secrets)


def test_lookup_reports_the_difficulty_of_a_secret(site, page):
    word, mean = run_query(site.dataset, SECRETS_QUERY)[-1]
    harder_count = site.fetch_value(
        "select count(*) from jotto_secrets where round(expected_guesses, 2) > round(?, 2)", mean
    )
    visit_page(page, f"{site.url}lookup/?q={word}")
    expect(page.locator("main")).to_contain_text(
        f"The expert needs {mean:.2f} guesses on average. Harder secrets: {harder_count} of"
    )


def test_opening_is_compared_with_the_best_openings(site, page):
    visit_page(page, site.url + "jotto/")
    page.get_by_role("textbox", name="Your opening").fill("Spear, zzzzz")
    click_button(page, "Compare")
    page.reload()
    expect(page.get_by_text("“zzzzz” is not in the list.")).to_be_visible()
    expected_mean = reference.compute_mean_left(
        ["spear", "zzzzz"], reference.load_games(site.dataset)
    )
    best_openings = run_query(
        site.dataset,
        """select words, mean_targets_left from (
            select *, 1 as kind from jotto_openings
            union all select *, 2 from jotto_disjoint_openings
        ) where rank = 1 and len(words) = 2 order by vocabulary desc, kind""",
    )
    assert [row[1:3] for row in get_table_rows(page, "Your opening")] == [
        [" ".join(words), f"{mean_left:.2f}"]
        for words, mean_left in [(["spear", "zzzzz"], expected_mean), *best_openings]
    ]


def test_invalid_opening_is_rejected(site, page):
    for raw_text, expected_error in [("spea", "5 letters"), ("spear+" * 6, "from 1 to 5 words")]:
        visit_page(page, f"{site.url}jotto/?opening={raw_text}")
        expect(page.locator(".wl-app p.wl-message")).to_contain_text(expected_error)


@pytest.mark.slow
def test_custom_targets_are_the_secrets(tmp_path, page):
    words = write_list(tmp_path / "words.txt", [*" ".join(TIERS.values()).split(), "pear"])
    answers = write_list(tmp_path / "answers.txt", ["fjord", "pears", "reaps"])
    wordlore.build(words, dataset=tmp_path / "own", targets_file=answers, downloads=False)
    with serve_directory(tmp_path) as base_url:
        site = Site(tmp_path / "own", f"{base_url}own/site/")
        visit_page(page, site.url + "jotto/")
        expect(page.locator("main")).to_contain_text("this game's own list of answers")
        expect(page.get_by_role("region", name="Guesses needed").locator("table")).to_be_visible()
        for level in ("easy", "expert"):
            opponent, games = page.evaluate(PLAY_GAMES_SCRIPT, [level, "own", ["fjord", "glass"]])
            assert opponent["secret"] in ("fjord", "pears", "reaps")
            assert len(games["fjord"]) <= 3
        visit_page(page, site.url + "jotto/strategy/")
        assert page.locator(".wl-app .wl-word").all_inner_texts() == ["fjord", "pears", "reaps"]

        rules = {
            "never_secret": write_list(tmp_path / "never.txt", ["fjord"]),
            "offensive": write_list(tmp_path / "offensive.txt", ["glass"]),
        }
        wordlore.build(dataset=site.dataset, targets="fair", **rules)
        visit_page(page, site.url + "jotto/")
        expect(page.locator("main")).to_contain_text("the fair answers among all words")
        assert "pears" not in get_eligible_secrets(site, page, is_expert=True)
        assert get_eligible_secrets(site, page, "all", True) & {"fjord", "glass", "pears"} == {
            "pears"
        }
        visit_page(page, site.url + "jotto/assistant/?clues=spear-5")
        expect(page.get_by_label("Expect a secret").locator("option")).to_have_text(
            ["fair words", "all words"]
        )
