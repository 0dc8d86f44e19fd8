"""The terminal shows spellings, accepts input with or without accents, and explains rejects."""

import pytest

from tests.support import create_dataset, run_cli, run_stage

WORDS = "élève forêt dîner Paris maison sucre pâte buché minor"


@pytest.fixture(scope="module")
def french_dataset(tmp_path_factory):
    return create_dataset(tmp_path_factory.mktemp("french"), WORDS.split(), language="fr")


def test_jotto_hint_shows_spellings_and_rejection_reason(french_dataset):
    output = run_cli("hint", "jotto", "Paris=0", "ÉLÈVE=1", "--dataset", french_dataset).stdout
    assert "paris is not a word here: it is a name" in output
    assert "  buché\n" in output


def test_jotto_game_accepts_unaccented_input_and_shows_spellings(french_dataset):
    user_input = "paris\neleve\nforêt\n"
    output = run_cli(
        "play", "jotto", "--seed", 1, "--dataset", french_dataset, stdin=user_input
    ).stdout
    assert "'paris' is not in the list: it is a name" in output
    assert "élève scores 1" in output
    assert output.count("eleve") == 1  # The echoed input.


def test_sets_output_shows_spellings(french_dataset):
    output = "\n".join(run_stage(french_dataset, "sets", words=2, length=5))
    assert "buché" in output
