/** Instructions for a query that the site cannot run: it has no console, or lacks the table. */
import { h, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { renderParagraph } from "../lib/widgets.js";
import { readManifest } from "./files.js";
import { bindQueryToUrl } from "./url-state.js";

const SHELL_METACHARACTERS = /["$`\\]/g;

/** @param {string} text */
const renderCode = (text) => h("div", { class: "wl-verbatim wl-verbatim--wrapped" }, text);

/**
 * Return the `wordlore sql` command for `query`. queries.py formats the same for static pages.
 * @param {string} query
 */
export const renderCliFallback = (query) => [
  renderParagraph(
    t(
      "This query reads a table that is too large for this site. Where the dataset was built, run:",
    ),
  ),
  renderCode(`wordlore sql -- "${query.replace(SHELL_METACHARACTERS, "\\$&")}"`),
];

/**
 * @param {string} query
 * @param {import("./files.js").Manifest} manifest
 */
function renderInstructions(query, manifest) {
  const tableReferences = [...query.matchAll(/\b(?:from|join)\s+([\w.]+)/gi)];
  if (tableReferences.some(([, name]) => Object.hasOwn(manifest.elsewhere, name.toLowerCase())))
    return renderCliFallback(query);
  return [
    renderParagraph(t("Download the file below, and run this query on it in any DuckDB client.")),
    renderCode(query),
  ];
}

/**
 * Start the SQL page of a site without the console.
 * @param {HTMLElement} container
 */
export function start(container) {
  bindQueryToUrl((query) =>
    replaceContent(container, query ? renderInstructions(query, readManifest(container)) : null),
  );
}
