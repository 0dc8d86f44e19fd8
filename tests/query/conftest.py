import pytest

from tests.query.support import FORMULAS, WORDS, solve_games
from tests.support import write_list


@pytest.fixture(scope="session")
def solved_dataset(tmp_path_factory):
    """Return a small dataset with every game solved and `fjord` marked as offensive."""
    directory = tmp_path_factory.mktemp("solved")
    offensive_file = write_list(directory / "offensive.txt", ["fjord"])
    return solve_games(
        directory, [*WORDS, *FORMULAS], games=("ghost", "sets", "jotto"), offensive=[offensive_file]
    )
