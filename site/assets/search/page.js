/** The lookup page, which gives each search result a URL. */
import { renderAsync } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { enableScrollRestoration } from "../lib/scroll-restoration.js";
import { getQueryParameter } from "../lib/url-state.js";
import { renderParagraph } from "../lib/widgets.js";
import { renderSearchResults } from "./results.js";

/** @param {HTMLElement} container */
export function start(container) {
  const query = getQueryParameter("q").trim();
  if (query) document.title = `${query} - ${document.title}`;
  enableScrollRestoration();
  renderAsync(container, async () =>
    query
      ? renderSearchResults(query)
      : renderParagraph(t("Type a word, or the start of one, into the search box.")),
  );
}
