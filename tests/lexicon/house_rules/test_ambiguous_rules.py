"""A house-rule file gives the intended words, or an error that names the ambiguous line."""

import io

import openpyxl
import pytest

from tests.lexicon.support import (
    RecordingReporter,
    build_lexicon,
    fetch_words,
    read_entry_texts,
    run_ingest,
    write_file,
)
from wordlore.core.errors import WordloreError
from wordlore.core.options import InputFile
from wordlore.lexicon import limits
from wordlore.lexicon.ingest.sources import read_sources
from wordlore.lexicon.options import IngestOptions


def read_rule_words(content, name="no.txt"):
    input_files = (InputFile(name, content.encode() if isinstance(content, str) else content),)
    sources = read_sources(input_files, IngestOptions(), "excluded", RecordingReporter())
    return " ".join(
        text.lower() for _, parsed_file in sources for _, text, *_ in parsed_file.entries
    )


@pytest.mark.parametrize(
    "content",
    [
        "ghoul\nlemon",
        "ghoul, lemon",
        "Banned words\n\n- ghoul\n- lemon",
        "1. ghoul\n2. lemon",
        "ghoul - too rude\nlemon (foreign)",
        "ghoul: rude\nlemon // a fruit, really",
        "GHOUL an evil spirit [n -S]\nLEMON a fruit",
        "ghoul;asked by Ann\nlemon;Bo Li",
        "ghoul\ttoo rude\nlemon",
        "ghoul 90\nlemon 7",
        "90,ghoul\n7,lemon",
        '"ghoul",\n"lemon",',
        "word,reason\nghoul,rude\nlemon,name",
        "word, reason\nghoul, rude\nlemon",
        "Our bans\n\nAsked by;Word\nAnn;ghoul\nBo;lemon",
        "sep=;\nword;count\nghoul;0\nlemon;7",
        "word,blocked\nghoul,true\nlemon,TRUE",
        "word,added\nghoul,2024-01-02\nlemon,2024-03-04",
        "word,pos\nghoul,n\nlemon,n",
        "Word\nghoul\nlemon",
        '{"ghoul": true, "lemon": true}',
        '{"ghoul": "rude", "lemon": "a name"}',
        '{"version": 2, "banned": ["ghoul", "lemon"]}',
        '[{"id": "a", "word": "ghoul"}, {"id": "b", "word": "lemon"}]',
        "const BANNED = ['ghoul', 'lemon'];",
    ],
)
def test_unambiguous_file_gives_its_words(content):
    assert read_rule_words(content) == "ghoul lemon"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("word, sword\nzebra\nlemon", "word sword zebra lemon"),
        ("word\nzebra", "word zebra"),
        ("zebra\nlemon, l3mon, melon\nghoul, ghouls", "zebra lemon l3mon melon ghoul ghouls"),
        ("ghoul, ghouls, ghoul face\nzebra", "ghoul ghouls ghoul face zebra"),
    ],
)
def test_commas_separate_words(content, words):
    assert read_rule_words(content) == words


