/** Builds SQL queries, and links that open them on the SQL page. */
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { SITE_ROOT } from "./store.js";
import { formatParameters } from "./url-state.js";

/** @param {string | number} value */
const quoteLiteral = (value) =>
  typeof value === "number" ? value : `'${value.replaceAll("'", "''")}'`;

/**
 * A template tag that quotes each value as a SQL literal, and each array as a list of literals.
 * The text of a `{raw}` object is inserted unquoted.
 * @param {TemplateStringsArray} parts
 * @param {(string | number | (string | number)[] | {raw: string})[]} values
 */
export const sql = (parts, ...values) =>
  String.raw(
    { raw: parts },
    ...values.map((value) => {
      if (Array.isArray(value)) return `[${value.map(quoteLiteral).join(", ")}]`;
      return typeof value === "object" ? value.raw : quoteLiteral(value);
    }),
  );

/**
 * Return the SQL page's URL with `query` in the URL fragment, which is never sent to the server.
 * @param {string} query
 */
export const buildQueryUrl = (query) =>
  new URL(`sql/#${formatParameters({ q: query })}`, SITE_ROOT);

/**
 * Return a link to `query`, or false if the site has no SQL page.
 * @param {string} query
 */
export const renderQueryLink = (query) =>
  document.documentElement.classList.contains("wl-has-sql") &&
  h(
    "p",
    { class: "wl-query-link" },
    h("a", { href: buildQueryUrl(query).href }, t("The query behind this table")),
  );
