"""A SQL file's parameters must match the caller's exactly."""

import re

import pytest

from wordlore.core import paths
from wordlore.dataset.connect import open_dataset


def test_parameters_must_match_and_do_not_persist(dataset):
    count = "site/row_count"
    with open_dataset(dataset) as db:
        assert db.fetch_value(count, table_name="settings")
        assert db.connection.execute("from duckdb_variables()").fetchall() == []
        with pytest.raises(TypeError, match="disagree on table_name"):
            db.run(count)
        with pytest.raises(TypeError, match="disagree on colour"):
            db.run(count, table_name="settings", colour=1)


def test_no_file_sets_a_variable():
    texts = {
        path.name + str(n): path.read_text() for n, path in enumerate(paths.SQL.rglob("*.sql"))
    }
    assert texts
    assert [name for name, text in texts.items() if re.search(r"(?i)set\s+variable", text)] == []