@pytest.mark.parametrize(
    ("content", "location", "expected_hint"),
    [
        ("ghoul too rude\nlemon foreign word", "line 1", "`ghoul # too rude`"),
        ("zebra\nghoul rude\nlemon", "line 2", "`ghoul # rude`"),
        ("ghoul,spooky\nzebra,striped\nmango", "line 1", "`ghoul # spooky`"),
        ("ghoul, spooky\nzebra, striped", "line 1", "`word,reason`"),
        ("zebra\nghoul, rude\nlemon", "line 2", "`ghoul # rude`"),
        ("zebra\nghoul, lemon too rude", "line 2", "after a #"),
        ("qi\nvibex; ann\nza", "line 2", "`vibex # ann`"),
        ("qi\nannex, Ann\nza", "line 2", "`annex # Ann`"),
        ("rude: ghoul, zebra\nlemon", "line 1", "after a #"),
        ("word, name\nzebra\nlemon", "line 1", "may be a heading"),
        ("word,lemon\nzebra,melon", "line 1", "may be a heading"),
        ("Ghoul;Ghouls\njnana;so very old\nnth;far too short", "line 1", "may be a heading"),
        ("ghoul\nAllowed:\nzebra", "line 2", "with `#`"),
        ("word,blocked\nghoul,true\nzebra,false", "line 3", "only the words that apply"),
        ("word,ours\nghoul,x\nzebra,", "line 3", "only the words that apply"),
        ("word,status\nghoul,agreed\nzebra,proposed", "line 3", "only the words that apply"),
        ("word,allowed\nzebra,yes", "line 2", "only the words that apply"),
        ("ghoul,1\nzebra,0", "line 2", "only the words that apply"),
        ("ghoul: true\nzebra: false", "line 2", "only the words that apply"),
        ('{"ghoul": true, "zebra": false}', "item 2", "only the words that apply"),
        ('{"ghoul": {"on": 1}, "zebra": {"on": 0}}', "item 2", "only the words that apply"),
        ('{"banned": ["ghoul"], "allowed": []}', "the key 'allowed'", "one array"),
        ('[{"id": "ghoul", "match": "ghoul|ghouls"}]', "item 1", "`word`"),
        ("word,why\nghoul/ghouls,rude", "line 2", "one word per row"),
        ("zebra\nghoul*", "line 2", "--exclude-pattern"),
        ("zebra\nghoul(s)", "line 2", "--exclude-pattern"),
        ('["zebra", "^ghoul"]', "item 2", "--exclude-pattern"),
    ],
)
def test_ambiguous_line_error_gives_the_location_and_a_hint(content, location, expected_hint):
    with pytest.raises(WordloreError, match=f"^no.txt is ambiguous at {location}") as error:
        read_rule_words(content)
    assert expected_hint in str(error.value)


def test_workbook_with_several_rule_sheets_is_rejected():
    def serialise_workbook():
        book.save(data := io.BytesIO())
        return data.getvalue()

    book = openpyxl.Workbook()
    for row in (["word", "blocked"], ["ghoul", True]):
        book.active.append(row)
    assert read_rule_words(serialise_workbook(), "no.xlsx") == "ghoul"
    book.create_sheet("Allowed").append(["zebra"])
    with pytest.raises(WordloreError, match="sheets Sheet and Allowed"):
        read_rule_words(serialise_workbook(), "no.xlsx")


def test_word_list_with_comments_and_commas_keeps_every_word():
    content = "jnana # obscure\nnth # short\nghoul, ghouls\n"
    assert read_entry_texts(content) == ["jnana", "nth", "ghoul", "ghouls"]


@pytest.mark.parametrize(
    "paragraph",
    [
        "A thing of some kind, often seen, and\nknown to all who look for\nit\n",
        "Defn: Something, or other, of note\n\n1. Used of old; now rare.\n",
        "n. a thing, of a kind\n",
    ],
)
def test_dictionary_in_running_text_requires_a_pattern(paragraph):
    content = "".join(f"{word}\n{paragraph}\n" for word in ("BRICK", "CRANE", "GHOST"))
    with pytest.raises(WordloreError, match=r"running text.*--pattern"):
        read_entry_texts(content)
    assert read_entry_texts(content, pattern="^([A-Z]+)$") == ["BRICK", "CRANE", "GHOST"]


@pytest.mark.parametrize("option", ["pattern", "exclude_pattern"])
def test_backtracking_pattern_times_out(tmp_path, monkeypatch, option):
    monkeypatch.setattr(limits, "PATTERN_TIMEOUT_SECONDS", 0.2)
    with pytest.raises(WordloreError, match=f"^--{option.replace('_', '-')} .* time limit of 0.2"):
        build_lexicon(tmp_path, "brick\n" + "a" * 90 + "b", **{option: "^((a|aa)+)$"})


def test_unfixable_rejects_cause_a_note_and_no_warning(tmp_path):
    content = "brick\ncrane\nghost\nslate\nplank\nso-so\nyo-yo\nx-ray"
    assert "rejected 3 of 8" in (output := run_ingest(tmp_path, content))
    assert "Warning" not in output


def test_comment_in_an_add_file_is_not_added(tmp_path):
    add_file = write_file(tmp_path, "more.txt", "vibex; Ann Smith\nqi # Bo")
    assert fetch_words(build_lexicon(tmp_path, "brick", add=add_file)) == ["brick", "qi", "vibex"]
