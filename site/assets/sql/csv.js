/**
 * CSV output with the formula escaping of `wordlore export`, which the SQL macro explains.
 * tests/cases/csv_formulas.json tests both implementations.
 */

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/;
const FORMULA_START = /(^|[;\t\r\n])((?:[\p{Z}"]|[^\P{C}\t\r\n])*[-=+@－＝＋＠])/gu;

/**
 * Return `value` with an apostrophe wherever a spreadsheet could see the start of a formula.
 * @param {string} value
 */
const escapeFormulas = (value) =>
  NUMBER.test(value) ? value : value.replace(FORMULA_START, "$1'$2").replace(/^[\t\r\n]/, "'$&");

/** @param {string | null} value */
function formatField(value) {
  if (value === null) return "";
  const text = escapeFormulas(value);
  const needsQuotes = /^$|[",\r\n]/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Return one newline-terminated CSV record for each of `rows`.
 * @param {(string | null)[][]} rows
 */
export const formatCsvLines = (rows) => rows.map((row) => `${row.map(formatField).join(",")}\n`);
