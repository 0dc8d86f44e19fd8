/** Renders a search: matching navigation links, the word's entry, and then full-text matches. */
import { h, renderDeferred } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadRejectionReason, parseWordInput } from "../lib/spelling.js";
import { getIndexHash, loadIndex } from "../lib/store.js";
import { isInAlphabet } from "../lib/text.js";
import { joinContent, renderParagraph } from "../lib/widgets.js";
import { renderAlternativeCompletions, renderEntry } from "./entry.js";
import { findNavigationLinks, searchPages } from "./full-text.js";

/**
 * Return the entry for `query`, its alternative completions, and the reason why it was rejected.
 * Each may be absent.
 * @param {string} query
 * @returns {Promise<{entry: HTMLElement | undefined, completions: HTMLElement | false,
 *   rejectionReason: string | undefined}>}
 */
async function lookUpWord(query) {
  const index = await loadIndex();
  const initialHash = getIndexHash();
  const text = parseWordInput(query, index.folds);
  const isValid = text && isInAlphabet(text, index.alphabet);
  const entry = isValid ? await renderEntry(text, index) : undefined;
  const completions = await renderAlternativeCompletions(text, index);
  const rejectionReason = await loadRejectionReason(text);
  // If a rebuild was detected meanwhile, the entry may mix the data of two builds.
  return getIndexHash() === initialHash
    ? { entry, completions, rejectionReason }
    : lookUpWord(query);
}

/** @param {string} query */
export async function renderSearchResults(query) {
  const { entry, completions, rejectionReason } = await lookUpWord(query);
  const input = query.trim();
  const links = findNavigationLinks(query).map(({ url, title }) => h("a", { href: url }, title));
  const notFoundNotice =
    !entry &&
    !completions &&
    !rejectionReason &&
    renderParagraph(t("No word of this list starts with “%(typed)s”.", { typed: input }));
  // A phrase is a search of the pages, so it gets the notice only if nothing matches it.
  const isPhrase = /\s/.test(input);
  const fallback = isPhrase && !links.length && notFoundNotice;
  return [
    links.length > 0 && renderParagraph(t("Go to:"), " ", joinContent(links, " · ")),
    !isPhrase && notFoundNotice,
    rejectionReason &&
      renderParagraph(
        t("“%(typed)s” is not a word here: %(why)s.", { typed: input, why: rejectionReason }),
      ),
    entry,
    completions,
    renderDeferred(null, async () => (await renderPageMatches(query)) || fallback),
  ];
}

/**
 * Return the full-text matches of `query`, or false if there are none.
 * @param {string} query
 */
async function renderPageMatches(query) {
  const items = (await searchPages(query)).map(({ url, title, excerpt }) =>
    h("li", {}, h("a", { href: url }, title), " ", h("span", { class: "wl-muted" }, excerpt)),
  );
  return items.length > 0 && [h("h3", {}, t("In the pages")), h("ul", {}, items)];
}
