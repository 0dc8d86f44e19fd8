"""A French list with frequencies from two sources: spellings, rejection reasons and credits."""

import pytest
from playwright.sync_api import expect

from tests.site.support import serve_directory, visit_page
from tests.support import run_cli, write_list


@pytest.mark.slow
def test_a_french_site_shows_spellings_rejection_reasons_and_credits(tmp_path, page):
    entries = ["forêt", "élève", "élevé", "maison", "cabin", "Paris", "l'eau"]
    words = write_list(tmp_path / "fr.txt", entries)
    flags = ["--language", "fr", "--frequencies", "wordfreq", "--frequencies", "default"]
    run_cli("build", words, *flags, "--site-language", "en", "--words", 2, "--dataset", tmp_path)
    site = tmp_path / "site"
    assert ">forêt</a>" in (site / "sets/index.html").read_text(encoding="utf-8")
    for name in ("index.html", "data/index.html", "data/licence/index.html"):
        text = (site / name).read_text(encoding="utf-8")
        assert "Only the tiers" in text and "words come from SCOWL" not in text
        assert "CC BY-SA 4.0" in text and "SUBTLEX" in text

    with serve_directory(site) as url:
        for query, expected in (
            ("eleve", "Also writtenélève"),
            ("Paris", "a name"),
            ("l’eau", "apostrophe"),
        ):
            visit_page(page, f"{url}lookup/?q={query}")
            expect(page.locator("article")).to_contain_text(expected)
