from tests.dataset.conftest import _toy_original, dataset, new_list, toy_stages  # noqa: F401
