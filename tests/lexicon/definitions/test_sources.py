"""Each type of definition source gives the expected definitions, and only to the matching words."""

import gzip
import json
import shutil

import pytest

import wordlore
from tests.support import create_dataset, run_cli, run_query, run_stage, write_list
from wordlore.lexicon.definitions import sources

WORDS = "vibex vibices guck gucks jading was has his hoped singed bill kg queer fuck wa hop"
GUCK, VIBEX = "goo, or slime", "a mark under the skin"


@pytest.fixture(scope="module")
def shared_dataset(tmp_path_factory):
    return create_dataset(tmp_path_factory.mktemp("definitions"), WORDS.split())


@pytest.fixture
def dataset(shared_dataset, tmp_path):
    return shutil.copytree(shared_dataset, tmp_path / "dataset")


def build_definitions(dataset, *sources):
    run_stage(dataset, "definitions", definitions=sources)
    rows = run_query(
        dataset, "select word, base, definition from definitions order by word, sense desc"
    )
    return {word: (base, definition) for word, base, definition in rows}


def test_wordnet_prefers_irregular_forms_and_skips_names_and_abbreviations(dataset):
    bases = {word: base for word, (base, _) in build_definitions(dataset, "wordnet").items()}
    forms = {"gucks": "guck", "jading": "jade", "was": "be", "has": "have", "hoped": "hope"}
    assert bases.items() >= (forms | {"singed": "singe"}).items()
    assert bases["his"] == "his"  # Not a plural of hi.
    assert not bases.keys() & {"wa", "kg"}
    assert run_query(dataset, "select max(sense) from definitions") == [(3,)]
    (result,) = wordlore.lookup("gucks", dataset)
    assert (result.definitions[0].base, result.definitions[0].source) == ("guck", "wordnet")
    assert (
        "1. (noun, a form of guck) any thick"
        in run_cli("lookup", "gucks", "--dataset", dataset).stdout
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"GUCK {GUCK} [n -S]\nVIBEX {VIBEX} [n VIBICES]\nZED the last letter [n -S]"),
        ("a.txt", f"guck - {GUCK}\ngucks - plural of guck\nvibex - {VIBEX}\nvibices - see vibex"),
        ("a.tsv", f"GUCK\t{GUCK}\nGUCKS\t<guck=n> [n]\nVIBEX\t{VIBEX}\nVIBICES\t<vibex=n> [n]"),
        (
            "a.csv",
            f"Our words\n\nNote;Meaning;Word\nOne of a very great many;{GUCK} [n -S];guck\n"
            f"x;{VIBEX} [n VIBICES];vibex",
        ),
        (
            "a.json",
            json.dumps({"guck": [f"{GUCK} [n -S]", "mud"], "vibex": f"{VIBEX} [n VIBICES]"}),
        ),
    ],
)
def test_glossary_formats_give_same_definitions(dataset, tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-16")
    assert build_definitions(dataset, tmp_path / name) == {
        "guck": ("guck", GUCK),
        "gucks": ("guck", GUCK),
        "vibex": ("vibex", VIBEX),
        "vibices": ("vibex", VIBEX),
    }


def test_earlier_source_wins_unless_its_sense_is_offensive(dataset, tmp_path):
    rows = ["guck,ours", "Bill,a beak", "hop,(vulgar) a rude thing", "fuck,(vulgar) a rude thing"]
    glossary = write_list(tmp_path / "own.csv", ["word,definition", *rows])
    definitions = build_definitions(dataset, glossary, "wordnet")
    assert definitions["guck"] == definitions["gucks"] == ("guck", "ours")
    assert definitions["bill"][1] == "a beak"
    assert "rude" in definitions["fuck"][1]
    assert "rude" not in definitions["hop"][1]
    assert build_definitions(dataset, "wordnet", glossary)["guck"][1] != "ours"


def test_unused_source_warning_quotes_first_entry(dataset, tmp_path, caplog):
    assert not build_definitions(
        dataset, write_list(tmp_path / "fr.csv", ["mot;sens", "chat;un félin"])
    )
    assert "defines no word of the list. Its first entry is 'chat': 'un félin'" in caplog.text


def format_entry(word, *senses, language="fr", pos="noun"):
    return json.dumps({"word": word, "pos": pos, "lang_code": language, "senses": senses})


def test_extract_is_parsed_once_and_not_needed_for_rebuild(tmp_path, monkeypatch):
    lines = [
        format_entry("chat", {"glosses": ["a talk"]}, language="en"),
        format_entry("chat", {"glosses": ["rude"], "tags": ["vulgar"]}, {"glosses": ["a cat"]}),
        format_entry("péché", {"glosses": ["a sin"]}),
        format_entry("pêche", {"glosses": ["a peach"]}),
        format_entry("pêches", {"glosses": ["plural"], "form_of": [{"word": "pêche"}]}),
        format_entry("paris", {"glosses": ["a city"]}, pos="name"),
    ]
    extract = tmp_path / "kaikki.jsonl.gz"
    extract.write_bytes(gzip.compress("\n".join(lines).encode()))
    dataset = create_dataset(tmp_path, ["chat", "pêche", "paris"], language="fr")
    expected = {"chat": ("chat", "a cat"), "peche": ("peche", "a peach")}
    assert build_definitions(dataset, extract) == expected

    monkeypatch.setattr(
        sources, "read_extract", lambda *_: pytest.fail("The extract was parsed again.")
    )
    build = {"dataset": dataset, "site": False, "players": 2, "jotto_length": 9}
    wordlore.build(add=write_list(tmp_path / "more.txt", ["pêches"]), definitions=extract, **build)
    extract.unlink()
    wordlore.build(force=True, **build)
    assert run_query(dataset, "select definition from definitions where word = 'peches'") == [
        ("a peach",)
    ]


def test_hunspell_stem_defines_only_its_inflections(tmp_path):
    rules = ["PFX U Y 1", "PFX U 0 un .", "SFX S Y 2", "SFX S 0 s .", "SFX S 0 less ."]
    write_list(tmp_path / "en.aff", rules)
    dataset = create_dataset(tmp_path, write_list(tmp_path / "en.dic", ["1", "hope/US"]))
    glossary = write_list(tmp_path / "own.csv", ["word,meaning", "hope,a wish"])
    assert build_definitions(dataset, glossary) == {
        "hope": ("hope", "a wish"),
        "hopes": ("hope", "a wish"),
    }


def test_list_definitions_are_opt_in_and_rerun_no_game(tmp_path):
    words = write_list(tmp_path / "words.txt", [f"GUCK {GUCK}", f"VIBEX {VIBEX}", "HOP a jump"])
    build = ("build", "--no-site", "--players", "2", "--jotto-length", "9", "--dataset", tmp_path)
    assert "--definitions wordnet" in run_cli(*build, words).stderr
    assert run_query(tmp_path, "from definitions") == []
    result = run_cli(*build, "--definitions", words, "--verbose")
    assert all(f"{game}: skipped" in result.stderr for game in ("ghost", "sets", "jotto"))
    assert "Meanings for 3 of 3 words (100%)." in result.stdout
    run_cli(*build, "--definitions", "none")
    assert run_query(tmp_path, "from definitions") == []
