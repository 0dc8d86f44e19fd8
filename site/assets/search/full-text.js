/** Full-text search of the site's pages, in the search index that MkDocs or Zensical builds. */
import { fetchJson, getIndexHash, SITE_ROOT } from "../lib/store.js";

/** @typedef {{location: string, title: string, text: string}} Section */

const MAX_RESULTS = 5;
const EXCERPT_LENGTH = 110;

/**
 * Return the text of `html`. This is safe: DOMParser runs no script and loads no resource.
 * @param {string} html
 */
const stripHtml = (html) =>
  (new DOMParser().parseFromString(html, "text/html").body.textContent ?? "").replace(/\s+/g, " ");

/** @param {string} text */
const normaliseText = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

/** @param {string} text */
const tokenise = (text) => normaliseText(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Return the sections of a search index, with their titles and texts tokenised.
 * @param {{docs?: Section[], items?: Section[]}} searchIndex MkDocs has `docs`; Zensical, `items`.
 */
function parseSearchIndex({ docs, items }) {
  const sections = docs ?? items ?? [];
  const titles = new Map(sections.map(({ location, title }) => [location, stripHtml(title)]));
  return sections.map(({ location, ...section }) => {
    const [heading, text] = [stripHtml(section.title), stripHtml(section.text).trim()];
    const [pagePath] = location.split("#");
    const pageTitle = location.startsWith("#") ? heading : (titles.get(pagePath) ?? heading);
    const title = pageTitle === heading ? heading : `${pageTitle}: ${heading}`;
    const titleTokens = [...new Set(tokenise(`${title} ${pagePath}`))];
    return { location, title, text, titleTokens, textTokens: tokenise(text) };
  });
}

/**
 * Return the navigation links whose titles occur in `query`, such as Jotto for "how to play jotto".
 * @param {string} query
 */
export function findNavigationLinks(query) {
  /** @type {string[]} */
  const terms = tokenise(query);
  const links = document.querySelector(".wl-nav")?.querySelectorAll("a") ?? [];
  return [...links]
    .map(({ href, textContent }) => ({ url: href, title: textContent ?? "" }))
    .filter(({ title }) => tokenise(title).every((token) => terms.includes(token)));
}

/**
 * Return the best sections in which a majority of the terms of `query` are a prefix of some token.
 * A match in the section's or the page's title has the highest weight; a short title breaks ties.
 * @param {string} query
 */
export async function searchPages(query) {
  const terms = tokenise(query);
  if (terms.join("").length < 3) return [];
  const url = new URL(
    document.querySelector(".wl-search")?.getAttribute("data-search-index") ?? "",
    location.href,
  );
  url.search = getIndexHash(); // Cache busting: this file's name has no content hash.

  const scoredSections = (await fetchJson(url, parseSearchIndex)).map((section) => {
    const { titleTokens, textTokens } = section;
    const scores = terms.map((term) => {
      const countMatches = (/** @type {string[]} */ tokens) =>
        tokens.filter((token) => token.startsWith(term)).length;
      return 10 * Math.min(1, countMatches(titleTokens)) + Math.min(2, countMatches(textTokens));
    });
    const isMatch = 2 * scores.filter(Boolean).length > terms.length;
    return {
      section,
      score: isMatch ? scores.reduce((a, b) => a + b) + 5 / titleTokens.length : 0,
    };
  });
  return scoredSections
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RESULTS)
    .map(({ section }) => ({
      url: new URL(section.location, SITE_ROOT).href,
      title: section.title,
      excerpt: extractExcerpt(section.text, terms[0] ?? ""),
    }));
}

/**
 * Return about EXCERPT_LENGTH characters of `text` around `term`, cut at word boundaries.
 * @param {string} text
 * @param {string} term
 */
function extractExcerpt(text, term) {
  const start = text.lastIndexOf(" ", Math.max(0, normaliseText(text).indexOf(term) - 30)) + 1;
  const end = text.indexOf(" ", start + EXCERPT_LENGTH);
  return (start ? "…" : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)}…`);
}
