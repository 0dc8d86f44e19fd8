// The console's CSV writer. tests/query/test_csv_cases.py runs the same cases through SQL.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formatCsvLines } from "../../site/assets/sql/csv.js";
import cases from "../cases/csv_formulas.json" with { type: "json" };

for (const { name, value, csv } of cases)
  test(`formatCsvLines: ${name}`, () => {
    const text = value === null ? null : String(value);
    assert.deepEqual(formatCsvLines([[text, "end"]]), [`${csv},end\n`]);
  });
