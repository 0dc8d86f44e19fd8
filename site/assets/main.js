/** The entry point: starts the search box, definition pop-ups, and each `data-app` module. */
import { runLatestTask } from "./lib/dom.js";
import { handleScriptError } from "./lib/version.js";
import { startSearchBox } from "./search/box.js";

// The theme shows a message instead in an unsupported browser, and on a file: URL.
const isSupported = document.documentElement.classList.contains("wl-scripted");
if (isSupported) {
  startSearchBox();
  document.querySelector("main")?.addEventListener("click", handleWordClick, { capture: true });
}

/**
 * On an unmodified click on a word link, show the word's definition instead of navigating.
 * @param {MouseEvent} event
 */
function handleWordClick(event) {
  const link = event.target instanceof Element && event.target.closest('a[href*="lookup/?q="]');
  const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || hasModifier) return;
  event.preventDefault();
  import("./definitions/popup.js")
    .then(({ showDefinitionPopup }) => showDefinitionPopup(link))
    .catch(() => location.assign(link.href));
}

for (const container of document.querySelectorAll("[data-app]")) {
  if (!isSupported || !(container instanceof HTMLElement)) continue;
  runLatestTask(container, async () =>
    (await import(`./${container.dataset.app}.js`).catch(handleScriptError)).start(container),
  );
}
