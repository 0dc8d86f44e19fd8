"""Each file in inputs/ gives the result that its cases.json specifies."""

import json
import re
from pathlib import Path

import pytest

from tests.lexicon.support import WORDS, RecordingReporter, build_lexicon, fetch_rows, fetch_words
from wordlore.core.errors import WordloreError

INPUTS = Path(__file__).parent / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))
#: These files have a few rejected or altered entries, which cause a warning.
FILES_WITH_WARNINGS = {"english-accents.txt", "stray-tab.txt"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
@pytest.mark.usefixtures("stub_simplemma")
def test_input_file_gives_the_expected_words_or_error(case, tmp_path):
    flags = case.get("ingest_options", []) + case.get("options", [])
    options = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    if "may_stop" in case or case.get("fails"):
        with pytest.raises(WordloreError, match=case.get("may_stop") or case["message_mentions"]):
            build_lexicon(tmp_path, INPUTS / case["file"], **options)
        return
    dataset = build_lexicon(
        tmp_path, INPUTS / case["file"], notes=(notes := RecordingReporter()), **options
    )
    assert fetch_words(dataset) == case["words"]
    if "message_mentions" in case:
        assert case["message_mentions"] in notes.text
    else:
        assert ("Warning" in notes.text) == (case["file"] in FILES_WITH_WARNINGS)


def load_cases(directory):
    return json.loads((INPUTS / directory / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", load_cases("house-rules"), ids=lambda case: case["file"])
def test_ban_file_bans_exactly_its_words_or_names_the_error(case, tmp_path):
    word_list, ban_file = INPUTS / "house-rules/list.txt", INPUTS / "house-rules" / case["file"]
    try:
        remaining = fetch_words(build_lexicon(tmp_path, word_list, exclude=ban_file))
    except WordloreError as error:
        assert re.search(rf"{case['file']}.*\b(line|key)", str(error))
    else:
        assert sorted(set(word_list.read_text().split()) - set(remaining)) == case["banned"]


@pytest.mark.parametrize("case", load_cases("frequencies"), ids=lambda case: case["file"])
def test_frequency_file_gives_the_expected_order(case, tmp_path):
    word_list = "\n".join(case["words"])
    options = {"language": case["language"], "frequencies": INPUTS / "frequencies" / case["file"]}
    if "may_stop" in case:
        with pytest.raises(WordloreError, match=f"{case['may_stop']} 2"):
            build_lexicon(tmp_path, word_list, **options)
        options["rank_column"] = "2"
    ranks = dict(
        fetch_rows(build_lexicon(tmp_path, word_list, **options), "select word, rank from words")
    )
    assert all(ranks[first] < ranks[second] for first, second in case["before"])


@pytest.mark.parametrize(
    "template",
    [
        "{upper}\n{title}, n.\n\nDefn: A thing that is described in words that\nwrap\n",
        "{upper}\n{title}, v. t.\nDefn: To do a thing that is described right\nhere",
        "{lower}\nA thing that is described in words that\nwrap\n",
    ],
)
def test_headwords_above_paragraphs_require_a_pattern(template, tmp_path):
    entries = (
        template.format(upper=word.upper(), title=word.title(), lower=word) for word in WORDS
    )
    with pytest.raises(WordloreError, match=r"running text.*--pattern"):
        build_lexicon(tmp_path, "\n".join(entries))
