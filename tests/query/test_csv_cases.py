"""CSV formula escaping in SQL. tests/site/csv.test.js runs the same cases in JavaScript."""

import json

import duckdb
import pytest

from tests.support import ROOT, create_dataset, run_cli
from wordlore.dataset.catalog import fetch_table_schemas
from wordlore.dataset.database import Database
from wordlore.query.export import export_table

CASES = json.loads((ROOT / "tests/cases/csv_formulas.json").read_text(encoding="utf-8"))
for_each_case = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return create_dataset(tmp_path_factory.mktemp("csv"), ["ghost"])


def build_query(value):
    """Return a query for one row: `value`, with its JSON type, and then a constant."""
    if isinstance(value, str):
        expression = f"decode(unhex('{value.encode().hex()}'))"
    else:
        expression = json.dumps(value)
    return f"select {expression} as a, 'end' as b"


@for_each_case
def test_export_escapes_formulas(case, tmp_path):
    with Database(duckdb.connect()) as db:
        db.connection.execute(f"create table t as {build_query(case['value'])}")
        export_table(db, fetch_table_schemas(db, ["t"])[0], tmp_path / "t.csv", "csv")
    assert (tmp_path / "t.csv").read_bytes().decode() == f"a,b\n{case['csv']},end\n"


@for_each_case
def test_the_sql_command_escapes_formulas(case, dataset):
    result = run_cli("sql", build_query(case["value"]), "--format", "csv", "--dataset", dataset)
    assert result.stdout == f"a,b\n{case['csv']},end\n"
