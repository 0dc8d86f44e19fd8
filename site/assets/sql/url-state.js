/** Stores the SQL page's query in the URL fragment, which is never sent to the server. */
import { buildQueryUrl } from "../lib/query-link.js";
import { getQueryParameter, replaceUrl } from "../lib/url-state.js";

const getQueryFromUrl = () => new URLSearchParams(location.hash.slice(1)).get("q");

/**
 * @param {(query: string) => void} render Called once in a microtask, and then on every change.
 * @returns {(query: string) => void} Navigates to `query`, adding a history entry.
 */
export function bindQueryToUrl(render) {
  // Move a ?q= parameter to the fragment; otherwise every request's Referer header would have it.
  replaceUrl((url) => {
    if (url.search) url.href = buildQueryUrl(getQueryFromUrl() ?? getQueryParameter("q")).href;
  });
  const renderFromUrl = () => render(getQueryFromUrl() ?? "");
  // Navigation to a heading's anchor does not change the query.
  addEventListener(
    "popstate",
    () => (!location.hash || getQueryFromUrl() !== null) && renderFromUrl(),
  );
  queueMicrotask(renderFromUrl);
  return (query) => {
    history.pushState(null, "", buildQueryUrl(query));
    renderFromUrl();
  };
}
