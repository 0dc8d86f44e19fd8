/** Detects that the site has been rebuilt since this page was loaded. */
import { t } from "./i18n.js";

/**
 * @typedef {object} Version
 * @property {string} indexHash The content hash of the data index.
 * @property {string} scriptsHash The content hash of the scripts, which names their directory.
 */

/**
 * @param {Document} page
 * @returns {Version | undefined} undefined if `page` is not one of the site's.
 */
function readVersion(page) {
  const indexHash = page.querySelector('meta[name="wordlore-index"]')?.getAttribute("content");
  const scriptUrl = page.querySelector("script[data-wordlore-main]")?.getAttribute("src") ?? "";
  return indexHash ? { indexHash, scriptsHash: scriptUrl.split("/").at(-2) ?? "" } : undefined;
}

/** The version that this page was loaded with. It is undefined in a worker and in Node.js. */
export const PAGE_VERSION = globalThis.document && readVersion(document);

/**
 * Return the version that the server has now, or undefined if it cannot be read. This requests the
 * current page, so a reload is certain to get the version that is returned, and cannot loop.
 */
export async function fetchPublishedVersion() {
  if (!PAGE_VERSION) return undefined;
  try {
    const response = await fetch(location.pathname, { cache: "no-cache" });
    return readVersion(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return undefined;
  }
}

/** @returns {Promise<never>} It never settles, so callers stay busy until the page unloads. */
export function reloadPage() {
  location.reload();
  return new Promise(() => {});
}

/** Reload the page if the site has been rebuilt. Call this when a download fails. */
export async function reloadPageIfStale() {
  const version = await fetchPublishedVersion();
  if (!version || !PAGE_VERSION) return;
  if (
    version.indexHash !== PAGE_VERSION.indexHash ||
    version.scriptsHash !== PAGE_VERSION.scriptsHash
  )
    await reloadPage();
}

/**
 * Handle a script that failed to load: reload if a rebuild has replaced it, and otherwise throw.
 * @param {unknown} cause The browser's error, whose message is not in the site's language.
 * @returns {Promise<never>}
 */
export async function handleScriptError(cause) {
  await reloadPageIfStale();
  throw new Error(t("a script did not load"), { cause });
}
