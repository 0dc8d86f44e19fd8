import csv
import io
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import markdown

from tests.query.support import run_sql

MIXED_TYPES_QUERY = """
select 1 as a, 2.5 as a, null as n, '' as e, ['x', null] as l, 'rare'::tier as t, true as "y,z"
"""
CONTROL_CHARACTERS_QUERY = (
    "select 'a' || chr(27) || '[2J' || chr(155) || chr(10) || 'b' as \"\x1bc\""
)


def parse_strict_json(text):
    return json.loads(text, parse_float=Decimal, parse_constant=pytest.fail)


def test_csv_keeps_duplicate_names_and_distinguishes_null_from_empty(solved_dataset):
    assert (
        run_sql(solved_dataset, MIXED_TYPES_QUERY)
        == 'a,a,n,e,l,t,"y,z"\n1,2.5,,"","[x, NULL]",rare,true\n'
    )


def test_json_keeps_types_and_every_column(solved_dataset):
    row = {"a": 1, "a_1": 2.5, "n": None, "e": "", "l": ["x", None], "t": "rare", "y,z": True}
    assert parse_strict_json(run_sql(solved_dataset, MIXED_TYPES_QUERY, "json")) == [row]
    assert parse_strict_json(run_sql(solved_dataset, MIXED_TYPES_QUERY, "jsonl")) == row


def test_json_numbers_are_exact_and_never_nan(solved_dataset):
    query = """select 12345678901234567890.123456789 as d, 2::hugeint << 100 as h, 'NaN' as s,
        ['nan'::double, '-inf'] as l, {'x': 'inf'::float} as o, date '2020-01-02' as day"""
    assert parse_strict_json(run_sql(solved_dataset, query, "jsonl")) == {
        "d": Decimal("12345678901234567890.123456789"),
        "h": 2**101,
        "s": "NaN",
        "l": [None, None],
        "o": {"x": None},
        "day": "2020-01-02",
    }


@given(
    st.lists(
        st.text(st.sampled_from("a é漢,\"'\\\r\n\t\0\x85\u2028|=") | st.characters(codec="utf-8")),
        min_size=1,
    )
)
def test_any_text_round_trips_through_csv_and_json(solved_dataset, texts):
    values = ", ".join(f"decode(unhex('{text.encode().hex()}'))" for text in texts)
    query = f"select unnest([{values}]) as t"
    rows = [{"t": text} for text in texts]
    unescaped_csv = run_sql(solved_dataset, query, escape_formulas=False)
    assert list(csv.DictReader(io.StringIO(unescaped_csv, newline=""))) == rows
    assert json.loads(run_sql(solved_dataset, query, "json")) == rows
    assert [
        json.loads(line) for line in run_sql(solved_dataset, query, "jsonl").splitlines()
    ] == rows


def test_table_aligns_wide_characters_and_numbers(solved_dataset):
    query = "from values ('漢字', 1), ('é', 100), (null, null) as t (word, n)"
    assert run_sql(solved_dataset, query, "table").splitlines() == [
        "word     n",
        "----  ----",
        "漢字     1",
        "é      100",
        "NULL  NULL",
    ]


@pytest.mark.parametrize("format", ["table", "markdown", "json", "jsonl"])
def test_control_characters_are_escaped(solved_dataset, format):
    assert run_sql(solved_dataset, CONTROL_CHARACTERS_QUERY, format).replace("\n", "").isprintable()


def test_markdown_syntax_is_escaped(solved_dataset):
    text = "<b>*a*</b> | [x](y) _z_ `c` &amp; a_b \\"
    html = markdown(
        run_sql(solved_dataset, f"select '{text}' as t", "markdown"), extensions=["tables"]
    )
    assert "<td>&lt;b&gt;*a*&lt;/b&gt; | [x](y) _z_ `c` &amp;amp; a_b \\</td>" in html


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("table", "n\n-\n"),
        ("csv", "n\n"),
        ("json", "[]\n"),
        ("jsonl", ""),
        ("markdown", "|   n |\n| --: |\n"),
    ],
)
def test_empty_result_is_valid_in_each_format(solved_dataset, format, expected):
    assert run_sql(solved_dataset, "select 1 as n where false", format) == expected


@pytest.mark.parametrize("count", [2048, 5000])
def test_row_order_is_preserved_across_batches(solved_dataset, count):
    query, numbers = f"select range as n from range({count}) order by n desc", range(count)[::-1]
    assert json.loads(run_sql(solved_dataset, query, "json")) == [{"n": n} for n in numbers]
    assert run_sql(solved_dataset, query, "table").split()[2:] == [str(n) for n in numbers]
    assert run_sql(solved_dataset, query).split()[1:] == [str(n) for n in numbers]
