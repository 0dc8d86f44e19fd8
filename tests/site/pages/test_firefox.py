"""A smoke test of each page in Firefox."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT

#: For each path, text that the page must contain; on an interactive page, only its script adds it.
EXPECTED_TEXT = {
    "": "Three word games",
    "lookup/?q=waltz": "A common word of 5 letters",
    "ghost/": "Ghost",
    "ghost/explorer/?at=lyn": "lynx",
    "ghost/cribs/": "Ghost",
    "ghost/play/": "Start",
    "jotto/": "Jotto",
    "jotto/strategy/?scores=2": "Guess",
    "jotto/assistant/?clues=ghost-0": "Could win",
    "jotto/play/": "Start",
    "sets/?word=gymps": "Matching: 1 set",
    "data/": "The schema",
    "sql/?q=select 6 * 7007": "42042",
    "changes/": "What changed",
}


@pytest.mark.slow
def test_each_page_works_in_firefox(site):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox or not (ROOT / "node_modules/puppeteer-core").exists():
        pytest.skip("install Firefox (apt install firefox-esr), and run `npm ci`")
    command = ["node", Path(__file__).with_name("firefox.js"), firefox]
    output = json.loads(
        subprocess.check_output([*command, *(site.url + path for path in EXPECTED_TEXT)])
    )
    assert output["errors"] == []
    texts = dict(zip(EXPECTED_TEXT, output["texts"], strict=True))
    assert [path for path, text in texts.items() if EXPECTED_TEXT[path] not in text] == []
    assert [path for path, text in texts.items() if "No answer" in text] == []
