import pytest

from tests.support import create_dataset, run_stage

TIERS = {
    "common": "smile glass ghost spear crane fools booty pears tubby cat dog act",
    "rare": "ogres sissy reaps xxxix fjord waltz quoth",
}


@pytest.fixture(scope="session")
def small_dataset(tmp_path_factory):
    """A solved dataset with tiers. Tests must not modify it."""
    words = {word: tier for tier, text in TIERS.items() for word in text.split()}
    dataset = create_dataset(tmp_path_factory.mktemp("jotto"), words)
    run_stage(dataset, "jotto")
    return dataset
