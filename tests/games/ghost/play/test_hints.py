"""`hint ghost`: its output, its errors, and its agreement with the reference solver."""

import json
import random

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import build_ghost_dataset, generate_words, get_hint
from tests.support import create_dataset, run_cli, run_stage, write_list
from wordlore.core.errors import WordloreError
from wordlore.dataset.connect import open_dataset


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    tiers = dict.fromkeys(["lynch", "lynx", "flu", "flue", "fluent"], "common") | {"flux": "rare"}
    return build_ghost_dataset(tmp_path_factory.mktemp("hint"), tiers)


def run_hint(dataset, *arguments):
    return run_cli("hint", "ghost", *arguments, "--dataset", dataset).stdout


def get_dataset_hint(dataset, fragment, **rule_options):
    with open_dataset(dataset) as db:
        return get_hint(db, fragment, **rule_options)


def test_text_output_evaluates_each_letter(dataset):
    assert run_hint(dataset, "LYN").splitlines() == [
        "Classic Ghost for 2, with the words of 4 or more letters.",
        "You are to move, and can be sure not to lose. The round lasts 2 more letters.",
        "",
        "letter  makes  outcome  lasts  leads to  finished by          margin  spoiled by banning",
        "c       lync   win      2      lynch     your opponent  best  1       lynch",
        "x       lynx   loss     1      lynx      you",
        "",
        "Best line: lync → lynch",
        "A move's margin is the minimum number of word bans that stop it from winning.",
    ]


def test_json_output_has_every_key(dataset):
    assert json.loads(run_hint(dataset, "lync", "--players", 5, "--format", "json")) == {
        "variant": "classic",
        "min_length": 4,
        "vocabulary": "all",
        "players": 5,
        "banned": [],
        "allowed": [],
        "fragment": "lync",
        "status": "in_play",
        "is_listed": False,
        "passed_word": None,
        "outcome": "loss",
        "plies": 1,
        "moves": [
            {
                "letter": "h",
                "fragment": "lynch",
                "outcome": "loss",
                "plies": 1,
                "is_best": True,
                "word": "lynch",
                "finisher": 0,
                "margin": None,
                "bans": [],
            }
        ],
        "best_line": ["lynch"],
        "word": "lynch",
        "refusal": None,
        "spellings": {},
        "meanings": {},
        "top": None,
    }


@pytest.mark.parametrize(
    ("arguments", "explanation"),
    [
        (["flu"], "too short to count, so it does not end the round"),
        (["flu", "--min-length", 3], '"flu" is already a word'),
        (["fluen"], 'has passed the word "flue"'),
        (["fluee"], 'No word that counts starts with "fluee"'),
        (["flux", "--vocabulary", "common"], "not a common one"),
        (["ynch", "--variant", "super"], "l       lynch"),
        (["flue", "--ban", "FLUE"], '"flue" is a word, but banned at this table'),
        (["lyn", "--ban", "lynch,flux", "--allow", "lyne"], "less flux and lynch, plus lyne."),
        (["flux", "--vocabulary", "common", "--allow", "flux"], '"flux" is already a word'),
        (["xnyl", "--variant", "spook"], 'The letters already spell "lynx"'),
        (["hyn", "--variant", "spook"], "chlny (lynch)"),
        (["xl", "--variant", "xghost"], 'has the letters of "xl" in that order: challenge it'),
    ],
)
def test_fragment_status_is_explained(dataset, arguments, explanation):
    assert explanation in run_hint(dataset, *arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ly7n"], "alphabet has no"),
        (["--min-length", 20], "No valid words remain with --min-length 20"),
        (["--players", 9], "--players"),
        (["--ban", "ly nx"], "alphabet has no ' '"),
        (["--ban", "lynx", "--allow", "Lynx"], "in both --ban and --allow"),
        (["--allow", "x" * 101], "at most 100 letters"),
        (["--variant", "spook", "--players", 3], "two players only"),
        (["--min-length", 6, "--ban", "fluent"], "No valid words remain after --ban"),
    ],
)
def test_invalid_arguments_are_reported(dataset, arguments, message):
    assert message in run_cli("hint", "ghost", *arguments, "--dataset", dataset, fails=True).stderr


@pytest.mark.parametrize("option", [{"variant": "hyper"}, {"players": 1}, {"min_length": 0}])
def test_invalid_session_option_raises(dataset, option):
    with pytest.raises(WordloreError, match=next(iter(option)).replace("_", "[_-]")):
        get_dataset_hint(dataset, "", **option)


