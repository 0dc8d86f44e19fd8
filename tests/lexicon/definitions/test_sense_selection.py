"""Sense selection: a word gets its own definition, not a grammar note, a slur or a homograph's."""

import json

import pytest

import wordlore
from tests.lexicon.test_cases import INPUTS, load_cases
from tests.support import create_dataset, run_cli, run_stage, write_list
from wordlore.lexicon.definitions import wiktionary


def look_up_definitions(directory, words, name, lines, language="en"):
    options = {"language": language, "definitions": write_list(directory / name, lines)}
    dataset = create_dataset(directory, words.split(), "definitions", **options)
    results = zip(words.split(), wordlore.lookup(words.split(), dataset), strict=True)
    return {
        word: " | ".join(sense.definition for sense in result.definitions)
        for word, result in results
    }


def format_entry(word, *glosses, language="en", base=None, **sense_fields):
    sense = {"glosses": glosses, **sense_fields} | ({"form_of": [{"word": base}]} if base else {})
    return json.dumps({"word": word, "pos": "noun", "lang_code": language, "senses": [sense]})


def test_wiktionary_references_and_labels_are_resolved(tmp_path):
    lines = [
        format_entry("crane", "to stretch"),
        format_entry("craned", "inflection of crane:", "simple past"),
        format_entry("fibre", "A thread.", "Of glass."),
        format_entry("color", "a hue"),
        format_entry("colour", "Alternative spelling of color", alt_of=[{"word": "color"}]),
        format_entry("colours", "plural of colour", base="colour"),
        format_entry("cranes", "plural", base="crane in its countable senses"),
        format_entry("ice", "frozen water"),
        format_entry("icecream", "Alternative form of ice cream", base="ice cream"),
        format_entry("craner", "agent noun of crane: one who cranes", base="crane"),
        format_entry("tart", "rude", tags=["pejorative"]),
        format_entry("tart", "rude", raw_tags=["sometimes derogatory"]),
        format_entry("tart", "rude", raw_glosses=["(taboo) rude"]),
        format_entry("tart", "a form", base="crane", tags=["impolite"]),
        format_entry("tart", "a pie"),
        format_entry("ping", "a form", base="pong"),
        format_entry("pong", "a form", base="ping"),
    ]
    expected = {
        "craned": "to stretch",
        "cranes": "to stretch",
        "fibre": "A thread. Of glass.",
        "colours": "a hue",
        "icecream": "Alternative form of ice cream",
        "craner": "agent noun of crane: one who cranes",
        "tart": "a pie",
        "ping": "",
    }
    assert look_up_definitions(tmp_path, " ".join(expected), "en.jsonl", lines) == expected


@pytest.mark.usefixtures("stub_simplemma")
def test_stress_marks_are_removed_from_base(tmp_path):
    lines = [
        format_entry("край", "edge", language="ru"),
        format_entry("края", "plural", language="ru", base="кра\u0301й"),
    ]
    assert look_up_definitions(tmp_path, "края", "ru.jsonl", lines, "ru") == {"края": "edge"}


def test_line_over_size_limit_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(wiktionary, "_MAX_LINE_BYTES", 1000)
    with pytest.raises(wordlore.WordloreError, match="line 2, exceeds the limit"):
        look_up_definitions(tmp_path, "ice", "en.jsonl", [format_entry("ice", "water"), "x" * 5000])


@pytest.mark.parametrize(
    "lines",
    [
        ["GOOSE\ta bird\t", "GEESE\t\tGOOSE", "RUN\tto go fast\t"],
        ["GOOSE\tGOOSE\ta bird", "GEESE\tGOOSE\t", "RUN\tRUN\tto go fast"],
        ["word,meaning,Checked", "geese,a bird,soon", "run,to go fast,never"],
        ["word,root,meaning", "goose,,a bird", "geese,goose,", "run,,to go fast"],
        ["GOOSE a bird [n GEESE]", "GEESE < GOOSE, a bird [n]", "RUN to go fast [v] : RUNNER [n]"],
        ["GEESE < GOOSE, a bird [n]", "RUN to go fast [v RAN]"],
        ["GEESE\tGOOSE, a bird [n]", "GOOSE\ta bird [n]", "RUN\tto go fast [v]"],
        ["geese - a bird", "hop - to jump", "Run - to go fast"],
    ],
)
def test_glossary_layouts_resolve_base_forms_and_capitalised_headwords(tmp_path, lines):
    assert look_up_definitions(tmp_path, "geese run", "own.txt", lines) == {
        "geese": "a bird",
        "run": "to go fast",
    }


FRENCH_GLOSSARY = [
    "word,meaning",
    "pêche,un fruit",
    "péché,une faute",
    "pêches,< pêche",
    "côté,un bord",
]


def test_each_spelling_has_its_own_definition(tmp_path):
    assert look_up_definitions(
        tmp_path, "pêche péché pêches cote", "fr.csv", FRENCH_GLOSSARY, "fr"
    ) == {
        "pêche": "un fruit",
        "péché": "une faute",
        "pêches": "un fruit",
        "cote": "",
    }
    output = run_cli("lookup", "peche", "peches", "--dataset", tmp_path / "dataset").stdout
    assert "1. une faute\n  2. (pêche) un fruit" in output
    assert "(a form of pêche) un fruit" in output


