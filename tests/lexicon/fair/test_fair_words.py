"""Base forms, and the fair words, offensive flags and definitions that depend on them."""

import json
from pathlib import Path

import pytest

import wordlore
from tests.support import require, run_cli, run_query, write_list
from wordlore.dataset.connect import open_dataset
from wordlore.games.jotto.play.game import Game
from wordlore.games.jotto.play.opponent import Opponent

ENGLISH_WORDS = (
    "news left leave being be year years cat cats goose geese vibex vibexes waltz fuck fucks"
)


def build_fair_dataset(directory, words, **options):
    source = words if isinstance(words, Path | dict) else words.split()
    wordlore.build(source, dataset=directory / "d", stages="fair", **options)
    return directory / "d"


def fetch_bases(dataset):
    return dict(
        run_query(dataset, "select word, list(base order by base) from forms group by word")
    )


def test_english_base_forms_determine_fair_words(tmp_path):
    never_secret_file = write_list(tmp_path / "never.txt", ["Waltz  # Too hard."])
    dataset = build_fair_dataset(tmp_path, ENGLISH_WORDS, never_secret=never_secret_file)
    bases_by_word = fetch_bases(dataset)
    assert [
        bases_by_word[word] for word in ("news", "left", "being", "years", "geese", "vibexes")
    ] == [
        ["news"],
        ["leave", "left"],
        ["be", "being"],
        ["year"],
        ["goose"],
        ["vibex"],
    ]
    fair = ["be", "being", "cat", "goose", "leave", "left", "news", "vibex", "year"]
    assert wordlore.words(dataset, fair=True) == fair
    assert wordlore.words(dataset) == sorted(ENGLISH_WORDS.split())
    reasons = [x.why_not_fair for x in wordlore.lookup(["cat", "cats", "waltz", "fuck"], dataset)]
    assert reasons == [None, "form", "never secret", "offensive"]
    assert (
        "not fair, as it is a form of goose"
        in run_cli("lookup", "geese", "--dataset", dataset).stdout
    )


@pytest.mark.parametrize(
    ("language", "words", "base", "forms"),
    [
        ("en", "bake baking baked bakery", "bake", ["baked", "baking"]),
        ("fr", "cheval chevaux chevalier", "cheval", ["chevaux"]),
        ("fr", "ELEVE ELEVES CHAT", "eleve", ["eleves"]),
        ("de", "Vogel Vögel Vogels Vogtei", "vogel", ["vogels", "vögel"]),
        ("it", "cavallo cavalli cavaliere", "cavallo", ["cavalli"]),
    ],
)
def test_lookup_of_banned_word_lists_remaining_forms(tmp_path, language, words, base, forms):
    bans = write_list(tmp_path / "bans.txt", [base])
    dataset = build_fair_dataset(tmp_path, words, language=language, exclude=bans)
    assert wordlore.lookup(base, dataset)[0].related == forms
    assert base not in {*fetch_bases(dataset), *wordlore.words(dataset, fair=True)}


def test_forms_inherit_offensive_flag_and_definition_from_base(tmp_path):
    offensive_file = write_list(tmp_path / "marks.txt", ["cheval"])
    glossary = write_list(tmp_path / "g.csv", ["word,definition", "journal,a newspaper"])
    words = "cheval chevaux chevalier journal journaux"
    dataset = build_fair_dataset(
        tmp_path, words, language="fr", offensive=offensive_file, definitions=glossary
    )
    assert run_query(dataset, "select word from words where is_offensive") == [
        ("cheval",),
        ("chevaux",),
    ]
    definitions = run_query(
        dataset, "select base, definition from definitions where word = 'journaux'"
    )
    assert definitions == [("journal", "a newspaper")]