def test_override_without_effect_warns(dataset):
    result = run_cli("hint", "ghost", "--ban", "lynn", "--allow", "lynx,lye", "--dataset", dataset)
    assert result.stdout == run_hint(dataset)
    assert result.stderr.splitlines() == [
        'Warning: --ban "lynn" has no effect: it is not among the words of 4 or more letters.',
        'Warning: --allow "lynx" has no effect: it is already a valid word.',
        'Warning: --allow "lye" has no effect: it is shorter than --min-length 4.',
    ]


def test_output_uses_spellings_and_rejection_reasons(tmp_path):
    words = write_list(tmp_path / "mots.txt", ["élève", "élèves", "élan", "Elsa", "été", "épée"])
    dataset = create_dataset(tmp_path, words, language="fr")
    run_stage(dataset, "ghost", players=[2])
    assert "best  1       élan" in run_hint(dataset, "él")
    assert "less élève." in run_hint(dataset, "él", "--ban", "eleve")
    assert "Best line: elev → élève" in run_hint(dataset, "élè")
    assert 'passed the word "élève"' in run_hint(dataset, "eleves")
    assert "it is a name" in run_hint(dataset, "elsa")
    arguments = ("play", "ghost", "person", "person", "--dataset", dataset)
    output = run_cli(*arguments, stdin="é\np\né\ne\ne\n!\nElsa\n").stdout
    assert '"épée" is a word.' in output
    assert '"elsa" does not count: it is a name' in output


def test_hint_requires_the_ghost_stage(tmp_path):
    result = run_cli("hint", "ghost", "--dataset", create_dataset(tmp_path, ["lynx"]), fails=True)
    assert "wordlore ghost" in result.stderr


@pytest.fixture(scope="module")
def random_dataset(tmp_path_factory):
    words = generate_words(5, 25, length_range=(3, 6))
    directory = tmp_path_factory.mktemp("random")
    return words, build_ghost_dataset(
        directory, words, variant=["super", "superduper"], min_length=3
    )


@pytest.mark.parametrize("variant", ["classic", "super", "superduper"])
@pytest.mark.parametrize("players", [2, 3], ids=["built", "not built"])
def test_hint_matches_the_reference_with_and_without_overrides(random_dataset, variant, players):
    words, dataset = random_dataset
    rng, options = random.Random(0), {"variant": variant, "players": players, "min_length": 3}
    with open_dataset(dataset) as db:
        for seed in range(3):
            ban = rng.sample(words, 2 * seed)
            allow = set(generate_words(seed, seed, length_range=(3, 6))) - set(words)
            reference = ReferenceGhost({*words, *allow} - {*ban}, **options)
            fragment = rng.choice(sorted(reference.positions - reference.terminals))
            assert_hint_matches(get_hint(db, fragment, ban=ban, allow=allow, **options), reference)


def assert_hint_matches(hint, reference):
    fragment, mover = hint.fragment, len(hint.fragment) % reference.players
    _, outcome, plies, best_moves = reference.solve(fragment)
    assert (hint.outcome, hint.plies) == (outcome, plies)
    assert (hint.status == "in_play") == (fragment in reference.find_reachable())
    assert sorted(move.fragment for move in hint.moves) == reference.list_moves(fragment)
    for move in hint.moves:
        losers, _, remaining_plies, _ = reference.solve(move.fragment)
        assert (move.outcome == "win") == (mover not in losers)
        assert (move.outcome == "loss") == (losers == {mover})
        assert move.is_best == (move.fragment in best_moves)
        assert move.word in reference.terminals
        assert len(move.word) - len(fragment) == move.plies == remaining_plies + 1
        assert (mover + move.finisher) % reference.players in losers
    assert len(hint.best_line) == plies
    for position, next_position in zip([fragment, *hint.best_line], hint.best_line, strict=False):
        assert next_position in reference.solve(position).best_moves


def test_reversal_can_bypass_a_word(tmp_path):
    """The only path to "abcd" passes through "cba", a substring of another word."""
    words = ["abc", "bcd", "abcde", "cbaxx"]
    assert "abcd" in ReferenceGhost(words, "superduper", 3).find_reachable()
    dataset = build_ghost_dataset(tmp_path, words)
    assert get_dataset_hint(dataset, "abcd", variant="superduper", min_length=3).status == "in_play"
    assert get_dataset_hint(dataset, "abcd", variant="super", min_length=3).status == "past_word"
