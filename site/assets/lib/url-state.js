/** Page state stored in the URL. Letter codes in parameters are decoded here. */
import { decodeText } from "./letter-codec.js";
import { SITE_ROOT } from "./store.js";

/** @param {Record<string, string>} parameters */
export const formatParameters = (parameters) =>
  new URLSearchParams(
    Object.entries(parameters).map(([name, value]) => [name, decodeText(value)]),
  ).toString();

/**
 * @param {string} path Relative to the site root, such as "ghost/explorer/".
 * @param {Record<string, string>} parameters
 */
export const buildPageUrl = (path, parameters) =>
  `${new URL(path, SITE_ROOT)}?${formatParameters(parameters)}`;

/**
 * Return the value of `name` in the query string, or "" if it is absent.
 * @param {string} name
 */
export const getQueryParameter = (name) => new URLSearchParams(location.search).get(name) ?? "";

/**
 * Bind a page's state to its query string, so that each view has a URL and a history entry.
 * @param {() => void} render Called once in a microtask, and then on every change.
 * @returns {(parameters: Record<string, string>, historyState?: object) => void} Navigates to
 *   `parameters`. `historyState` is not in the URL, and becomes `history.state`.
 */
export function bindQueryState(render) {
  addEventListener("popstate", render);
  queueMicrotask(render);
  return (parameters, historyState) => {
    history.pushState(historyState ?? null, "", `?${formatParameters(parameters)}`);
    render();
  };
}

/**
 * Change the current URL without adding a history entry.
 * @param {(url: URL) => void} editUrl Mutates its argument.
 */
export function replaceUrl(editUrl) {
  const url = new URL(location.href);
  editUrl(url);
  for (const [name, value] of [...url.searchParams]) {
    if (decodeText(value) !== value) url.searchParams.set(name, decodeText(value));
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}