def test_language_without_lemmatiser_uses_only_glossary_and_hunspell_bases(tmp_path):
    arguments = ("--alphabet", "a-z", "--dataset", tmp_path / "d")
    words = write_list(tmp_path / "words.txt", ["blorp", "blorpi", "zim", "zimi"])
    output = run_cli("build", words, "--no-site", "--players", "2", *arguments).stderr
    assert "no source of base forms" in output
    assert len(wordlore.words(tmp_path / "d", fair=True)) == 4

    glossary = write_list(
        tmp_path / "g.csv", ["word,definition", "zim,a hat", "zimi,plural of zim"]
    )
    build_fair_dataset(tmp_path, words, definitions=glossary)
    assert run_query(tmp_path / "d", "from forms where word = 'zimi'") == [("zimi", "zim", "g.csv")]

    write_list(tmp_path / "x.aff", ["SET UTF-8", "SFX A Y 1", "SFX A 0 i ."])
    dataset = build_fair_dataset(
        tmp_path, write_list(tmp_path / "x.dic", ["1", "blorp/A"]), alphabet="a-z"
    )
    assert fetch_bases(dataset) == {"blorp": ["blorp"], "blorpi": ["blorp"]}


def test_german_fair_words_include_nouns_but_not_names_or_inflections(tmp_path):
    source = Path("/usr/share/hunspell/de_DE.dic")
    require(source.exists(), "install Hunspell's German dictionary (apt install hunspell-de-de)")
    stems = {
        "vogel",
        "vögel",
        "küste",
        "klaus",
        "athen",
        "athener",
        "hatte",
        "ihr",
        "ihren",
        "milch",
    }
    lines = source.read_text().splitlines()
    selected_lines = [line for line in lines if line.partition("/")[0].lower() in stems]
    write_list(tmp_path / "de.aff", [source.with_suffix(".aff").read_text()])
    dataset = build_fair_dataset(
        tmp_path, write_list(tmp_path / "de.dic", ["9", *selected_lines]), language="de"
    )
    output = run_cli(
        "words", "--fair", "--length", 5, "--spelled", "--format", "json", "--dataset", dataset
    )
    assert json.loads(output.stdout) == ["Küste", "Milch", "Vogel"]


def test_fair_words_use_smallest_vocabulary_and_check_reports_losses(tmp_path):
    counts = {"crane": 9, "cats": 8, "ghost": 7, "ghoul": 2, "mice": 1, "lynx": 1}
    options = {"dataset": tmp_path, "site": False, "players": 2, "common_rank": 3}
    wordlore.build(counts, **options)
    assert run_cli("words", "--fair", "--dataset", tmp_path).stdout == "crane\nghost\n"
    assert wordlore.words(tmp_path, fair=True, length=4) == ["lynx"]
    assert len(wordlore.words(tmp_path, fair=True, vocabulary="all")) == 4
    never_secret_file = write_list(tmp_path / "never.txt", ["ghost"])
    assert (
        "Fair words: 1 lost (ghost)."
        in wordlore.check(never_secret=never_secret_file, **options).news
    )


def test_jotto_secret_is_fair_unless_vocabulary_is_larger(tmp_path):
    counts = {"crane": 9, "ghost": 8, "cakes": 7, "asked": 6, "waltz": 5, "ghoul": 2, "mules": 1}
    never_secret_file = write_list(tmp_path / "never.txt", ["waltz"])
    wordlore.build(
        counts,
        dataset=tmp_path / "d",
        stages="jotto",
        common_rank=5,
        never_secret=never_secret_file,
    )

    def sample_secrets(vocabulary):
        with open_dataset(tmp_path / "d") as db:
            game = Game(db, 5, vocabulary)
            return {Opponent(game, "hard", seed).choose_secret() for seed in range(40)}

    assert sample_secrets(None) == sample_secrets("common") == {"crane", "ghost"}
    assert sample_secrets("all") == counts.keys() - {"waltz"}
    assert len(run_query(tmp_path / "d", "from jotto_games")) == 5
    assert (
        "For 2 fair words"
        in run_cli("jotto", "--targets", "fair", "--dataset", tmp_path / "d").stdout
    )
    assert run_query(tmp_path / "d", "select target from jotto_games order by 1") == [
        ("crane",),
        ("ghost",),
    ]
    assert wordlore.hint_jotto({}, dataset=tmp_path / "d").possible == ["crane", "ghost"]