def test_unaccented_list_or_glossary_matches_any_spelling(tmp_path):
    assert look_up_definitions(tmp_path, "PECHE", "fr.csv", FRENCH_GLOSSARY, "fr") == {
        "PECHE": "une faute | un fruit"
    }
    tile_game_glossary = ["ELEVE\tun enfant", "CHAT\tun félin"]
    assert look_up_definitions(tmp_path, "élève", "fr.tsv", tile_game_glossary, "fr") == {
        "élève": "un enfant"
    }


def test_german_noun_and_lower_case_homograph_have_separate_definitions(tmp_path):
    lines = ["word,meaning", "Weg,a path", "weg,away", "Wege,plural of Weg"]
    expected = {"Weg": "a path", "weg": "away", "Wege": "a path"}
    assert look_up_definitions(tmp_path, "Weg weg Wege", "de.csv", lines, "de") == expected


@pytest.mark.parametrize("case", load_cases("meanings"), ids=lambda case: case["file"])
def test_glossary_file_gives_expected_definitions(tmp_path, case):
    lines = (INPUTS / "meanings" / case["file"]).read_text(encoding="utf-8").splitlines()
    definitions = look_up_definitions(
        tmp_path, " ".join(case["says"]), case["file"], lines, case["language"]
    )
    assert all(text in definitions[word] for word, text in case["says"].items())
    assert not any(text in definitions[word] for word, text in case["never"].items())


@pytest.mark.parametrize(
    "definitions", [["a bird", "a hoist, tall"], ["a bird", "a hoist", "to peer"]]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_line_break_in_cell_separates_definitions(tmp_path, definitions, line_end):
    cell = line_end.join(definitions)
    lines = ["word,definition", *(f'{word},"{cell}"' for word in ("brick", "crane", "ghost"))]
    assert look_up_definitions(tmp_path, "crane", "own.csv", lines) == {
        "crane": " | ".join(definitions)
    }


def test_capitalised_headword_wins_over_a_later_source(tmp_path):
    rows = ["word,definition", "Crane,ours", "GHOST,ours", "Bill,a name", "bill,ours", "ox,ours"]
    words = ["crane", "cranes", "ghost", "bill"]
    dataset = create_dataset(tmp_path, words)
    run_stage(
        dataset, "definitions", definitions=[write_list(tmp_path / "own.csv", rows), "wordnet"]
    )
    for result in wordlore.lookup(words, dataset):
        assert [sense.definition for sense in result.definitions] == ["ours"]


def test_inoffensive_word_has_no_definition_with_offensive_word(tmp_path):
    lines = [
        "word,definition",
        "bundle,a Faggot of sticks / a parcel",
        "bungle,a fuckup",
        "laugh,to snigger",
        "fagot,a faggot",
        "cock,a rooster",
        "chanticleers,< cock",
    ]
    expected = {"bundle": "a parcel", "bungle": "", "laugh": "to snigger", "fagot": "a faggot"}
    expected["chanticleers"] = ""
    assert look_up_definitions(tmp_path, " ".join(expected), "own.csv", lines) == expected


@pytest.mark.parametrize(
    ("language", "word", "text"),
    [("tr", "ılık", "Ilık"), ("tr", "ilik", "İlik"), ("ca", "col·la", "COL·LA")],
)
def test_capitalised_offensive_word_is_found(tmp_path, stub_simplemma, language, word, text):
    offensive = write_list(tmp_path / "offensive.txt", [word])
    dataset = create_dataset(tmp_path, ["masa", word], language=language, offensive=offensive)
    glossary = write_list(tmp_path / "own.csv", ["word,definition", f"masa,{text} su / mobilya"])
    run_stage(dataset, "definitions", definitions=glossary)
    [result] = wordlore.lookup(["masa"], dataset)
    assert [sense.definition for sense in result.definitions] == ["mobilya"]


def test_definitions_are_checked_in_list_language_and_english(tmp_path):
    lines = [
        format_entry("dick", gloss, language="de")
        for gloss in ("wie Scheiße", "fucking big", "thick")
    ]
    assert look_up_definitions(tmp_path, "dick", "de.jsonl", lines, "de") == {"dick": "thick"}


def test_marking_unlisted_word_removes_definitions_that_contain_it(tmp_path):
    lines = ["word,definition", "crane,a zorble / a bird"]
    assert look_up_definitions(tmp_path, "crane", "own.csv", lines) == {
        "crane": "a zorble | a bird"
    }
    dataset, offensive = tmp_path / "dataset", write_list(tmp_path / "offensive.txt", ["zorble"])
    wordlore.build(dataset=dataset, offensive=offensive, stages="definitions")
    (result,) = wordlore.lookup("crane", dataset)
    assert [sense.definition for sense in result.definitions] == ["a bird"]
